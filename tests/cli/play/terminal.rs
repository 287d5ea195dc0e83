//! The full screen under bursts of input, and under job control.

use std::fs;

use tempfile::tempdir;

use super::pty::Pty;

const PLAY: [&str; 5] = ["--two-players", "--threads", "1", "--hash", "1"];

#[test]
fn a_burst_of_input_is_read_to_its_end() {
    for burst in [["\x1b[A", "\x1b[B"].concat().repeat(700), "\x1b[<35;30;10M".repeat(200)] {
        let home = tempdir().unwrap();
        let mut pty = Pty::start(home.path(), &PLAY, &[]);
        pty.find("q quit");
        pty.send(&format!("{burst}f5"));
        pty.find("Black plays f5");
        pty.send(&format!("{burst}\x03"));
        assert_eq!(pty.wait(), 130);
    }
}

#[test]
fn a_stopped_game_gives_the_terminal_back_and_takes_it_again() {
    let home = tempdir().unwrap();
    let game = format!("sh -c 'echo $$ > id; exec \"$0\" {}' \"$0\"", PLAY.join(" "));
    let stop = |number| format!("echo stop {number}; read -r line; fg");
    let script = format!("set -m; {game}; {}; {}", stop(1), stop(2));
    let mut pty = Pty::start_program(
        "/bin/sh",
        home.path(),
        &["-c", &script, env!("CARGO_BIN_EXE_reverses")],
        &[("PATH", "/bin:/usr/bin")],
    );
    pty.find("q quit");
    for (number, square) in [(1, "f5"), (2, "d6")] {
        if number == 1 {
            pty.send("\x1a");
        } else {
            let kill = format!("kill -TSTP {}", fs::read_to_string(home.path().join("id")).unwrap());
            assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        }
        pty.find(&format!("stop {number}"));
        pty.assert_restored();
        pty.send("\n");
        pty.find("q quit");
        pty.send(square);
        pty.find(&format!("plays {square}"));
    }
    pty.send("\x04");
    assert_eq!(pty.wait(), 0);
    pty.assert_restored();
}

#[test]
fn ctrl_z_does_not_strand_a_game_that_has_no_shell() {
    let home = tempdir().unwrap();
    let mut pty = Pty::start(home.path(), &PLAY, &[]);
    pty.find("q quit");
    pty.send("\x1af5");
    pty.find("Black plays f5");
}
