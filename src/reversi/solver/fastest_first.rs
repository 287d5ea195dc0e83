//! The solver's upper stage: the move that looks cheapest to prove goes first.

use super::cache::Slot;
use super::{Margin, NO_MOVE, Solver, flipped, quadrant_of, stability_cut};
use crate::reversi::Square;
use crate::reversi::board::Board;
use crate::reversi::kernel::Kernel;
use crate::reversi::kernel::replies::BATCH;
use crate::reversi::square::Bits;
use crate::reversi::tuning::{FEWEST_CACHED_EMPTIES, TOLLS};

impl<K: Kernel> Solver<'_, K> {
    /// Solves a board with five or more empties, whose legal squares are `moves`.
    pub(super) fn fastest_first(&mut self, board: Board, alpha: Margin, moves: Bits, odd: Bits) -> Margin {
        self.kernel.run(
            #[inline(always)]
            move || {
                if moves == 0 {
                    return self.pass_or_finish(board, alpha);
                }
                let cached = board.empties() >= FEWEST_CACHED_EMPTIES;
                if cached && let Some(bound) = self.cache.slot(board).settles(board, alpha) {
                    return bound;
                }
                if let Some(bound) = stability_cut(board, alpha, self.rules) {
                    return bound;
                }
                let best = self.cheapest_first(board, alpha, moves, odd);
                if cached {
                    *self.cache.slot(board) = Slot::new(board, alpha, best);
                }
                best
            },
        )
    }

    #[inline(always)]
    fn cheapest_first(&mut self, board: Board, alpha: Margin, mut moves: Bits, odd: Bits) -> Margin {
        let empty = board.empty_squares();
        let children = self.kernel.children(board, moves, odd, &TOLLS);
        let mut next = children.cheapest();
        let mut best = NO_MOVE;
        for _ in 0..BATCH {
            let (child, replies) = children.get(next);
            next = children.after(next);
            let placed = empty ^ child.empty_squares();
            let odd = odd ^ quadrant_of(Square::first_of(placed));
            self.nodes += 1;
            best = best.max(-if empty.count_ones() > 5 {
                self.fastest_first(child, flipped(alpha), replies, odd)
            } else {
                self.last_four(child, flipped(alpha), replies, odd)
            });
            moves ^= placed;
            if best > alpha || moves == 0 {
                return best;
            }
        }
        best.max(self.next_batch(board, alpha, moves, odd))
    }

    /// A ninth move is so rare this late that it may wait for the first eight.
    #[cold]
    fn next_batch(&mut self, board: Board, alpha: Margin, moves: Bits, odd: Bits) -> Margin {
        self.kernel.run(
            #[inline(always)]
            move || self.cheapest_first(board, alpha, moves, odd),
        )
    }
}
