//! Other programs as players of Reversi.

mod controller;
mod gtp;
mod nboard;
mod process;

use super::openings::Openings;
use super::player::{Fault, Player, Watch};
use super::program::{Program, Protocol};
use crate::reversi::Position;
use controller::Outsider;
use process::Process;

/// Starts `program` and waits until it is ready, so that its start-up costs it no time.
pub(crate) fn start(
    program: &Program,
    openings: &Openings<Position>,
    watch: Watch,
) -> Result<Box<dyn Player<Position>>, Fault> {
    let process = Process::spawn(&program.words)?;
    Ok(match program.protocol {
        Protocol::Gtp => {
            Box::new(Outsider::new(gtp::GtpPlayer::greet(process, &program.limits, openings, watch)?, program))
        }
        Protocol::NBoard => {
            Box::new(Outsider::new(nboard::NBoardPlayer::greet(process, &program.limits, watch)?, program))
        }
    })
}
