//! The last four squares, unrolled: no move lists, and the last move is never made.

use super::{Margin, NO_MOVE, Solver, flipped};
use crate::reversi::board::Board;
use crate::reversi::kernel::Kernel;
use crate::reversi::square::{Bits, Square, Squares};

impl<K: Kernel> Solver<'_, K> {
    #[inline(always)]
    pub(super) fn last_four(&mut self, board: Board, alpha: Margin, odd: Bits) -> Margin {
        let moves = self.kernel.moves(board);
        if moves == 0 {
            return self.pass_or_finish(board, alpha);
        }
        let mut best = NO_MOVE;
        for group in [moves & odd, moves & !odd] {
            for square in Squares(group) {
                self.nodes += 1;
                let child = board.played(square, self.kernel.flips(board, square));
                let margin = -self.last_three(child, flipped(alpha));
                if margin > alpha {
                    return margin;
                }
                best = best.max(margin);
            }
        }
        best
    }

    #[inline(always)]
    fn last_three(&mut self, board: Board, alpha: Margin) -> Margin {
        let empty = board.empty_squares();
        let mut best = NO_MOVE;
        for square in Squares(empty) {
            let flips = self.kernel.flips(board, square);
            if flips != 0 {
                self.nodes += 1;
                let margin = -self.last_two(board.played(square, flips), flipped(alpha), empty ^ square.bit());
                if margin > alpha {
                    return margin;
                }
                best = best.max(margin);
            }
        }
        if best == NO_MOVE { self.pass_or_finish(board, alpha) } else { best }
    }

    #[inline(always)]
    fn last_two(&mut self, board: Board, alpha: Margin, empty: Bits) -> Margin {
        let (first, second) = (Square::first_of(empty), Square::first_of(empty & (empty - 1)));
        let mut best = NO_MOVE;
        for (square, last) in [(first, second), (second, first)] {
            let flips = self.kernel.flips(board, square);
            if flips != 0 {
                self.nodes += 1;
                let margin = -self.last_one(board.played(square, flips), last);
                if margin > alpha {
                    return margin;
                }
                best = best.max(margin);
            }
        }
        if best == NO_MOVE { self.pass_or_finish(board, alpha) } else { best }
    }

    #[inline(always)]
    fn last_one(&mut self, board: Board, square: Square) -> Margin {
        let lead = 2 * board.own.count_ones() as Margin - 63;
        let gained = self.kernel.flips(board, square).count_ones() as Margin;
        if gained != 0 {
            return lead + 2 * gained + 1;
        }
        let lost = self.kernel.flips(board.passed(), square).count_ones() as Margin;
        if lost != 0 { lead - 2 * lost - 1 } else { self.rules.final_margin(board) }
    }
}
