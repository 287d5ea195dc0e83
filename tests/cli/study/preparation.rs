//! Choosing and listing games, a season's review, a repertoire, and starts from a file.

use std::fs;

use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::{contains, is_match};
use serde_json::{Value, json};
use tempfile::TempDir;

const QUICK: &str = "--depth 3 --threads 1 --hash 1";
/// White's f5 loses every disc.
const WIPE_OUT: &str = "e6 f4 e3 f6 g5 d6 e7 f5 c5";

/// A folder with `club.pgn`.
fn club() -> TempDir {
    let game = |(black, white, date, event, moves): (&str, &str, &str, &str, &str)| {
        format!("[Black \"{black}\"]\n[White \"{white}\"]\n[Date \"{date}\"]\n[Event \"{event}\"]\n{moves} *\n\n")
    };
    let games = [
        ("Bo Chen", "Ann Lee", "2020.05.01", "Spring Open", WIPE_OUT),
        ("Ann Lee Jr", "Bo Chen", "2024.??.??", "Club night", "f5 d6 c3 d3 c4"),
        ("Ann Lee", "Bo Chen", "2015.01.02", "Winter open", "c4 e3 f6 e6 f5"),
        ("Cy Dunn", "Ann Lee", "2020.11.30", "Club night", WIPE_OUT),
    ];
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("club.pgn"), games.map(game).concat()).unwrap();
    folder
}

/// An underscore in `command` stands for a space within a word.
fn run(folder: &TempDir, command: &str, typed: &str) -> Assert {
    let words = command.split(' ').map(|word| word.replace('_', " "));
    let mut program = crate::reverses();
    program.env("REVERSES_HOME", folder.path()).current_dir(folder).args(words).write_stdin(typed).assert()
}

