//! The solver's upper stage: the move that leaves the fewest replies goes first.

use arrayvec::ArrayVec;

use super::cache::Slot;
use super::{Margin, NO_MOVE, Solver, flipped, quadrant_of, stability_cut};
use crate::reversi::board::Board;
use crate::reversi::kernel::Kernel;
use crate::reversi::square::{Bits, CORNERS, Square, Squares, with_neighbours};
use crate::reversi::tuning::{SOLVER_EMPTIES, UNRANKED_EMPTIES};

#[derive(Clone, Copy)]
struct Child {
    square: Square,
    flips: Bits,
    replies: Bits,
    cost: u32,
}

impl<K: Kernel> Solver<'_, K> {
    pub(super) fn fastest_first(&mut self, board: Board, alpha: Margin, moves: Bits, odd: Bits) -> Margin {
        self.kernel.run(
            #[inline(always)]
            move || {
                if moves == 0 {
                    return self.pass_or_finish(board, alpha);
                }
                let key = [board.own, board.opponent];
                let slot = *self.cache.slot(board);
                if slot.key == key {
                    if Margin::from(slot.lower) > alpha {
                        return slot.lower.into();
                    }
                    if Margin::from(slot.upper) <= alpha {
                        return slot.upper.into();
                    }
                }
                if let Some(bound) = stability_cut(board, alpha, self.rules) {
                    return bound;
                }
                let mut children = ArrayVec::<Child, { SOLVER_EMPTIES as usize }>::new();
                for square in Squares(moves) {
                    let flips = self.kernel.flips(board, square);
                    let child = board.played(square, flips);
                    let replies = self.kernel.moves(child);
                    let cost = (replies.count_ones() + (replies & CORNERS).count_ones()) * 16
                        + (with_neighbours(child.opponent) & child.empty_squares()).count_ones() * 4
                        + if odd & square.bit() == 0 { 8 } else { 0 }
                        + if CORNERS & square.bit() == 0 { 12 } else { 0 };
                    children.push(Child { square, flips, replies, cost });
                }
                let mut best = NO_MOVE;
                while let Some(at) = (0..children.len()).min_by_key(|&at| children[at].cost) {
                    let Child { square, flips, replies, .. } = children.swap_remove(at);
                    self.nodes += 1;
                    let (child, odd) = (board.played(square, flips), odd ^ quadrant_of(square));
                    best = best.max(-if child.empties() > UNRANKED_EMPTIES {
                        self.fastest_first(child, flipped(alpha), replies, odd)
                    } else {
                        self.by_parity(child, flipped(alpha), replies, odd)
                    });
                    if best > alpha {
                        break;
                    }
                }
                let (lower, upper) = if best > alpha { (best as i8, 64) } else { (-64, best as i8) };
                *self.cache.slot(board) = Slot { key, lower, upper };
                best
            },
        )
    }
}
