//! The last five squares: too few to repay weighing the moves, so parity orders them.

use std::hint::select_unpredictable;

use super::cache::Margin;
use super::stages::{Solver, flipped, quadrant_of, stability_cut, stage};
use crate::reversi::board::Board;
use crate::reversi::kernel::stage::{LastFive, LastFour};
use crate::reversi::kernel::{Ending, Kernel, NO_MOVE};
use crate::reversi::square::{Bits, CORNERS, Square, lone_squares};

impl<K: Kernel> Solver<'_, K> {
    pub(super) fn last_five(&mut self, board: Board, alpha: Margin, moves: Bits, odd: Bits) -> Margin {
        stage!(self, LastFive, |this, board, alpha, moves, odd| {
            if let Some(bound) = stability_cut(board, alpha, this.rules) {
                return bound;
            }
            let empty = board.empty_squares();
            this.by_parity(
                board,
                alpha,
                moves,
                odd,
                #[inline(always)]
                |this, square| {
                    let child = board.played(square, this.kernel.flips(board, square));
                    this.last_four(child, flipped(alpha), empty ^ square.bit(), odd ^ quadrant_of(square))
                },
            )
        })
    }

    pub(super) fn last_four(&mut self, board: Board, alpha: Margin, empty: Bits, odd: Bits) -> Margin {
        stage!(self, LastFour, |this, board, alpha, empty, odd| {
            let (mut flips, mut moves, mut left) = ([0; 4], 0, empty);
            for flips in &mut flips {
                let square = Square::first_of(left);
                *flips = this.kernel.flips(board, square);
                moves |= Bits::from(*flips != 0) << square.index();
                left &= left - 1;
            }
            this.by_parity(
                board,
                alpha,
                moves,
                odd,
                #[inline(always)]
                |this, square| {
                    let child = board.played(square, flips[(empty & (square.bit() - 1)).count_ones() as usize % 4]);
                    this.last_three(child, flipped(alpha), empty ^ square.bit(), odd ^ quadrant_of(square))
                },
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
        solve_child: impl Fn(&mut Self, Square) -> Margin,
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
            best = best.max(-solve_child(self, square));
        }
        best
    }

    #[inline(always)]
    fn last_three(&mut self, board: Board, alpha: Margin, empty: Bits, odd: Bits) -> Margin {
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
