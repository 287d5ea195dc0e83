//! Keeping a lead in pieces as the limit on idle plies draws near.
//!
//! Giving a man away starts the count again, so the slightest edge afterwards would seem better than the draw that is
//! coming. Such a score is therefore put just behind that draw.

use super::board::Board;
use super::position::Position;
use super::variant::Variant;
use crate::game::{Colour, Score};

/// What a side must be ahead by, once its lead in pieces has gone, to do better than draw.
const WORTH_THE_LEAD: Score = Score::whole(1);

/// The side that has more pieces at the root.
#[derive(Clone, Copy)]
pub(super) struct Lead(Colour);

impl Lead {
    /// `None` until half of the idle plies have passed: no search sees the limit from further away.
    pub(super) fn at_stake<V: Variant>(root: &Position<V>) -> Option<Self> {
        let lead = Colour::BOTH.map(Self).into_iter().find(|lead| lead.stands(&root.state.board));
        lead.filter(|_| root.idle_plies() >= V::IDLE_LIMIT / 2)
    }

    /// Keeps the table entries of searches with this lead apart from all others.
    pub(super) fn salt(self) -> u64 {
        [0x9e37_79b9_7f4a_7c15, 0xc2b2_ae3d_27d4_eb4f][self.0 as usize]
    }

    /// What `score`, for the side to move on `board`, counts as.
    pub(super) fn discounted<V: Variant>(self, board: &Board<V>, score: Score) -> Score {
        let for_leader = |score: Score| if score < WORTH_THE_LEAD { score.min(Score(-1)) } else { score };
        match self.stands(board) {
            true => score,
            false if board.to_move == self.0 => for_leader(score),
            false => -for_leader(-score),
        }
    }

    fn stands<V: Variant>(self, board: &Board<V>) -> bool {
        board.pieces(self.0).count_ones() > board.pieces(!self.0).count_ones()
    }
}
