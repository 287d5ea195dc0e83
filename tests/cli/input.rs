//! The arguments that name positions, as every command takes them.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::Value;

use crate::reverses;

/// After f5 d6 c3. White has six moves.
const CELLS: &str = "------------------X--------XX------OXX-----O--------------------";

#[test]
fn a_board_that_begins_with_dashes_needs_no_care() {
    let quoted = format!("{CELLS} O");
    let rows: Vec<&str> = (0..8).map(|row| &CELLS[8 * row..][..8]).chain(["White"]).collect();
    for words in [&[&*quoted][..], &[CELLS, "O"], &["--", CELLS, "O"], &rows, &["f5", "d6", "c3"]] {
        reverses().args(["perft", "--rules", "modern", "1"]).args(words).assert().success().stdout("4\n");
    }
    reverses().args(["perft", "1", CELLS, "O", "--rules", "modern"]).assert().success().stdout("4\n");
}

#[test]
fn a_move_number_picks_a_position_out_of_a_game() {
    let position = |number| reverses().args(["convert", "f5d6c3d3", "--to", "obf", "--move", number]).assert();
    position("3").success().stdout(format!("{CELLS} O;\n"));
    position("0").success().stdout(contains("-OX------XO-"));
    position("5").code(2).stderr(contains("--move 5 is past the end of the game, which has 4 moves"));
}

#[test]
fn an_unreadable_position_is_a_wrong_call_and_a_bad_record_is_not() {
    let perft = |position: &str| reverses().args(["perft", "1", position]).assert();
    perft("f5f5").code(2).stderr(contains("move 2: f5 is taken"));
    perft("hello").code(2).stderr(contains("is not a file, a board or a game"));
    perft("games/f5d6.txt").code(2).stderr(contains("can't read games/f5d6.txt"));
    perft(".").code(2).stderr(contains("is a folder"));
    perft("-").code(2).stderr(contains("stdin holds no game or position"));
    let mixed = reverses().args(["perft", "1", "-"]).write_stdin("start\nf5f5\nf5\n").assert();
    mixed.code(1).stdout("4\n3\n").stderr(contains("stdin, record 2, line 2: move 2"));
}

#[test]
fn a_line_on_stdin_is_answered_before_the_next_arrives() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_reverses"));
    command.args(["analyze", "-", "--depth", "1", "--hash", "1", "--json"]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut output) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    let board = format!("{CELLS} O");
    for line in ["f5d6c3\n", &format!("{board}\r\n"), "1. f5 d6 2. c3\n% next\n\n", "(;GM[2];B[fe];W[df];B[cc])\n"] {
        input.write_all(line.as_bytes()).unwrap();
        let answer: Value = serde_json::from_str(&output.next().unwrap().unwrap()).unwrap();
        assert_eq!(answer["position"], board);
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

fn convert(input: impl Into<Vec<u8>>, flags: &[&str]) -> assert_cmd::assert::Assert {
    reverses().args(["convert", "-"]).args(flags).write_stdin(input).assert()
}

#[test]
fn one_game_of_many_is_picked_and_every_position_of_a_game_is_given() {
    let pick = |number| convert("f5d6\nf5f5\nf5f6e6\n", &["--to", "transcript", "--pick", number]);
    pick("3").success().stdout("f5f6e6\n").stderr("");
    pick("2").code(1).stdout("").stderr(contains("record 2"));
    pick("4").code(2).stderr(contains("--pick 4 is past the end of the input, whose last record is number 3"));
    let all = convert("f5d6\nf5f6e6\nd3\n", &["--to", "transcript", "--move", "all", "--pick", "2"]);
    all.success().stdout(contains(" X;\nf5\nf5f6\nf5f6e6\n").and(contains("\n").count(4)));
    reverses().args(["perft", "1", "-", "--move", "all"]).write_stdin("f5\nd3\n").assert().stdout("4\n3\n4\n3\n");
}

#[test]
fn a_named_encoding_is_obeyed() {
    let latin = &b"[Black \"Andr\xe9 M\xfcller\"]\n1. f5 *"[..];
    convert(latin, &["--to", "pgn", "--encoding", "cp1251"]).success().stdout(contains("Andrй Mьller")).stderr("");
    convert(latin, &["--to", "pgn", "--encoding", "utf-8"]).code(1).stderr(contains("line 1 is not in UTF-8"));
    convert(latin, &["--to", "pgn", "--encoding", "ebcdic"]).code(2).stderr(contains("give a name such as utf-8"));
    let unmarked: Vec<u8> = "[Black \"山田\"]\n1. f5 *".encode_utf16().flat_map(u16::to_be_bytes).collect();
    convert(unmarked, &["--to", "pgn", "--encoding", "utf-16be"]).success().stdout(contains("山田")).stderr("");
}

#[test]
fn a_game_that_had_to_be_guessed_is_told() {
    let game = |text: &str| convert(text, &["--to", "json"]).success();
    game("W:WK2:B7,8,17,18").stdout(contains("english")).stderr(contains("English draughts is assumed"));
    game("W:W27:B12 27-21").stdout(contains("polish")).stderr(contains("--game english"));
    game("W:W50:B1").stdout(contains("polish")).stderr("");
}

#[test]
fn each_row_of_json_says_which_record_it_answers() {
    let input = "{\"id\":7,\"position\":\"f5\"}\n{\"id\":\"b\",\"moves\":\"a1\"}\nid,moves\nc,f5d6\n";
    let rows = |flags: &[&str]| -> Vec<String> {
        let mut command = reverses();
        command.args(["analyze", "-", "--depth", "1", "--hash", "1", "--json"]).args(flags).write_stdin(input);
        let out = String::from_utf8(command.assert().code(1).get_output().stdout.clone()).unwrap();
        let rows = out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        rows.map(|row| format!("{} {} {}", row["record"], row["id"], row["error"].is_string())).collect()
    };
    assert_eq!(rows(&[]), ["1 7 false", "3 \"c\" false"]);
    assert_eq!(rows(&["--error-rows"]), ["1 7 false", "2 \"b\" true", "3 \"c\" false"]);
}
