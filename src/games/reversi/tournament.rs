//! Reversi in tournaments.

use crate::reversi::Position;
use crate::tournament::{Contested, Fault, Openings, Player, Program, Watch, outside};

impl Contested for Position {
    const HAS_MARGIN: bool = true;

    fn start_outside(
        program: &Program,
        openings: &Openings<Self>,
        watch: Watch,
    ) -> Result<Box<dyn Player<Self>>, Fault> {
        outside::start(program, openings, watch)
    }
}
