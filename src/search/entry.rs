//! What the transposition table holds about a position.

use bytemuck::{Pod, Zeroable};

use super::types::{Depth, Selectivity, Window};
use crate::game::Score;

/// What is known about a position: bounds on its score, and the search that found them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct TableEntry {
    lower: i16,
    upper: i16,
    depth: u8,
    selectivity: u8,
    best: u8,
    pub(super) age: u8,
}

impl TableEntry {
    const NO_MOVE: u8 = u8::MAX;

    /// `best` is the move's index in `Tree::moves`.
    #[inline(always)]
    pub(crate) fn new(lower: Score, upper: Score, depth: Depth, selectivity: Selectivity, best: Option<u8>) -> Self {
        debug_assert!(
            -Score::INFINITY <= lower && lower <= upper && upper <= Score::INFINITY,
            "{lower:?} to {upper:?}"
        );
        debug_assert!(u8::try_from(depth).is_ok() && best != Some(Self::NO_MOVE));
        let (lower, upper, best) = (lower.0 as i16, upper.0 as i16, best.unwrap_or(Self::NO_MOVE));
        Self { lower, upper, depth: depth as u8, selectivity: selectivity.0, best, age: 0 }
    }

    /// The entry for the fail-soft `score` of a search of `window` without forward pruning.
    #[inline(always)]
    pub(super) fn proven(score: Score, window: Window, depth: Depth) -> Self {
        let lower = if score > window.alpha { score } else { -Score::INFINITY };
        let upper = if score < window.beta { score } else { Score::INFINITY };
        Self::new(lower, upper, depth, Selectivity::NONE, None)
    }

    #[inline(always)]
    pub(crate) fn bounds(self) -> Window {
        Window { alpha: Score(self.lower.into()), beta: Score(self.upper.into()) }
    }

    #[inline(always)]
    pub(crate) fn depth(self) -> Depth {
        self.depth.into()
    }

    #[inline(always)]
    pub(crate) fn best_move(self) -> Option<u8> {
        (self.best != Self::NO_MOVE).then_some(self.best)
    }

    /// Whether the bounds come from a search as deep and as safe as the one asked for.
    #[inline(always)]
    pub(crate) fn covers(self, depth: Depth, selectivity: Selectivity) -> bool {
        self.depth() >= depth && self.selectivity >= selectivity.0
    }

    /// Merges in `newer`, an entry for the same position. The deeper search wins, then the less selective one; the
    /// bounds of equal searches are intersected.
    #[inline(always)]
    pub(super) fn updated(self, mut newer: Self) -> Self {
        let (old_effort, new_effort) = ((self.depth, self.selectivity), (newer.depth, newer.selectivity));
        if new_effort < old_effort {
            return Self { age: newer.age, ..self };
        }
        // Selective searches can contradict each other; then the later one stands.
        if new_effort == old_effort && self.lower <= newer.upper && newer.lower <= self.upper {
            if newer.lower < self.lower {
                newer.best = self.best;
            }
            newer.lower = newer.lower.max(self.lower);
            newer.upper = newer.upper.min(self.upper);
        }
        Self { best: newer.best_move().unwrap_or(self.best), ..newer }
    }
}
