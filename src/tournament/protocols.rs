//! Which protocols each board game's outside engines speak.

use super::openings::Openings;
use super::outside;
use super::player::{Deadline, Fault, Player};
use super::program::Program;
use crate::draughts::{self, Variant};
use crate::playable::BoardGame;
use crate::reversi;

pub(crate) trait HasProtocols: BoardGame {
    /// Starts an outside engine and checks that it can play from `openings`.
    fn start_outside(
        program: &Program,
        openings: &Openings<Self>,
        deadline: Deadline,
    ) -> Result<Box<dyn Player<Self>>, Fault>;
}

impl HasProtocols for reversi::Position {
    fn start_outside(
        program: &Program,
        openings: &Openings<Self>,
        deadline: Deadline,
    ) -> Result<Box<dyn Player<Self>>, Fault> {
        outside::start(program, openings, deadline)
    }
}

impl<V: Variant> HasProtocols for draughts::Position<V> {
    fn start_outside(
        program: &Program,
        openings: &Openings<Self>,
        deadline: Deadline,
    ) -> Result<Box<dyn Player<Self>>, Fault> {
        outside::start_draughts(program, openings, deadline)
    }
}
