//! What a tournament needs to know about each game.

use super::entrant::Program;
use super::openings::Openings;
use super::outside;
use super::player::{Fault, Player, Watch};
use crate::draughts::{self, Variant};
use crate::engine::Playable;
use crate::reversi::{Position, Rules};

/// A game in which tournaments can be held.
pub(crate) trait Contested: Playable {
    /// Whether an outcome's margin says more than who won.
    const HAS_MARGIN: bool = false;

    /// Distinct, balanced openings for when the user brings none.
    fn built_in_openings(rules: Self::Rules) -> Openings<Self>;

    /// Starts an outside engine and checks that it can play from `openings`.
    fn start_outside(
        _program: &Program,
        _openings: &Openings<Self>,
        _watch: Watch,
    ) -> Result<Box<dyn Player<Self>>, Fault> {
        Err(Fault::crash("speaks a protocol that is for Reversi only"))
    }
}

impl Contested for Position {
    const HAS_MARGIN: bool = true;

    fn built_in_openings(rules: Rules) -> Openings<Self> {
        let text = match rules {
            Rules::Modern => include_str!("../../openings/reversi.txt"),
            Rules::Victorian => include_str!("../../openings/reversi-1887.txt"),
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

impl<V: Variant> Contested for draughts::Position<V> {
    fn built_in_openings(rules: draughts::Rules<V>) -> Openings<Self> {
        let text = if V::INTERNATIONAL {
            include_str!("../../openings/polish.txt")
        } else {
            include_str!("../../openings/english.txt")
        };
        Openings::embedded(rules, text)
    }
}
