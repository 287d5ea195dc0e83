//! Other programs as players of Reversi and of draughts.
//!
//! `gtp`, `nboard` and `hub` each speak one protocol over a child `process`. `controller` makes a player of each.
//! `family` keeps hold of whatever else that process starts.

mod controller;
mod family;
mod gtp;
mod hub;
mod nboard;
mod process;

use super::openings::Openings;
use super::player::{Deadline, Fault, Player};
use super::program::{Program, Protocol};
use crate::draughts::{self, Variant};
use crate::reversi::Position;
use controller::OutsidePlayer;
use process::Process;

/// Starts `program` and waits until it is ready, so that its start-up costs it no time.
pub(crate) fn start(
    program: &Program,
    openings: &Openings<Position>,
    deadline: Deadline,
) -> Result<Box<dyn Player<Position>>, Fault> {
    let process = || Process::spawn(program);
    Ok(match program.protocol {
        Protocol::Gtp => Box::new(OutsidePlayer::new(
            gtp::GtpPlayer::handshake(process()?, &program.limits, openings, deadline)?,
            program,
        )),
        Protocol::NBoard => Box::new(OutsidePlayer::new(
            nboard::NBoardPlayer::handshake(process()?, &program.limits, deadline)?,
            program,
        )),
        Protocol::Hub => return Err(Fault::crash("speaks Hub, which is for draughts; add --game polish or english")),
    })
}

/// As `start`, for draughts.
pub(crate) fn start_draughts<V: Variant>(
    program: &Program,
    openings: &Openings<draughts::Position<V>>,
    deadline: Deadline,
) -> Result<Box<dyn Player<draughts::Position<V>>>, Fault> {
    if program.protocol != Protocol::Hub {
        return Err(Fault::crash("speaks a protocol that is not for this game; draughts has hub="));
    }
    if openings.rules().huffing {
        return Err(Fault::crash("speaks Hub, which has no huffing; leave out --rules"));
    }
    let player = hub::HubPlayer::handshake::<V>(Process::spawn(program)?, &program.limits, deadline)?;
    Ok(Box::new(OutsidePlayer::new(player, program)))
}