fn json_lines(run: Assert) -> Vec<Value> {
    let output = String::from_utf8(run.success().get_output().stdout.clone()).unwrap();
    output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn explore_convert_and_review_choose_the_same_games() {
    let folder = club();
    for (filter, records) in [
        ("--player lee_ann", &[4, 1, 3][..]),
        ("--player Lee", &[2, 4, 1, 3]),
        ("--player Ann_Lee --colour black", &[3]),
        ("--year 2020", &[4, 1]),
        ("--year 2016-2024 --event CLUB", &[2, 4]),
        ("--event open --player Chen", &[1, 3]),
    ] {
        let explored =
            json_lines(run(&folder, &format!("explore --games club.pgn --list --json {QUICK} {filter}"), ""));
        let list = explored[0]["list"].as_array().unwrap();
        assert_eq!(list.iter().map(|game| game["record"].as_u64().unwrap()).collect::<Vec<_>>(), records, "{filter}");
        let blacks = |games: &[Value]| {
            let mut names: Vec<_> = games.iter().map(|game| game["black"].to_string()).collect();
            names.sort();
            names
        };
        for command in ["convert club.pgn --to json".into(), format!("review . --json {QUICK}")] {
            assert_eq!(blacks(&json_lines(run(&folder, &format!("{command} {filter}"), ""))), blacks(list), "{filter}");
        }
    }
    run(&folder, "convert club.pgn --to pgn --player Ann_Lee --year 2024", "").code(1).stderr(contains("no game fits"));
    run(&folder, "convert club.pgn --to pgn --player Dunn --pick 1", "")
        .code(1)
        .stderr(contains("record 1 does not fit"));
    run(&folder, "convert club.pgn --to pgn --player _", "").code(2).stderr(contains("give a name"));
    run(&folder, "convert club.pgn --to pgn --player An_Lea", "").stdout("").stderr(contains("nearest are Ann Lee"));
    run(&folder, "convert club.pgn --to pgn --year 24", "").code(2).stderr(contains("a year such as 2020"));
    run(&folder, "review club.pgn --colour white", "").code(2).stderr(contains("give --player too"));
}

#[test]
fn a_list_has_the_games_that_reached_the_position_in_any_mirror_image() {
    let explored = json_lines(run(&club(), &format!("explore f5d6c3 --games club.pgn --list --json {QUICK}"), ""));
    let first = json!({
        "black": "Ann Lee Jr", "white": "Bo Chen", "date": "2024.??.??", "event": "Club night", "result": null,
        "file": "club.pgn", "record": 2,
    });
    assert_eq!((&explored[0]["list"][0], &explored[0]["list"][1]["record"]), (&first, &json!(3)));
    assert_eq!(explored[0]["list"].as_array().unwrap().len(), 2);
}

#[cfg(unix)]
#[test]
fn the_panel_names_whose_games_it_shows_and_opens_one_at_the_position() {
    let folder = club();
    let words: Vec<_> = "study f5d6 --games club.pgn --player Chen".split(' ').chain(QUICK.split(' ')).collect();
    let mut pty = crate::play::pty::Pty::start(folder.path(), &words, &[]);
    pty.find("3 of 3: Chen");
    pty.send("L");
    pty.find("c3   Ann Lee Jr v Bo Chen, 2024");
    pty.find("c5   Bo Chen v Ann Lee, 2020");
    pty.send("winter\r");
    pty.find("Ann Lee v Bo Chen");
    pty.find("Black to move");
    pty.send("\x1b");
    pty.find("Find: winter");
    pty.send("\x1b");
    pty.find("/ filter");
    pty.send("/\twb\t20\r");
    pty.find("For the year, give a year");
    pty.send("20\r");
    pty.find("Chen as Black, 2020");
}

#[test]
fn a_season_counts_results_and_finds_the_mistake_that_recurs() {
    run(&club(), &format!("review club.pgn --player Ann_Lee {QUICK}"), "")
        .success()
        .stdout(is_match(r"As White +2 +0 +0 +2 ").unwrap())
        .stdout(is_match(r"Black: Tiger +1 +0 +0 +0 ").unwrap())
        .stdout(contains("In 2 games, after e6f4e3f6g5d6e7: at move 8, f5 loses"));

    let page = run(&club(), &format!("review club.pgn --player Ann_Lee --html - {QUICK}"), "").success();
    page.stdout(contains(r#"["As White",["2","0","0","2","#))
        .stdout(contains("In 2 games, after e6f4e3f6g5d6e7: at move 8, f5 loses"));
}

#[test]
fn the_mistakes_of_a_player_in_a_file_become_puzzles() {
    let (folder, drill) = (club(), format!("drill --mistakes club.pgn {QUICK}"));
    run(&folder, &format!("{drill} --player Ann_Lee"), "quit\n").stdout(contains("Ann Lee (White), White played"));
    run(&folder, &format!("{drill} --player Cy_Dunn"), "quit\n").stdout(contains("White played").not());
    run(&folder, &format!("drill --mistakes {QUICK}"), "").stdout(contains("No mistake from your saved games"));
}

#[test]
fn a_blamed_move_that_solves_its_own_puzzle_is_not_set() {
    // Only a7 wins here, and h7 loses.
    let position = "-XXXXXXXO-XOOOOOOOOXOOOOOXOOOXOXOXOOOOOOOXOXOXOO-OXXXXO-OOOOOOOO X";
    for (blamed, said) in [("a7", "Skipped: on a second look, that move still wins"), ("h7", "Black to play and win")] {
        let card = json!({
            "game": "reversi", "rules": "modern", "position": position, "course": "mistakes", "about": "",
            "blamed": blamed, "failures": 0, "streak": 0, "due": 0,
        });
        let (folder, progress) =
            (club(), json!({"format": 1, "solved": 0, "failed": 0, "cards": [card], "reviewed": []}));
        fs::write(folder.path().join("drills.json"), progress.to_string()).unwrap();
        run(&folder, "drill --mistakes --threads 1 --hash 1", "quit\n").stdout(contains(said));
    }
}

#[test]
fn a_repertoire_is_asked_line_by_line_and_a_failure_comes_back() {
    let folder = club();
    fs::write(folder.path().join("lines.txt"), "f5d6c3d3\nf5a1\nf5f6e6f4\n").unwrap();
    let drill = |typed| run(&folder, "drill --repertoire lines.txt --colour white", typed).success();
    drill("f6\nd6\nd3\nf4\nquit\n")
        .stderr(contains("line 2"))
        .stdout(contains("f6 is in your repertoire too, but this line goes on with d6."))
        .stdout(contains("f4 is not in your repertoire, which has f6 and d6."))
        .stdout(contains("Solved 1 of 2"));
    drill("f6\nf4\nquit\n").stdout(contains("You failed this one before.")).stdout(contains("Solved 1 of 1"));
    run(&folder, "drill --repertoire lines.txt", "").code(2).stderr(contains("--colour"));
}

#[test]
fn a_recital_takes_a_mirror_image_and_undo_goes_back_to_the_line_just_failed() {
    let folder = club();
    fs::write(folder.path().join("lines.txt"), "f5d6c3\nf5f6e6\n").unwrap();
    let run = run(&folder, "drill --repertoire lines.txt --colour black", "d3\nc4\nundo\nf5\nc3\nf5\ne6\nquit\n");
    let said = run.success().stdout(contains("d3 is right. Your file has its mirror image, f5."));
    let said = said.stdout(contains("Solved 1 of 2")).get_output().stdout.clone();
    let lines: Vec<_> = str::from_utf8(&said).unwrap().split("Line ").skip(1).map(|rest| &rest[..1]).collect();
    assert_eq!(lines, ["1", "2", "1", "2", "1"]);
}

#[test]
fn a_failed_line_that_is_solved_in_a_later_run_is_not_asked_again_at_once() {
    let folder = club();
    fs::write(folder.path().join("lines.txt"), "f5d6\n").unwrap();
    let drill = |typed| run(&folder, "drill --repertoire lines.txt --colour white", typed).success();
    drill("f4\nquit\n");
    drill("d6\n").stdout(contains("Line 1 of 1").count(1)).stdout(contains("That was the last line."));
}

#[test]
fn each_game_begins_with_a_line_of_the_file_which_no_review_judges() {
    let folder = club();
    fs::write(folder.path().join("starts.txt"), "f5f4\nf5f6\n").unwrap();
    let mut seen = std::collections::BTreeSet::new();
    for seed in 0..8 {
        let play = format!("play --opening starts.txt --two-players --seed {seed} --save game.pgn --force {QUICK}");
        run(&folder, &play, "e6\ne3\nquit\n").success();
        let review = &json_lines(run(&folder, &format!("review game.pgn --json {QUICK}"), ""))[0];
        assert_eq!((&review["given"], &review["moves"][0]["number"]), (&json!(2), &json!(3)));
        seen.insert(review["opening"].to_string());
    }
    assert_eq!(seen.len(), 2, "{seen:?}");

    let play = format!("play --opening starts.txt --two-players --save game.pgn --force {QUICK}");
    run(&folder, &play, "undo\nd6\nc3\nquit\n").success();
    assert_eq!(json_lines(run(&folder, &format!("review game.pgn --json {QUICK}"), ""))[0]["given"], 1);
    run(&folder, &play, "new\nquit\n").stdout(contains("The start is f5f").count(2));
    run(&folder, "play --opening nope.txt", "").code(2).stderr(contains("there is no file \"nope.txt\""));
}

#[test]
fn the_computer_keeps_to_a_players_moves_or_a_files_lines_and_says_where_they_end() {
    let folder = club();
    let play = |flags: &str, typed| run(&folder, &format!("play --level 1 --threads 1 --hash 1 {flags}"), typed);
    // Ann Lee's games as White begin e6 f4 e3 f6, a mirror image of these moves.
    for seed in 0..4 {
        play(
            &format!("--follow club.pgn --player Ann_Lee --colour black --seed {seed}"),
            "f5\nc5\nc3\ntranscript\nquit\n",
        )
        .stdout(contains("f5d6c5f6"));
    }
    fs::write(folder.path().join("lines.pgn"), "1. f5 f4 (1... f6) *\n").unwrap();
    let replies = (0..8).map(|seed| {
        let run = play(&format!("--follow lines.pgn --colour black --seed {seed}"), "f5\ntranscript\nquit\n").success();
        String::from_utf8_lossy(&run.stdout(is_match("f5f[46]").unwrap()).get_output().stdout).contains("f5f4")
    });
    assert_eq!(replies.collect::<std::collections::BTreeSet<_>>().len(), 2);
    play("--follow lines.pgn --colour black", "f5\ne3\ne6\nquit\n").stdout(contains("The lines end here").count(1));
    play("--follow lines.pgn --colour white", "d6\nundo\nd6\nquit\n")
        .stdout(contains("The lines end here").count(2))
        .stdout(contains("To go on, with --follow as before: "));
    play("--follow club.pgn --player Nobody", "").code(2).stderr(contains("no move to follow"));
    play("--player Ann", "").code(2).stderr(contains("--follow"));
}

#[test]
fn a_move_just_a_disc_behind_is_good_and_a_lines_last_reply_needs_an_answer() {
    let folder = club();
    fs::write(folder.path().join("book.txt"), "reverses book 1\nf5 d6:+0.50 f6:-0.50 f4:-6.00\n").unwrap();
    let check = |line: &str, colour: &str| {
        fs::write(folder.path().join("line.txt"), line).unwrap();
        run(&folder, &format!("repertoire line.txt --colour {colour} --book book.txt --games club.pgn {QUICK}"), "")
            .success()
    };
    check("f5f6", "white").stdout(contains("After f5: f6").not());
    check("f5d6c3", "black").stdout(contains("After f5: f6 (-0.5, book)"));
    check("f5d6c3d3c4", "white").stdout(is_match(r"After f5d6c3d3: c4 \(.*\), in 2 of 2 games").unwrap());
}

#[test]
fn a_repertoires_losses_and_gaps_are_found_through_mirror_images() {
    let folder = club();
    fs::write(folder.path().join("lines.txt"), format!("f5d6c3d3\nc4c5f6\n{}\n", WIPE_OUT.replace(' ', ""))).unwrap();
    let check = |flags: &str| {
        let command = format!("repertoire lines.txt --colour white --book off --json {QUICK} {flags}");
        json_lines(run(&folder, command.trim(), "")).remove(0)
    };
    let moves = |rows: &Value| -> Vec<_> {
        rows.as_array()
            .unwrap()
            .iter()
            .map(|row| format!("{} {}", row["after"].as_str().unwrap(), row["move"].as_str().unwrap()))
            .collect()
    };
    let alone = check("");
    assert_eq!((&alone["lines"], &moves(&alone["losses"])[0]), (&json!(3), &"e6f4e3f6g5d6e7 f5".into()));
    assert!(moves(&alone["losses"]).contains(&"f5 f4".into()));
    assert!(moves(&alone["gaps"]).iter().all(|gap| !["f5d6 c3", "f5d6 c5"].contains(&&**gap) && !gap.starts_with(' ')));

    fs::write(folder.path().join("rivals.txt"), "c4e3f2\nf5d6c7\nf5d6c3\n").unwrap();
    let gaps = &check("--games rivals.txt")["gaps"];
    assert_eq!((&moves(gaps)[0], &gaps[0]["games"], &gaps[0]["out_of"]), (&"f5d6 c7".into(), &json!(2), &json!(3)));
    run(&folder, &format!("repertoire lines.txt --colour white {QUICK}"), "")
        .success()
        .stdout(contains("After f5: f4 ("));
}
