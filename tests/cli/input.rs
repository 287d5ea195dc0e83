//! The arguments that name positions, as every command takes them.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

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
