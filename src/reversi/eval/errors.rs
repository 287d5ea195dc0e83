//! ProbCut's error model: the standard deviation between a shallow search's score and a deep one's.

use bytemuck::{Pod, Zeroable};

use crate::game::Score;
use crate::search::eval_cache::UNCERTAINTY_ONE;
use crate::search::tree::Depth;

pub(crate) const ERROR_TERMS: usize = 9;
/// The fixed-point value of 1 in `terms`.
pub(crate) const TERM_ONE: i32 = 256;
/// A typical uncertainty: 4 discs.
pub(crate) const TYPICAL_UNCERTAINTY: i32 = 4 * UNCERTAINTY_ONE;
const LEAST_DEVIATION: Score = Score::whole(1);

/// A coefficient for each of `terms`, in the unit of a score. All zero until calibrated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct ErrorModel {
    pub(crate) plain: [i16; ERROR_TERMS],
    /// The coefficients that scale with the evaluation's uncertainty, per `TYPICAL_UNCERTAINTY`.
    pub(crate) by_uncertainty: [i16; ERROR_TERMS],
}

impl ErrorModel {
    /// The standard deviation of the difference between the two searches' scores.
    #[inline(always)]
    pub(crate) fn deviation(&self, empties: u32, uncertainty: u8, shallow: Depth, deep: Depth) -> Score {
        let terms = Self::terms(empties, shallow, deep);
        let weighed = |coefficients: &[i16; ERROR_TERMS]| {
            terms.iter().zip(coefficients).map(|(term, &coefficient)| term * i32::from(coefficient)).sum::<i32>()
                / TERM_ONE
        };
        Score(weighed(&self.plain) + weighed(&self.by_uncertainty) * i32::from(uncertainty) / TYPICAL_UNCERTAINTY)
            .clamp(LEAST_DEVIATION, Score::whole(12))
    }

    /// The regression terms: a quadratic in the game stage, times functions of the 2 depths. The depth terms
    /// saturate, so that the model stays sane beyond the depths that can be sampled.
    #[inline(always)]
    pub(crate) fn terms(empties: u32, shallow: Depth, deep: Depth) -> [i32; ERROR_TERMS] {
        let stage = empties as i32 * TERM_ONE / 32 - TERM_ONE;
        let bend = stage * stage / TERM_ONE;
        let shallowness = 6 * TERM_ONE / (shallow + 6);
        let gap = (deep - shallow) * TERM_ONE / (deep - shallow + 6);
        let times = |a: i32, b: i32| a * b / TERM_ONE;
        [
            TERM_ONE,
            stage,
            bend,
            shallowness,
            times(shallowness, stage),
            times(shallowness, bend),
            gap,
            times(gap, stage),
            times(gap, bend),
        ]
    }
}
