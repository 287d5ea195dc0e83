//! Other programs as players of Reversi.

mod gtp;
mod nboard;
mod process;

use super::entrant::{Program, Protocol};
use super::openings::Openings;
use super::player::{Fault, Player, Watch};
use super::result::Ending;
use crate::game::Game;
use crate::reversi::{Move, Position};
use process::Process;

/// Starts `program` and waits until it is ready, so that its start-up costs it no time.
pub(super) fn start(
    program: &Program,
    openings: &Openings<Position>,
    watch: Watch,
) -> Result<Box<dyn Player<Position>>, Fault> {
    let process = Process::spawn(&program.words)?;
    Ok(match program.protocol {
        Protocol::Gtp => Box::new(gtp::GtpPlayer::greet(process, &program.limits, openings, watch)?),
        Protocol::NBoard => Box::new(nboard::NBoardPlayer::greet(process, &program.limits, watch)?),
    })
}

/// The move that an engine answered with, if the rules allow it.
fn checked_move(position: &Position, answer: &str) -> Result<Move, Fault> {
    if answer.eq_ignore_ascii_case("resign") {
        return Err(Fault::new(Ending::Resigned, "resigned"));
    }
    let answer = if answer.eq_ignore_ascii_case("pa") { "pass" } else { answer };
    position.parse_move(answer).map_err(|cause| Fault::new(Ending::Illegal, format!("made an illegal move: {cause}")))
}
