//! The domino games, through every command.

use std::path::Path;

use predicates::str::contains;
use serde_json::{Value, json};

use crate::reverses;

const POSITION: &str = "6-3 5-2 4-3 3-0 2-1 1-1 0-0 / 6-6 6-5 5-5";
const GAMES: [&str; 6] = ["all-threes", "tidley-wink", "fortress", "whist", "all-fives", "dominoes"];
const RECORD: &str = "tests/fixtures/dominoes-1.pgn";

/// Runs the words of `line` and then `more`, which must succeed.
fn stdout(line: &str, more: &[&str], stdin: &str) -> String {
    let output = reverses().args(line.split(' ')).args(more).write_stdin(stdin).assert().success();
    String::from_utf8(output.get_output().stdout.clone()).unwrap()
}

fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn name(path: &Path) -> &str {
    path.to_str().unwrap()
}

#[test]
fn analysis_gives_each_play_its_error_and_each_seat_its_chances() {
    let run = || {
        let mut answer =
            json_lines(&stdout("analyze --game whist --moves all --json --nodes 20000 --threads 1", &[POSITION], ""));
        answer[0]["seconds"].take();
        answer.remove(0)
    };
    let answer = run();
    assert_eq!(run(), answer);
    let moves = answer["moves"].as_array().unwrap();
    assert_eq!((moves.len(), &moves[0]["move"], &moves[0]["score"]), (2, &answer["best"], &answer["score"]));
    assert!(
        moves[0]["score"].as_f64() >= moves[1]["score"].as_f64() && moves[1]["score_error"].as_f64().unwrap() > 0.0
    );
    // Eighteen tiles go to three hands of six, and four of them are sixes: 1 - C(14,6) / C(18,6).
    assert_eq!((&answer["deals"], &answer["holds"][0]["numbers"][6]), (&json!(17_153_136), &json!(0.8382)));
}

#[test]
fn rows_of_json_are_labelled_and_fail_as_in_the_board_games() {
    let record = include_str!("../fixtures/dominoes-1.pgn");
    let rows = json_lines(&stdout("analyze - --move all --json --nodes 100 --threads 1", &[], record));
    assert!(rows.len() > 3 && rows.iter().enumerate().all(|(count, row)| row["move"] == count && row["record"] == 1));

    let input =
        format!("{}\n{POSITION}\n{}\n", POSITION.replace("5-5", "4-1"), json!({"position": POSITION, "nodes": 9}));
    let mut command = reverses();
    command.args("analyze - --game whist --json --error-rows --nodes 100".split(' ')).write_stdin(input);
    let rows = json_lines(&String::from_utf8_lossy(&command.assert().code(1).get_output().stdout));
    assert_eq!(rows.iter().map(|row| row["record"].clone()).collect::<Vec<_>>(), [1, 2, 3]);
    assert!(rows[0]["error"].as_str().unwrap().contains("fits no end") && rows[1].get("error").is_none());
    assert!(rows[2]["error"].as_str().unwrap().contains("give --nodes"));
}

#[test]
fn rows_repeat_the_id_of_their_own_record() {
    let input = [json!({"id": "a", "position": POSITION}), json!({"id": 7, "position": "6-6"})];
    let mut command = reverses();
    command.args("analyze - --game whist --json --error-rows --nodes 100".split(' '));
    command.write_stdin(format!("{}\n{}\n{POSITION}\n", input[0], input[1]));
    let rows = json_lines(&String::from_utf8_lossy(&command.assert().code(1).get_output().stdout));
    let labels: Vec<_> = rows.iter().map(|row| (row["id"].clone(), row.get("error").is_some())).collect();
    assert_eq!(labels, [(json!("a"), false), (json!(7), true), (Value::Null, false)]);
}

#[test]
fn picking_and_skipping_work_as_in_the_board_games() {
    let record = include_str!("../fixtures/dominoes-1.json");
    let (whole, input) = (stdout("convert - --to json", &[], record), format!("{record}{{\"hands\":7}}\n{record}"));
    assert_eq!(stdout("convert - --to json --pick 3", &[], &input), whole);
    let run = |line: &str| reverses().args(line.split(' ')).write_stdin(&*input).assert();
    run("convert - --to json").code(1).stdout(whole.repeat(2)).stderr(contains("stdin, record 2, line 2"));
    run("review --pick 4").code(2).stderr(contains("whose last record is number 3"));
    run("analyze - --pick 1 --move 999").code(2).stderr(contains("--move 999 is past the end of the game"));
}

#[test]
fn a_bad_position_is_a_fault_of_the_call_and_a_bad_line_spoils_no_other() {
    let bad = POSITION.replace("5-5", "4-1");
    reverses()
        .args(["analyze", "--game", "whist", &bad])
        .assert()
        .code(2)
        .stderr(contains("turn 3 (seat 3): 4-1 fits no end"));
    let mut lines = reverses();
    lines
        .args(["analyze", "--game", "whist", "--nodes", "100", "--json", "-"])
        .write_stdin(format!("{bad}\n{POSITION}\n"));
    lines.assert().code(1).stderr(contains("stdin, record 1, line 1: turn 3")).stdout(contains("\"record\":2"));
}

