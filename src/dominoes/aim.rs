//! The search objective: the payoff of a finished hand for one side.

use super::history::Scores;
use super::position::Settlement;
use super::rules::Rules;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aim {
    /// The hand's net points.
    Points,
    /// Winning the match from these scores or, without a target, winning the hand.
    Victory(Scores),
}

impl Aim {
    /// The sum of the side's leads over each other side, which makes the payoffs zero-sum.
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
