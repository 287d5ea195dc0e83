//! The kernel for any CPU: tables, and the 128-bit vectors that need no detection.

mod flips;
mod lines;
mod network;
mod sight;
mod two;

use wide::i16x8;

use super::children::{BATCH, Children, OrderingWeights};
use super::interface::Kernel;
use super::layers::{Head, Output, Rows};
use super::stage::Stage;
use crate::cpu::Portable;
use crate::reversi::board::Board;
use crate::reversi::square::{Bits, Square};

impl Kernel for Portable {
    type Sight = sight::Tables;

    #[inline(always)]
    fn call<S: Stage, A, B, C, D, E, R>(
        self,
        _: S,
        a: A,
        b: B,
        c: C,
        d: D,
        e: E,
        body: impl FnOnce(A, B, C, D, E) -> R,
    ) -> R {
        S::portable(a, b, c, d, e, body)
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
    fn children(self, board: Board, moves: Bits, odd: Bits, weights: &OrderingWeights) -> Children {
        two::children(board, moves, odd, weights)
    }

    #[inline(always)]
    fn least_from(self, keys: [u16; BATCH], floor: u16) -> u16 {
        // The keys below the floor wrap round to the top. SSE2 has only a signed minimum.
        let bias = (floor ^ 0x8000).cast_signed();
        let keys: i16x8 = bytemuck::cast(keys);
        (keys - i16x8::splat(bias)).reduce_min().wrapping_add(bias).cast_unsigned()
    }

    #[inline(always)]
    fn sights(self) -> &'static [Self::Sight; 64] {
        &sight::SIGHTS
    }

    #[inline(always)]
    fn forward(self, rows: &impl Rows, head: &Head) -> Output {
        network::forward(rows, head)
    }
}