#[test]
fn what_does_not_apply_says_so() {
    for (line, message) in [
        ("perft 3 --game whist", "this is not for Whist Dominoes"),
        ("solve - --game fortress", "only Reversi can be solved"),
        ("gtp --game dominoes", "protocols for Reversi"),
        ("analyze --game whist --exact 6-6/", "--exact does not apply"),
        ("analyze --game whist --depth 3 6-6/", "depth=3 means nothing in dominoes"),
        ("analyze --seats 4", "--seats and --target are for dominoes"),
        ("analyze --policy greedy", "policy and memory are for hidden hands"),
        ("play --game tidley-wink --seats 9", "give 2 to 8 seats"),
        ("play --game whist --colour black", "--colour does not apply"),
        ("play --game fortress --policy solve", "policy=solve needs two sides"),
        ("tournament --game fortress --player level=1 --player level=2 --sprt 0,10", "--sprt is for two sides"),
    ] {
        reverses().args(line.split(' ')).assert().code(2).stderr(contains(message));
    }
}

/// Lines that try every tile, so that some play is legal whenever it is the user's turn.
fn every_play(rounds: usize) -> String {
    (0..7).flat_map(|a| (a..7).map(move |b| format!("{a}-{b}\n"))).collect::<String>().repeat(rounds)
}

#[test]
fn each_game_is_played_to_its_end_saved_and_reviewed() {
    let folder = tempfile::tempdir().unwrap();
    for game in GAMES {
        let file = folder.path().join(game);
        let said = stdout("play --level 2 --seed 1 --target 0 --game", &[game, "--save", name(&file)], &every_play(7));
        assert!(said.contains("To review the game") && said.contains(" holds "), "{said}");
        assert_eq!(said.contains("Tidley-Wink!"), game == "tidley-wink" && said.contains(" is out"), "{said}");
        let [review] = &json_lines(&stdout("review --json --nodes 200", &[name(&file)], ""))[..] else { panic!() };
        let laid = said.matches(" plays ").count() + 1;
        assert_eq!(review["moves"].as_array().unwrap().len(), laid, "{said}");
    }
}

#[test]
fn saving_undo_and_resuming_neither_show_nor_redeal_a_tile() {
    let folder = tempfile::tempdir().unwrap();
    let (whole, parted) = (folder.path().join("whole"), folder.path().join("parted"));
    let play = "play --game whist --level 2 --seed 3 --target 0 --save";
    stdout(play, &[name(&whole)], &every_play(7));
    let deal = json_lines(&stdout("convert --to json", &[name(&whole)], ""))[0]["hands"][0]["deal"].clone();

    stdout(play, &[name(&parted)], &every_play(1).lines().take(20).map(|line| format!("{line}\n")).collect::<String>());
    let unfinished = stdout("convert --to json", &[name(&parted)], "");
    let played = json_lines(&unfinished)[0]["hands"][0]["plays"].to_string();
    let texts =
        [unfinished, std::fs::read_to_string(&parted).unwrap(), stdout("review --nodes 100", &[name(&parted)], "")];
    let texts = texts.concat() + &stdout("play --resume", &[name(&parted)], "moves\nundo\nredo\n");
    let turned = |tile: &str| tile.chars().rev().collect::<String>();
    let others = (1..4).flat_map(|seat| deal[seat].as_array().unwrap()).map(|tile| tile.as_str().unwrap());
    let hidden: Vec<_> = others.filter(|tile| !played.contains(tile) && !played.contains(&turned(tile))).collect();
    let words: Vec<_> = texts.split(|c: char| !c.is_ascii_digit() && c != '-').collect();
    assert!(
        hidden.len() > 5 && hidden.iter().all(|tile| !words.contains(tile) && !words.contains(&turned(tile).as_str())),
        "{texts}"
    );

    let said = stdout("play --resume", &[name(&parted)], &every_play(7));
    assert!(said.contains("To review the game"), "{said}");
    assert_eq!(json_lines(&stdout("convert --to json", &[name(&parted)], ""))[0]["hands"][0]["deal"], deal);
}

#[test]
fn a_record_converts_to_json_and_back() {
    let json = stdout("convert --to json", &[RECORD], "");
    assert_eq!(stdout("convert - --to json", &[], &stdout("convert - --to pgn", &[], &json)), json);
    reverses()
        .args(["convert", RECORD, "--to", "sgf"])
        .assert()
        .failure()
        .stderr(contains("choose pgn, which is our record, or json"));
    reverses()
        .args(["convert", RECORD, "--to", "json", "--game", "whist"])
        .assert()
        .code(1)
        .stderr(contains("leave out --game whist"));
}

const DUEL: &str = "tournament --seed 1 --json --player name=a,policy=careful --player name=b,policy=random";

