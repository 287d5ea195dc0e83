//! The solver from 6 empties up, with fastest-first ordering: the move that looks cheapest to prove goes first.
//!
//! `DEEP` selects one of 2 stages. The deep one, for more empties, orders by more terms and uses the larger cache.

use super::cache::Margin;
use super::stages::{NO_MOVE, Solver, child_alpha, quadrant_of, stability_cut, stage};
use crate::reversi::board::Board;
use crate::reversi::kernel::Kernel;
use crate::reversi::kernel::children::BATCH;
use crate::reversi::kernel::stage::{DeepOrdered, ShallowOrdered};
use crate::reversi::square::{Bits, Square};
use crate::reversi::tuning::{DEEP_ORDERING, MIN_DEEP_EMPTIES, SHALLOW_ORDERING};

impl<K: Kernel> Solver<'_, K> {
    /// Solves a board with 6 or more empties, whose legal squares are `moves`.
    pub(super) fn fastest_first<const DEEP: bool>(
        &mut self,
        board: Board,
        alpha: Margin,
        moves: Bits,
        odd: Bits,
    ) -> Margin {
        if DEEP {
            stage!(self, DeepOrdered, |this, board, alpha, moves, odd| this.cached::<true>(board, alpha, moves, odd))
        } else {
            stage!(self, ShallowOrdered, |this, board, alpha, moves, odd| this
                .cached::<false>(board, alpha, moves, odd))
        }
    }

    #[inline(always)]
    fn cached<const DEEP: bool>(&mut self, board: Board, alpha: Margin, moves: Bits, odd: Bits) -> Margin {
        if moves == 0 {
            return self.pass_or_finish(board, alpha);
        }
        let index = self.cache.index::<DEEP>(board);
        if let Some(bound) = self.cache.probe(index, board, alpha) {
            return bound;
        }
        if let Some(bound) = stability_cut(board, alpha, self.rules) {
            return bound;
        }
        let best = self.cheapest_first::<DEEP>(board, alpha, moves, odd);
        self.cache.store(index, board, alpha, best);
        best
    }

    #[inline(always)]
    fn cheapest_first<const DEEP: bool>(&mut self, board: Board, alpha: Margin, mut moves: Bits, odd: Bits) -> Margin {
        let left = board.empties() - 1;
        let children = self.kernel.children(board, moves, odd, if DEEP { &DEEP_ORDERING } else { &SHALLOW_ORDERING });
        let deep_below = DEEP && left >= MIN_DEEP_EMPTIES;
        if deep_below {
            for lane in 0..BATCH.min(moves.count_ones() as usize) {
                self.cache.prefetch(children.get(lane as u16).0);
            }
        }
        let mut next = self.kernel.min_key_from(children.keys, 0);
        let mut best = NO_MOVE;
        for _ in 0..BATCH {
            let ((child, replies), placed) = (children.get(next), children.placed(next, board));
            next = self.kernel.min_key_from(children.keys, next + 1);
            let odd = odd ^ quadrant_of(Square::first_of(placed));
            self.nodes += 1;
            best = best.max(-if deep_below {
                self.fastest_first::<true>(child, child_alpha(alpha), replies, odd)
            } else if DEEP || left > 5 {
                self.fastest_first::<false>(child, child_alpha(alpha), replies, odd)
            } else {
                self.last_five(child, child_alpha(alpha), replies, odd)
            });
            moves ^= placed;
            if (best > alpha) | (moves == 0) {
                return best;
            }
        }
        best.max(self.next_batch::<DEEP>(board, alpha, moves, odd))
    }

    /// Searches the moves after the first 8. They are so rare this late that ordering them separately is enough.
    #[cold]
    fn next_batch<const DEEP: bool>(&mut self, board: Board, alpha: Margin, moves: Bits, odd: Bits) -> Margin {
        self.kernel.run(
            #[inline(always)]
            move || self.cheapest_first::<DEEP>(board, alpha, moves, odd),
        )
    }
}
