//! The analysis board, in a pseudo-terminal.

use std::fs;
use std::path::Path;

use tempfile::tempdir;

use crate::play::pty::Pty;

const QUICK: [&str; 6] = ["--depth", "2", "--threads", "1", "--hash", "1"];
const LEFT: &str = "\x1b[D";
const DOWN: &str = "\x1b[B";

fn study(home: &Path, arguments: &[&str]) -> Pty {
    let pty = Pty::start(home, &[&["study"], &QUICK[..], arguments].concat(), &[]);
    pty.find("study");
    pty
}

fn paste(pty: &mut Pty, text: &str) {
    pty.send(&format!("\x1b[200~{text}\x1b[201~"));
}

#[test]
fn a_variation_of_a_pasted_game_outlives_the_program() {
    let home = tempdir().unwrap();
    let mut pty = study(home.path(), &[]);
    paste(&mut pty, "[Black \"Ann\"]\r[White \"Ben\"]\r\r1. F5 D6 2. C3 D3 3. C4 *\r");
    for sign in ["Ann v Ben", "Tiger opening", "Depth 2"] {
        pty.find(sign);
    }
    pty.send(&format!("{}f6e6tthe diagonal\r", LEFT.repeat(4)));
    pty.find("This is a variation");
    pty.send("r");
    pty.find("The study goes on with d6 or f6.");
    pty.signal("KILL");
    pty.wait();

    let mut pty = study(home.path(), &[]);
    pty.find("d6+");
    pty.click_on("d6+");
    pty.find("Perpendicular opening");
    pty.send(&format!("{DOWN}\x1b[C"));
    pty.find("the diagonal");
    drop(pty);
    study(home.path(), &["f5d6c3d3c4"]).find("Your study of this game is back");
}

#[test]
fn a_bad_paste_and_an_impossible_board_get_reasons_and_the_game_stays() {
    let home = tempdir().unwrap();
    let mut pty = study(home.path(), &["f5d6"]);
    paste(&mut pty, "f5 a1 \x07");
    pty.find("a1 flips nothing");
    pty.send("s \r");
    pty.find("no discs join a1");
    pty.click_on("cancel");
    pty.find("2. d6");
}

#[test]
fn one_game_of_many_is_picked_and_another_kind_is_pasted() {
    let home = tempdir().unwrap();
    fs::write(home.path().join("club.txt"), "f5d6c3\nf5f6e6f4c3\n").unwrap();
    let mut pty = study(home.path(), &["start", "--games", "club.txt"]);
    pty.find("2 of 2 games");
    pty.send("oclub\r");
    pty.find("Choose a game");
    pty.send("f6\r");
    pty.find("Buffalo opening");
    paste(&mut pty, "1. 32-28 18-23 2. 37-32");
    pty.find("Polish draughts");
}

#[test]
fn a_named_file_keeps_its_comments_and_gains_the_variation() {
    let home = tempdir().unwrap();
    let file = home.path().join("game.sgf");
    fs::write(&file, "(;GM[2];B[f5]C[as ever];W[d6])").unwrap();
    let mut pty = study(home.path(), &["game.sgf", "--save", "game.sgf", "--move", "1"]);
    pty.find("as ever");
    pty.send("f4q");
    assert_eq!(pty.wait(), 0);
    let saved = fs::read_to_string(file).unwrap();
    assert!(["C[as ever]", "(;W[d6])", "(;W[f4])"].iter().all(|part| saved.contains(part)), "{saved}");
}

#[test]
fn the_computer_plays_on_from_the_board_and_esc_comes_back() {
    let home = tempdir().unwrap();
    let mut pty = study(home.path(), &["f5d6"]);
    pty.send("pc3");
    pty.find("White plays");
    pty.send("\x1b");
    pty.find("look up");
}

#[test]
fn without_a_terminal_other_commands_are_named() {
    crate::reverses().arg("study").assert().code(2).stderr(predicates::str::contains("use analyze, review or explore"));
}
