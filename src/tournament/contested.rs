//! What a tournament needs to know about each game.

use super::openings::Openings;
use super::player::{Fault, Player, Watch};
use super::program::Program;
use crate::engine::Searchable;
use crate::play::repertoire::Repertoire;

/// A game in which tournaments can be held.
pub(crate) trait Contested: Searchable + Repertoire {
    /// Whether an outcome's margin says more than who won.
    const HAS_MARGIN: bool = false;

    /// Distinct, balanced openings for when the user brings none.
    fn built_in_openings(rules: Self::Rules) -> Openings<Self> {
        Openings::embedded(rules, Self::balanced_openings(rules))
    }

    /// A customary set, which `--openings` takes by its name.
    fn named_openings(_name: &str, _rules: Self::Rules) -> Option<Openings<Self>> {
        None
    }

    /// Starts an outside engine and checks that it can play from `openings`.
    fn start_outside(
        program: &Program,
        openings: &Openings<Self>,
        watch: Watch,
    ) -> Result<Box<dyn Player<Self>>, Fault>;
}
