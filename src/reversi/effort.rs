//! The effort of a proof: the logarithm of its nodes. It is kept in the unit of a score, like the costs of moves.

use crate::game::Score;

/// How the scores and the replies of a move make up the effort of proving it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Efforts {
    /// By the move's own score, before any forecast.
    pub(crate) of_move: LeadEffort,
    /// In a forecast, by the score of the answer to a reply.
    pub(crate) of_answer: LeadEffort,
    /// On top of a forecast, for the chance that the move fails.
    pub(crate) of_failure: LeadEffort,
    /// The width of the `soft_max` that adds up the replies.
    pub(crate) blend: Score,
}

impl Efforts {
    pub(crate) const TERMS: usize = 13;

    /// With one term a step further in a `direction` of 1 or -1.
    pub(crate) fn nudged(mut self, term: usize, direction: i32) -> Self {
        let widen = |width: &mut Score, discs| *width = (*width + Score::whole(discs * direction)).max(Score::whole(1));
        match [&mut self.of_move, &mut self.of_answer, &mut self.of_failure].get_mut(term / 4) {
            Some(effort) => match term % 4 {
                0 => effort.slope += 2 * direction,
                1 => effort.slope_in_doubt += 5 * direction,
                2 => effort.knee = effort.knee + Score::whole(2 * direction),
                _ => widen(&mut effort.bend, 4),
            },
            None => widen(&mut self.blend, 7),
        }
        self
    }
}

/// How the effort of a proof rises as its lead shrinks: steadily, and faster once the lead is in doubt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LeadEffort {
    /// For each disc less, in tenths of a disc.
    pub(crate) slope: i32,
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
