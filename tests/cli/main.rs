//! End-to-end tests of the `reverses` program.

mod analyze;
mod bench;
mod book;
mod cases;
mod completions;
#[cfg(windows)]
mod console;
mod convert;
mod dominoes;
mod draughts;
mod flags;
mod input;
mod keeping;
mod mock;
mod outputs;
mod perft;
mod play;
mod protocols;
mod readme;
mod review;
mod running;
mod samples;
mod signals;
mod solve;
mod stored;
mod study;
mod tables;
mod tournament;
mod train;
#[cfg(windows)]
mod windows;

use assert_cmd::Command;

/// The program under test.
fn reverses() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_reverses"));
    // Games that a test plays must not land among the user's own.
    command.env("REVERSES_HOME", concat!(env!("CARGO_TARGET_TMPDIR"), "/home"));
    command
}
