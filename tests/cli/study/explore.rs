//! `reverses explore`.

use std::fs;

use serde_json::{Value, json};

fn explore(folder: &std::path::Path, arguments: &[&str], status: i32) -> Value {
    let mut command = crate::reverses();
    command.arg("explore").args(arguments).args(["--depth", "1", "--json", "--games"]).arg(folder);
    serde_json::from_slice(&command.assert().code(status).get_output().stdout).unwrap()
}

/// The fields of each move that the contract names.
fn counts(answer: &Value) -> Value {
    let row = |row: &Value| json!(["move", "games", "wins", "draws", "losses"].map(|field| &row[field]));
    answer["moves"].as_array().unwrap().iter().map(row).collect()
}

#[test]
fn folders_are_read_and_a_bad_record_is_counted_and_skipped() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("old")).unwrap();
    fs::write(folder.path().join("a.pgn"), "[Black \"Ann\"]\n[Result \"40-24\"]\n1. f5 d6 2. c3\n").unwrap();
    fs::write(folder.path().join("old/b.txt"), "c4e3f6\nd3c5e6\n").unwrap();
    fs::write(folder.path().join("notes.md"), "Nothing to see.\n").unwrap();
    let answer = explore(folder.path(), &["e6f4"], 0);
    assert_eq!((&answer["games"], &answer["opening"]), (&json!(3), &json!("Perpendicular")));
    assert_eq!(counts(&answer), json!([["c3", 2, 1, 0, 0], ["d3", 1, 0, 0, 0]]));
    assert_eq!(explore(folder.path(), &["--player", "ann"], 0)["games"], 1);
    assert_eq!(explore(folder.path(), &["--player", "ann", "--colour", "white"], 0)["games"], 0);

    fs::write(folder.path().join("c.txt"), "f5a1\nf5d6\n").unwrap();
    let answer = explore(folder.path(), &["f5d6"], 1);
    assert_eq!((&answer["games"], &answer["bad_records"]), (&json!(4), &json!(1)));
}

#[test]
fn the_archive_says_which_draughts_is_meant_and_results_are_for_the_side_to_move() {
    let folder = tempfile::tempdir().unwrap();
    let games = "[GameType \"20\"]\n1. 32-28 19-23 2-0\n\n[GameType \"20\"]\n1. 32-28 19-23 1-1\n";
    fs::write(folder.path().join("a.pdn"), games).unwrap();
    assert_eq!(counts(&explore(folder.path(), &[], 0)), json!([["32-28", 2, 1, 1, 0]]));
    assert_eq!(counts(&explore(folder.path(), &["32-28", "--game", "polish"], 0)), json!([["19-23", 2, 0, 1, 1]]));
}

#[test]
fn english_problems_are_no_polish_games() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("games.pdn"), "1. 32-28 19-23 2-0\n").unwrap();
    fs::write(folder.path().join("problems.pdn"), "[Event \"One\"]\n[FEN \"W:W31,27,19:B17,12,5.\"]\n0-1\n").unwrap();
    assert_eq!(explore(folder.path(), &["--game", "polish"], 0)["total_games"], 1);
    let problem = explore(folder.path(), &["--game", "english", "W:W31,27,19:B17,12,5"], 0);
    assert_eq!((&problem["games"], &problem["total_games"]), (&json!(1), &json!(1)));
}

#[test]
fn a_name_that_fits_several_players_or_none_gets_a_note_and_name_files_get_none() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.pgn"), "[Black \"Tastet Marc\"]\n[White \"Tastet Serge\"]\n1. f5 d6 *\n").unwrap();
    fs::write(folder.path().join("WTH.JOU"), [20, 24, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0]).unwrap();
    let notes = |player| {
        let mut command = crate::reverses();
        command.args(["explore", "--depth", "1", "--player", player, "--games"]).arg(folder.path());
        String::from_utf8(command.assert().success().get_output().stderr.clone()).unwrap()
    };
    assert!(notes("Tastet").contains("matches 2 names, counted together: Tastet Marc (1); Tastet Serge (1)."));
    assert!(notes("Mark Tastet").contains("the nearest are Tastet Marc"));
    assert_eq!(notes("Marc Tastet"), "");
    assert_eq!(explore(folder.path(), &["--player", "serge"], 0)["players"], json!(["Tastet Serge"]));
}

#[test]
fn a_plus_draw_is_a_draw_and_ten_points_are_shared_out() {
    let folder = tempfile::tempdir().unwrap();
    let games =
        ["1+ - 1-", "1- - 1+", "1+-1-", "8-2", "0-10"].map(|result| format!("[Result \"{result}\"]\n1. 32-28 *\n"));
    fs::write(folder.path().join("a.pdn"), games.concat()).unwrap();
    assert_eq!(counts(&explore(folder.path(), &["--game", "polish"], 0)), json!([["32-28", 5, 1, 3, 1]]));
}

#[test]
fn a_player_is_not_looked_for_among_names_that_could_not_be_decoded() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.pgn"), b"[Black \"H\xe9l\xe8ne\"]\n1. f5 *").unwrap();
    assert_eq!(explore(folder.path(), &[], 0)["games"], 1);
    assert_eq!(explore(folder.path(), &["--player", "Hélène", "--encoding", "latin1"], 0)["games"], 1);
    let run = crate::reverses().args(["explore", "--player", "Hélène", "--games"]).arg(folder.path()).assert();
    run.code(1).stdout("").stderr(predicates::str::contains("--encoding"));
}
