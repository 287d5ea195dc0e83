//! The solver at 5 empties. Scoring the moves no longer pays, so parity orders them.

use std::hint::select_unpredictable;

use super::cache::Margin;
use super::stages::{NO_MOVE, Solver, child_alpha, quadrant_of, stability_cut, stage};
use crate::reversi::board::Board;
use crate::reversi::kernel::Kernel;
use crate::reversi::kernel::stage::LastFive;
use crate::reversi::square::{Bits, CORNERS, Square, isolated_squares};

impl<K: Kernel> Solver<'_, K> {
    pub(super) fn last_five(&mut self, board: Board, alpha: Margin, moves: Bits, odd: Bits) -> Margin {
        stage!(self, LastFive, |this, board, alpha, moves, odd| {
            if let Some(bound) = stability_cut(board, alpha, this.rules) {
                return bound;
            }
            if moves == 0 {
                return this.pass_or_finish(board, alpha);
            }
            let empty = board.empty_squares();
            let (isolated, mut moves, mut best) = (isolated_squares(empty), moves, NO_MOVE);
            while (moves != 0) & (best <= alpha) {
                let square = next_by_parity(moves, isolated, odd);
                moves ^= square.bit();
                this.nodes += 1;
                let child = board.played(square, this.kernel.flips(board, square));
                best = best.max(-this.last_four(
                    child,
                    child_alpha(alpha),
                    empty ^ square.bit(),
                    odd ^ quadrant_of(square),
                ));
            }
            best
        })
    }
}

/// The move to try next: prefers an isolated square, then an odd quadrant, then a corner.
#[inline(always)]
pub(super) fn next_by_parity(moves: Bits, isolated: Bits, odd: Bits) -> Square {
    Square::first_of(preferring(preferring(preferring(moves, isolated), odd), CORNERS))
}

/// The `moves` that are in `preferred`, or all of them if none is.
#[inline(always)]
pub(super) fn preferring(moves: Bits, preferred: Bits) -> Bits {
    select_unpredictable(moves & preferred != 0, moves & preferred, moves)
}
