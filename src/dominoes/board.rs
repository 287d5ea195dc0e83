//! The state of a hand that everyone at the table can see.

use super::ends::{Ends, Turns};
use super::rules::Rules;
use super::tile::Tiles;
use super::turn::Turn;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Board {
    pub(crate) rules: Rules,
    pub(crate) ends: Ends,
    mover: u8,
    /// The points that each side has scored by its plays in this hand. Only All Fives and All Threes have such points.
    pub(crate) marked: [u8; 2],
    /// The value of `marked` at which each side reaches the target.
    needed: [u8; 2],
}

impl Board {
    /// The board before the lead. `scores` are the sides' points from the previous hands.
    pub(crate) fn new(rules: Rules, leader: usize, scores: &[u16]) -> Self {
        let needed = [0, 1].map(|side| match rules.target {
            0 => u8::MAX,
            target => u8::try_from(target - scores[side]).unwrap_or(u8::MAX),
        });
        Self { rules, ends: Ends::BEFORE_LEAD, mover: leader as u8, marked: [0; 2], needed }
    }

    #[inline(always)]
    pub(crate) fn mover(&self) -> usize {
        self.mover.into()
    }

    /// Whether a play has won the match in the middle of the hand.
    #[inline(always)]
    pub(crate) fn target_is_reached(&self) -> bool {
        self.marked[0] >= self.needed[0] || self.marked[1] >= self.needed[1]
    }

    #[inline(always)]
    pub(crate) fn turns(&self, hand: Tiles) -> Turns {
        self.ends.turns(hand, self.rules.variant)
    }

    /// The ends that a legal turn would leave, and what it would score at once.
    #[inline(always)]
    pub(crate) fn preview(&self, turn: Turn) -> (Ends, u8) {
        let Turn::Lay(play) = turn else { return (self.ends, 0) };
        let ends = self.ends.after(play, self.rules.variant);
        (ends, ends.points(self.rules.variant))
    }

    #[inline(always)]
    pub(crate) fn apply(&mut self, turn: Turn) {
        let (ends, points) = self.preview(turn);
        self.ends = ends;
        self.marked[self.mover() % 2] += points;
        self.mover = self.rules.after(self.mover()) as u8;
    }
}
