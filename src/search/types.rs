//! The quantities that every part of the search speaks of.

use crate::game::Score;

/// A position's name in the table. The table compares all 128 bits, so a game whose positions fit them
/// never meets a false match.
pub(crate) type Key = [u64; 2];

/// Plies still to search. At 0 only unquiet positions are searched on.
pub(crate) type Depth = i32;

/// The scores that matter to a node: those above `alpha` and below `beta`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Window {
    pub(crate) alpha: Score,
    pub(crate) beta: Score,
}

impl Window {
    pub(crate) const FULL: Self = Self { alpha: Score(-Score::INFINITY.0), beta: Score::INFINITY };

    /// Asks only whether the score is above `alpha`.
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

    /// The bound that puts a score from `lower` to `upper` outside the window, if one does.
    #[inline(always)]
    pub(crate) fn missed_by(self, lower: Score, upper: Score) -> Option<Score> {
        if lower >= self.beta { Some(lower) } else { (upper <= self.alpha).then_some(upper) }
    }

    /// The least window around this one whose finite bounds are multiples of `granularity`.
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

/// How much a search may prune on statistical evidence. Greater is safer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Selectivity(pub(crate) u8);

impl Selectivity {
    /// No such pruning: the result is plain minimax.
    pub(crate) const NONE: Self = Self(7);
}
