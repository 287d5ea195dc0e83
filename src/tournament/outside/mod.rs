//! Other programs as players of Reversi and of draughts.
//!
//! `gtp`, `nboard` and `hub` each speak one protocol over a child `process`. `controller` makes a player of each.

mod controller;
mod gtp;
mod hub;
mod nboard;
mod process;

use super::openings::Openings;
use super::player::{Fault, Player, Watch};
use super::program::{Program, Protocol};
use crate::draughts::{self, Variant};
use crate::reversi::Position;
use controller::Outsider;
use process::Process;

/// Starts `program` and waits until it is ready, so that its start-up costs it no time.
pub(crate) fn start(
    program: &Program,
    openings: &Openings<Position>,
    watch: Watch,
) -> Result<Box<dyn Player<Position>>, Fault> {
    let process = || Process::spawn(program);
    Ok(match program.protocol {
        Protocol::Gtp => {
            Box::new(Outsider::new(gtp::GtpPlayer::greet(process()?, &program.limits, openings, watch)?, program))
        }
        Protocol::NBoard => {
            Box::new(Outsider::new(nboard::NBoardPlayer::greet(process()?, &program.limits, watch)?, program))
        }
        Protocol::Hub => return Err(Fault::crash("speaks Hub, which is for draughts; add --game polish or english")),
    })
}

/// As `start`, for draughts.
pub(crate) fn start_draughts<V: Variant>(
    program: &Program,
    openings: &Openings<draughts::Position<V>>,
    watch: Watch,
) -> Result<Box<dyn Player<draughts::Position<V>>>, Fault> {
    if program.protocol != Protocol::Hub {
        return Err(Fault::crash("speaks a protocol that is not for this game; draughts has hub="));
    }
    if openings.rules().huffing {
        return Err(Fault::crash("speaks Hub, which has no huffing; leave out --rules"));
    }
    let player = hub::HubPlayer::greet::<V>(Process::spawn(program)?, &program.limits, watch)?;
    Ok(Box::new(Outsider::new(player, program)))
}
