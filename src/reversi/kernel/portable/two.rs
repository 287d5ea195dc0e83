//! Move generation and batched children in 128-bit vectors of 2 bitboards: SSE2 on x86-64, NEON on ARM.

use bytemuck::{Zeroable, cast};
use wide::u64x2;

use super::flips::flips;
use crate::reversi::board::Board;
use crate::reversi::kernel::children::{BATCH, Child, Children, OrderingWeights};
use crate::reversi::kernel::lanes::{AXES, Lanes};
use crate::reversi::square::{Bits, Square};

impl Lanes for u64x2 {
    #[inline(always)]
    fn splat(self, value: Bits) -> Self {
        Self::splat(value)
    }

    #[inline(always)]
    fn andnot(self, other: Self) -> Self {
        self & !other
    }

    #[inline(always)]
    fn shl(self, by: u32) -> Self {
        self << by
    }

    #[inline(always)]
    fn shr(self, by: u32) -> Self {
        self >> by
    }

    #[inline(always)]
    fn count_times(self, weight: u8) -> Self {
        let [first, second] = self.to_array();
        Self::new([first.count_times(weight), second.count_times(weight)])
    }
}

/// The second lane holds the board upside down, so one left shift covers both directions of 3 axes.
#[inline(always)]
pub(super) fn moves(board: Board) -> Bits {
    let both_ways = |discs: Bits| u64x2::new([discs, discs.swap_bytes()]);
    let (own, opponent) = (both_ways(board.own), both_ways(board.opponent));
    let [row, column, falling, rising] = AXES;
    let up = |axis| own.ends_along(axis, opponent).0;
    let [upright, inverted] = (up(column) | up(falling) | up(rising)).to_array();
    let (right, left) = board.own.ends_along(row, board.opponent);
    (upright | inverted.swap_bytes() | right | left) & board.empty_squares()
}

#[inline(always)]
pub(super) fn children(board: Board, mut moves: Bits, odd: Bits, weights: &OrderingWeights) -> Children {
    let mut children = Children::zeroed();
    // Gather the keys in registers: store forwarding fails when a load spans several stores.
    let mut keys = u128::MAX;
    for pair in 0..BATCH / 2 {
        if moves == 0 {
            break;
        }
        let later = moves & (moves - 1);
        // An odd last move fills both lanes.
        let squares = [Square::first_of(moves), Square::first_of(if later == 0 { moves } else { later })];
        let placed = u64x2::new([squares[0].bit(), squares[1].bit()]);
        let made = Child::new(board, placed, u64x2::new([flips(board, squares[0]), flips(board, squares[1])]));
        let [first, second] = made.cost(board, odd, weights).to_array();
        let key = |cost: u64, lane: usize| (cost as usize * BATCH + 2 * pair + lane) as u16;
        children.own.as_chunks_mut::<2>().0[pair] = cast(made.other);
        children.opponent.as_chunks_mut::<2>().0[pair] = cast(made.mover);
        children.replies.as_chunks_mut::<2>().0[pair] = cast(made.replies);
        let both = u32::from(key(first, 0)) | u32::from(if later == 0 { u16::MAX } else { key(second, 1) }) << 16;
        keys = keys << 32 | u128::from(both);
        moves = later & later.wrapping_sub(1);
    }
    let keys = u64x2::new([keys as u64, (keys >> 64) as u64]);
    children.keys = cast(keys);
    children
}
