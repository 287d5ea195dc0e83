//! What a side plays for, as one number for a finished hand.

use super::history::Scores;
use super::position::Settlement;
use super::rules::Rules;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aim {
    /// The hand's net points.
    Points,
    /// To win what is being played, from these scores: the match or, without a target, the hand.
    Victory(Scores),
}

impl Aim {
    /// The side's lead over each of the others, summed, so that the sides' worths add up to 0.
    ///
    /// Reaching the target counts as a lead of the whole target, and winning a single hand as a lead of 1.
    #[inline]
    pub(crate) fn worth(&self, rules: Rules, settlement: &Settlement, side: usize) -> i32 {
        let sides = rules.sides().len() as i32;
        let lead = |points: &dyn Fn(usize) -> i32| sides * points(side) - rules.sides().map(points).sum::<i32>();
        let all_to = |winner, prize: i32| if winner == side { prize * (sides - 1) } else { -prize };
        match (self, i32::from(rules.target)) {
            (Self::Points, _) => lead(&|side| settlement.points[side].into()),
            (Self::Victory(_), 0) => settlement.winner.map_or(0, |winner| all_to(winner, 1)),
            (Self::Victory(scores), target) => {
                let total = |side: usize| i32::from(scores[side]) + i32::from(settlement.points[side]);
                let winner = rules.sides().find(|&side| total(side) >= target);
                winner.map_or_else(|| lead(&total), |winner| all_to(winner, target))
            }
        }
    }
}
