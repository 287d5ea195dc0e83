//! Reversi in tournaments.

use crate::reversi::{Position, Rules};
use crate::tournament::{Contested, Fault, Openings, Player, Program, Watch, outside};

impl Contested for Position {
    const HAS_MARGIN: bool = true;

    fn built_in_openings(rules: Rules) -> Openings<Self> {
        let text = match rules {
            Rules::Modern => include_str!("../../../openings/reversi.txt"),
            Rules::Victorian => include_str!("../../../openings/reversi-1887.txt"),
        };
        Openings::embedded(rules, text)
    }

    fn start_outside(
        program: &Program,
        openings: &Openings<Self>,
        watch: Watch,
    ) -> Result<Box<dyn Player<Self>>, Fault> {
        outside::start(program, openings, watch)
    }
}
