//! The search's basic types: keys, depths, windows and selectivity.

use crate::game::Score;

/// A position's key in the transposition table. The table compares all 128 bits, so a game whose positions fit in a key
/// never gets a false match.
pub(crate) type Key = [u64; 2];

/// Plies still to search. At 0 only the quiescence search goes on.
pub(crate) type Depth = i32;

/// An alpha-beta window: the scores strictly between `alpha` and `beta`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Window {
    pub(crate) alpha: Score,
    pub(crate) beta: Score,
}

impl Window {
    pub(crate) const FULL: Self = Self { alpha: Score(-Score::INFINITY.0), beta: Score::INFINITY };

    /// The null window that tests whether the score is above `alpha`.
    #[inline(always)]
    pub(crate) fn null(alpha: Score) -> Self {
        Self { alpha, beta: alpha + Score::STEP }
    }

    /// Whether no multiple of `granularity` lies inside.
    #[inline(always)]
    pub(crate) fn is_null(self, granularity: Score) -> bool {
        self.beta - self.alpha <= granularity
    }

    #[inline(always)]
    pub(crate) fn contains(self, score: Score) -> bool {
        self.alpha < score && score < self.beta
    }

    /// For a score known to lie in `lower..=upper`: `lower` if it fails high, `upper` if it fails low, else `None`.
    #[inline(always)]
    pub(crate) fn missed_by(self, lower: Score, upper: Score) -> Option<Score> {
        if lower >= self.beta { Some(lower) } else { (upper <= self.alpha).then_some(upper) }
    }

    /// The smallest window that contains this one and whose finite bounds are multiples of `granularity`.
    pub(crate) fn widened_to(self, granularity: Score) -> Self {
        let down = |score: Score| Score(score.0 - score.0.rem_euclid(granularity.0)).max(Self::FULL.alpha);
        Self { alpha: down(self.alpha), beta: -down(-self.beta) }
    }

    /// The same window as the other side sees it.
    #[inline(always)]
    pub(crate) fn flipped(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }
}

/// The level of forward pruning (ProbCut and LMR). A greater level prunes less and is safer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Selectivity(pub(crate) u8);

impl Selectivity {
    /// No forward pruning: the result is that of plain minimax.
    pub(crate) const NONE: Self = Self(7);
}
