//! ProbCut parameters for draughts: the depth of the shallow search, and the margins.

use bytemuck::{Pod, Zeroable};

use super::variant::Variant;
use crate::game::Score;
use crate::search::tree::Depth;

/// ProbCut is tried from this depth up.
pub(crate) const FIRST_PROBCUT_DEPTH: Depth = 3;

/// The depth of the shallow search that predicts a search to `depth`.
#[inline(always)]
pub(crate) fn probcut_depth(depth: Depth) -> Depth {
    depth * 2 / 5
}

/// The extra margin when one side leads: with flying kings, a deeper search often turns a lead into a win or a draw. It
/// is 0 in English draughts, where it gains no strength.
#[inline(always)]
pub(crate) fn margin_for_lead<V: Variant>(lead: Score) -> Score {
    if V::INTERNATIONAL { Score(lead.0.abs().min(3 * Score::UNIT) / 4) } else { Score::ZERO }
}

/// How far beyond the window the shallow score must lie for a cut-off, in units of 1/10,000 of a man (`MAN`).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Margin {
    pub(crate) base: i16,
    pub(crate) per_ply: i16,
}

impl Margin {
    pub(crate) const MAN: i32 = 10_000;
    /// For the classic evaluation, and for weights that are not calibrated.
    pub(crate) const CAUTIOUS: Self = Self { base: 2000, per_ply: 1000 };

    #[inline(always)]
    pub(crate) fn at(self, depth: Depth) -> Score {
        Score(Score::UNIT * (i32::from(self.base) + i32::from(self.per_ply) * depth) / Self::MAN)
    }
}
