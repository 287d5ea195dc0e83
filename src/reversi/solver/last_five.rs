//! Five empty squares: too few to repay weighing the moves, so parity orders them.

use std::hint::select_unpredictable;

use super::cache::Margin;
use super::stages::{NO_MOVE, Solver, flipped, quadrant_of, stability_cut, stage};
use crate::reversi::board::Board;
use crate::reversi::kernel::Kernel;
use crate::reversi::kernel::stage::LastFive;
use crate::reversi::square::{Bits, CORNERS, Square, lone_squares};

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
            let (lone, mut moves, mut best) = (lone_squares(empty), moves, NO_MOVE);
            while (moves != 0) & (best <= alpha) {
                let square = likeliest(moves, lone, odd);
                moves ^= square.bit();
                this.nodes += 1;
                let child = board.played(square, this.kernel.flips(board, square));
                best =
                    best.max(-this.last_four(child, flipped(alpha), empty ^ square.bit(), odd ^ quadrant_of(square)));
            }
            best
        })
    }
}

/// A lone square first, then one in an odd quadrant, then a corner.
#[inline(always)]
pub(super) fn likeliest(moves: Bits, lone: Bits, odd: Bits) -> Square {
    Square::first_of(preferring(preferring(preferring(moves, lone), odd), CORNERS))
}

/// Those of `moves` that are `preferred`, or all if none is.
#[inline(always)]
pub(super) fn preferring(moves: Bits, preferred: Bits) -> Bits {
    select_unpredictable(moves & preferred != 0, moves & preferred, moves)
}
