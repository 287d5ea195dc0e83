//! The kernel for any CPU: lookup tables, and 128-bit vectors, which need no feature detection.

mod flips;
pub(super) mod line_tables;
mod lines;
mod network;
mod two;

use wide::i16x8;

use super::Kernel;
use super::children::{BATCH, Children, OrderingWeights};
use super::layers::{Head, Output, Rows};
use crate::cpu::Portable;
use crate::reversi::board::Board;
use crate::reversi::square::{Bits, Square};

impl Kernel for Portable {
    type LineTables = line_tables::Tables;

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
    fn min_key_from(self, keys: [u16; BATCH], floor: u16) -> u16 {
        // Keys below `floor` wrap round to the top. The sign bit is flipped because SSE2 has only a signed minimum.
        let bias = (floor ^ 0x8000).cast_signed();
        let keys: i16x8 = bytemuck::cast(keys);
        (keys - i16x8::splat(bias)).reduce_min().wrapping_add(bias).cast_unsigned()
    }

    #[inline(always)]
    fn line_tables(self) -> &'static [Self::LineTables; 64] {
        &line_tables::LINE_TABLES
    }

    #[inline(always)]
    fn forward(self, rows: &impl Rows, head: &Head) -> Output {
        network::forward(rows, head)
    }
}