#[test]
fn each_deal_is_played_from_every_side() {
    let folder = tempfile::tempdir().unwrap();
    for (game, seatings) in [("whist", &["abab", "baba"][..]), ("fortress", &["abbb", "babb", "bbab", "bbba"])] {
        let journal = folder.path().join(game);
        let report = &json_lines(&stdout(
            DUEL,
            &["--games", "400", "--target", "0", "-j1", "--game", game, "--out", name(&journal)],
            "",
        ))[0];
        let lines = json_lines(&std::fs::read_to_string(&journal).unwrap());
        for round in lines[1..].chunks(seatings.len()) {
            let seats = |line: &Value| {
                line["seats"].as_array().unwrap().iter().map(|name| name.as_str().unwrap()).collect::<String>()
            };
            assert_eq!(round.iter().map(seats).collect::<Vec<_>>(), seatings);
            assert!(round.iter().all(|line| line["hands"][0]["deal"] == round[0]["hands"][0]["deal"]));
        }
        assert_ne!(lines[1]["hands"][0]["deal"], lines[400]["hands"][0]["deal"]);
        let wins = lines[1..]
            .iter()
            .filter(|line| line["winner"].as_u64().is_some_and(|seat| line["seats"][seat as usize - 1] == "a"));
        let [first, second] = [0, 1].map(|player| &report["players"][player]);
        assert_eq!(first["wins"], wins.count());
        assert!((first["score"].as_f64().unwrap() + second["score"].as_f64().unwrap() - 1.0).abs() < 1e-12);
        assert!(
            first["score"].as_f64() > report["even_score"].as_f64() && first["score_error"].as_f64().unwrap() < 0.06
        );
        assert_eq!(stdout("convert --to json", &[name(&journal)], "").lines().count(), 400);
    }
}

#[test]
fn shards_and_a_resumed_journal_give_the_table_of_the_whole() {
    let folder = tempfile::tempdir().unwrap();
    let [whole, one, two] = ["whole", "one", "two"].map(|file| folder.path().join(file));
    let table = |text: String| {
        let mut report = json_lines(&text).remove(0);
        (0..2).for_each(|player| drop(report["players"][player]["cpu_seconds"].take()));
        report
    };
    let run =
        |more: &[&str]| table(stdout(&format!("{DUEL} --game tidley-wink --seats 3 --target 2 --games 50"), more, ""));
    let expected = run(&["--out", name(&whole)]);
    run(&["--out", name(&one), "--shard", "1/2"]);
    run(&["--out", name(&two), "--shard", "2/2"]);
    assert_eq!(table(stdout("standings --json", &[name(&one), name(&two)], "")), expected);
    let journal = std::fs::read(&whole).unwrap();
    std::fs::write(&whole, &journal[..journal.len() / 2]).unwrap();
    assert_eq!(run(&["--out", name(&whole), "--resume"]), expected);
}

#[test]
fn a_sequential_test_decides_between_two_sides() {
    let report = &json_lines(&stdout(DUEL, &["--game", "all-threes", "--target", "0", "--sprt", "0,50"], ""))[0];
    assert!(report["sprt"]["verdict"] == "H1" && report["games"].as_u64().unwrap() < 1000, "{report}");
}

#[test]
fn version_1_of_the_journal_is_read() {
    let report = &json_lines(&stdout("standings --json tests/fixtures/dominoes-journal-1.jsonl", &[], ""))[0];
    assert_eq!((&report["games"], &report["complete"]), (&json!(4), &json!(true)));
}

#[test]
fn a_saved_game_and_a_journal_that_name_policy_tree_are_resumed() {
    let folder = tempfile::tempdir().unwrap();
    let [saved, journal] = ["saved", "journal"].map(|file| folder.path().join(file));
    let rewrite = |fixture: &str, old: &str, new: &str, file: &Path| {
        let text = std::fs::read_to_string(fixture).unwrap();
        assert!(text.contains(old), "{text}");
        std::fs::write(file, text.replace(old, new)).unwrap();
    };
    rewrite(RECORD, "level=3,", "level=4,policy=tree,", &saved);
    assert!(stdout("play --resume", &[name(&saved)], &every_play(2)).contains(" plays "));

    rewrite("tests/fixtures/dominoes-journal-1.jsonl", "policy=careful", "policy=tree", &journal);
    assert_eq!(json_lines(&stdout("standings --json", &[name(&journal)], ""))[0]["games"], 4);

    let journal = folder.path().join("interrupted");
    let duel = DUEL.replace("policy=careful", "policy=tree,nodes=200") + " --game whist --target 0 --games 8 --out";
    stdout(&duel, &[name(&journal)], "");
    let text = std::fs::read_to_string(&journal).unwrap();
    assert!(text.contains("policy=tree"), "{text}");
    std::fs::write(&journal, text.split_inclusive('\n').take(3).collect::<String>()).unwrap();
    assert_eq!(json_lines(&stdout(&duel, &[name(&journal), "--resume"], ""))[0]["games"], 8);
}

#[test]
fn a_game_saved_as_json_is_read_back() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.json");
    stdout("play --game whist --level 2 --seed 3 --target 0 --save", &[name(&file)], &every_play(2));
    assert!(std::fs::read_to_string(&file).unwrap().starts_with('{'));
    assert!(stdout("convert --to pgn", &[name(&file)], "").contains("[Game \"whist\"]"));
}
