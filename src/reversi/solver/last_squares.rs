//! The last five squares: too few to repay weighing the moves, so parity orders them.

use std::hint::select_unpredictable;

use super::cache::Margin;
use super::stages::{Solver, flipped, quadrant_of, stability_cut, stage};
use crate::reversi::board::Board;
use crate::reversi::kernel::{Ending, Kernel, NO_MOVE};
use crate::reversi::square::{Bits, CORNERS, Square, lone_squares};

impl<K: Kernel> Solver<'_, K> {
    pub(super) fn last_five(&mut self, board: Board, alpha: Margin, moves: Bits, odd: Bits) -> Margin {
        stage!(self, |this, board, alpha, moves, odd| {
            if let Some(bound) = stability_cut(board, alpha, this.rules) {
                return bound;
            }
            this.by_parity(
                board,
                alpha,
                moves,
                odd,
                #[inline(always)]
                |this, child, odd| this.last_four(child, flipped(alpha), this.kernel.moves(child), odd),
            )
        })
    }

    pub(super) fn last_four(&mut self, board: Board, alpha: Margin, moves: Bits, odd: Bits) -> Margin {
        stage!(self, |this, board, alpha, moves, odd| {
            this.by_parity(
                board,
                alpha,
                moves,
                odd,
                #[inline(always)]
                |this, child, odd| this.last_three(child, flipped(alpha), odd),
            )
        })
    }

    /// Searches `moves` by `solve_child`, lone squares first, then those in odd quadrants, then corners.
    #[inline(always)]
    pub(super) fn by_parity(
        &mut self,
        board: Board,
        alpha: Margin,
        mut moves: Bits,
        odd: Bits,
        solve_child: impl Fn(&mut Self, Board, Bits) -> Margin,
    ) -> Margin {
        if moves == 0 {
            return self.pass_or_finish(board, alpha);
        }
        let lone = lone_squares(board.empty_squares());
        let mut best = NO_MOVE;
        while (moves != 0) & (best <= alpha) {
            let square = Square::first_of(preferring(preferring(preferring(moves, lone), odd), CORNERS));
            moves ^= square.bit();
            self.nodes += 1;
            let child = board.played(square, self.kernel.flips(board, square));
            best = best.max(-solve_child(self, child, odd ^ quadrant_of(square)));
        }
        best
    }

    #[inline(always)]
    fn last_three(&mut self, board: Board, alpha: Margin, odd: Bits) -> Margin {
        let empty = board.empty_squares();
        let first = Square::first_of(empty & odd);
        let rest = empty ^ first.bit();
        let squares = [first, Square::first_of(rest), Square::first_of(rest & (rest - 1))];
        let Ending { margin, nodes } = self.kernel.last_three(board, alpha, squares, self.rules);
        self.nodes += u64::from(nodes);
        if margin == NO_MOVE { self.pass_or_finish(board, alpha) } else { margin }
    }
}

/// Those of `moves` that are `preferred`, or all if none is.
#[inline(always)]
fn preferring(moves: Bits, preferred: Bits) -> Bits {
    select_unpredictable(moves & preferred != 0, moves & preferred, moves)
}
