//! The effort of a proof: the logarithm of its nodes. It is kept in the unit of a score, like the costs of moves.

use crate::game::Score;

/// How the effort of a proof rises as its lead shrinks: steadily, and faster once the lead is in doubt.
pub(crate) struct LeadEffort {
    /// For each disc less, in tenths of a disc.
    pub(super) slope: i32,
    /// What is added to that below the `knee`.
    pub(super) slope_in_doubt: i32,
    pub(super) knee: Score,
    /// How far to each side of the knee the slope changes.
    pub(super) bend: Score,
}

impl LeadEffort {
    #[inline(always)]
    pub(crate) fn at(&self, lead: Score) -> Score {
        let shortfall = soft_max(Score::ZERO, self.knee - lead, self.bend);
        Score((self.slope_in_doubt * shortfall.0 - self.slope * lead.0) / 10)
    }
}

/// The greater of the two, and up to a quarter of `width` more as they near each other: the effort of both.
#[inline(always)]
pub(super) fn soft_max(a: Score, b: Score, width: Score) -> Score {
    let overlap = (width.0 - (a.0 - b.0).abs()).max(0);
    Score(a.0.max(b.0) + overlap * overlap / (4 * width.0))
}
