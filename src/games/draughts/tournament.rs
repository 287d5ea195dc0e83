//! Draughts in tournaments.

use crate::draughts::{Position, Rules, Variant};
use crate::tournament::{Contested, Fault, Openings, Player, Program, Watch, outside};

impl<V: Variant> Contested for Position<V> {
    fn named_openings(name: &str, rules: Rules<V>) -> Option<Openings<Self>> {
        let ballots = include_str!("../../../openings/english-three-move.txt");
        (name == "three-move" && !V::INTERNATIONAL).then(|| Openings::embedded(rules, ballots))
    }

    fn start_outside(
        program: &Program,
        openings: &Openings<Self>,
        watch: Watch,
    ) -> Result<Box<dyn Player<Self>>, Fault> {
        outside::start_draughts(program, openings, watch)
    }
}
