//! The ways in which a board game can begin: its rule sets and its named openings.

use std::time::Duration;

use crate::game::{Game, Record};

/// A rule set's laws about the players rather than the pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct MatchRules {
    /// The colours go by lot unless they are asked for, whatever was chosen last time.
    pub(crate) by_lot: bool,
    /// The players change colours after this many games of a sitting.
    pub(crate) games_per_colour: u32,
    /// A person who takes this long over one move is warned.
    pub(crate) warn_after: Option<Duration>,
}

impl Default for MatchRules {
    fn default() -> Self {
        Self { by_lot: false, games_per_colour: 1, warn_after: None }
    }
}

/// An opening or a practice game that `--opening` and the new-game menu offer.
#[derive(Clone, Debug)]
pub(crate) struct NamedStart<G: Game> {
    /// Matched without regard to case, spaces or punctuation.
    pub(crate) name: String,
    pub(crate) record: Record<G>,
    /// Begin before the first move, to step through the moves with redo and undo and play on
    /// from any of them. Otherwise play begins after the last.
    pub(crate) step_through: bool,
}

impl<G: Game> NamedStart<G> {
    pub(crate) fn usual(rules: G::Rules) -> Self {
        Self::unnamed(Record::new(G::start(rules)))
    }

    /// A start after the last move of `record`.
    pub(crate) fn unnamed(record: Record<G>) -> Self {
        Self { name: String::new(), record, step_through: false }
    }
}

pub(crate) trait Repertoire: Game {
    /// Each rule set, the default first, with one line of under 50 characters for the menu.
    fn rule_sets() -> Vec<(Self::Rules, &'static str)>;

    fn match_rules(_rules: Self::Rules) -> MatchRules {
        MatchRules::default()
    }

    /// The starts on offer. Their records must be under `rules`.
    fn named_starts(_rules: Self::Rules) -> Vec<NamedStart<Self>> {
        Vec::new()
    }

    /// The customary name of this very position. It stays on show until another has one.
    fn opening_name(&self) -> Option<&'static str> {
        None
    }
}
