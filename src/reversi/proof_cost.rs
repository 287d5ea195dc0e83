//! The proof-cost model, which orders endgame moves by the predicted size of their subtrees.
//!
//! A proof cost is the logarithm of a node count. It is scaled like a `Score`, so that it can be added to the move
//! costs from `OrderingWeights`. A *lead* is the amount by which a score beats the value to be proved.

use crate::game::Score;

/// Predicts the cost of proving a move from its score and its replies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ProofCostModel {
    /// The cost by the move's own lead, used before any forecast.
    pub(crate) of_move: CostCurve,
    /// In a forecast: the cost by the lead of our answer to one reply.
    pub(crate) of_answer: CostCurve,
    /// Added to a forecast, for the risk that the move fails low.
    pub(crate) of_failure: CostCurve,
    /// The width of the `soft_max` that sums the costs of the replies.
    pub(crate) blend: Score,
}

impl ProofCostModel {
    pub(crate) const TERMS: usize = 13;

    /// The model with parameter `term` moved one step in `direction`, which is 1 or -1.
    pub(crate) fn nudged(mut self, term: usize, direction: i32) -> Self {
        let widen = |width: &mut Score, discs| *width = (*width + Score::whole(discs * direction)).max(Score::whole(1));
        match [&mut self.of_move, &mut self.of_answer, &mut self.of_failure].get_mut(term / 4) {
            Some(proof_cost) => match term % 4 {
                0 => proof_cost.slope += 2 * direction,
                1 => proof_cost.extra_slope += 5 * direction,
                2 => proof_cost.knee = proof_cost.knee + Score::whole(2 * direction),
                _ => widen(&mut proof_cost.bend, 4),
            },
            None => widen(&mut self.blend, 7),
        }
        self
    }
}

/// Proof cost as a function of the lead: it rises linearly as the lead shrinks, and more steeply below a knee.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CostCurve {
    /// The cost of each disc of lead lost, in tenths of a disc.
    pub(crate) slope: i32,
    /// Added to `slope` for leads below `knee`.
    pub(super) extra_slope: i32,
    pub(super) knee: Score,
    /// The slope changes gradually, over this distance on each side of the knee.
    pub(super) bend: Score,
}

impl CostCurve {
    #[inline(always)]
    pub(crate) fn at(&self, lead: Score) -> Score {
        let shortfall = soft_max(Score::ZERO, self.knee - lead, self.bend);
        Score((self.extra_slope * shortfall.0 - self.slope * lead.0) / 10)
    }
}

/// The cost of two proofs together, like a log-sum-exp: the larger cost, plus up to `width / 4` when they are close.
#[inline(always)]
pub(super) fn soft_max(a: Score, b: Score, width: Score) -> Score {
    let overlap = (width.0 - (a.0 - b.0).abs()).max(0);
    Score(a.0.max(b.0) + overlap * overlap / (4 * width.0))
}
