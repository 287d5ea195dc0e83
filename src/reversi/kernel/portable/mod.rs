//! The kernel for any CPU, and the twin that the vector kernels are tested against.

mod flips;
mod network;
mod two;

use super::Kernel;
use super::children::{Children, Tolls};
use super::layers::{Head, Rows};
use crate::reversi::board::Board;
use crate::reversi::square::{Bits, Square};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Portable;

impl Kernel for Portable {
    /// A stage that is copied into each of its callers overflows the instruction cache.
    #[inline(never)]
    fn call<A, B, C, D, E, R>(self, a: A, b: B, c: C, d: D, e: E, body: impl FnOnce(A, B, C, D, E) -> R) -> R {
        body(a, b, c, d, e)
    }

    #[inline(always)]
    fn moves(self, board: Board) -> Bits {
        two::moves(board)
    }

    #[inline(always)]
    fn flips(self, board: Board, square: Square) -> Bits {
        flips::flips(board, square)
    }

    #[inline(always)]
    fn children(self, board: Board, moves: Bits, odd: Bits, tolls: &Tolls) -> Children {
        two::children(board, moves, odd, tolls)
    }

    #[inline(always)]
    fn forward<R: Rows>(self, rows: &R, head: &Head) -> i32 {
        network::forward(rows, head)
    }
}
