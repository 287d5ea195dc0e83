//! How much search a review gives to a position.

use crate::engine::Settings;
use crate::playable::BoardGame;

/// Scoring every move takes about this many times the nodes of finding the best, to the same depth.
const EVERY_MOVE_COST: u64 = 5;

/// The searches that a position may get, each with five or six times the nodes of the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Pass {
    /// For every position.
    Quick,
    /// For a move that seems to lose something, and the one that would be called best in its place.
    Second,
    /// For where the game was decided.
    Deep,
}

/// What is wanted of a review, beyond the engine's settings.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scope {
    /// Multiplies the default budget.
    pub(crate) effort: f64,
    /// Whether every legal move gets a score, and not only the best and the one played.
    pub(crate) every_move: bool,
}

impl Default for Scope {
    fn default() -> Self {
        Self { effort: 1.0, every_move: false }
    }
}

impl Scope {
    /// The default size of each thread's table. It does not depend on the number of threads, so neither does a review.
    pub(super) fn hash_mib(self, settings: &Settings) -> usize {
        if self.effort > 1.0 || self.every_move || settings.has_limit() { 128 } else { 32 }
    }
}

pub(super) struct Budget {
    /// Those of one engine of the pool.
    pub(super) settings: Settings,
    pub(super) scope: Scope,
}

impl Budget {
    /// Whether the user has set a limit. It then holds for every search, so there is no deeper one to make.
    pub(super) fn is_fixed(&self) -> bool {
        self.settings.has_limit() || self.settings.level.is_some()
    }

    /// The settings for a search of `position` that scores its `lines` best moves.
    pub(super) fn settings_for<G: BoardGame>(&self, position: &G, pass: Pass, lines: usize) -> Settings {
        if self.is_fixed() {
            return self.settings.clone();
        }
        let settings = Settings { exact_at: self.settings.exact_at.or(G::REVIEW.solved_at), ..self.settings.clone() };
        let nodes = G::REVIEW.nodes[pass as usize] * EVERY_MOVE_COST.min(lines as u64);
        let nodes = ((nodes as f64 * self.scope.effort) as u64).max(1);
        Settings { nodes: (!position.is_to_be_solved(&settings)).then_some(nodes), ..settings }
    }
}
