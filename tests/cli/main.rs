//! End-to-end tests of the `reverses` program.

mod analyze;
mod book;
mod convert;
mod input;
mod perft;
mod protocols;
mod review;
mod samples;
mod solve;
mod tournament;

use assert_cmd::Command;

/// The program under test.
fn reverses() -> Command {
    Command::new(env!("CARGO_BIN_EXE_reverses"))
}
