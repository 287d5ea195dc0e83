//! Move generation and batched children with NEON: each of the 2 lanes holds a move.

use std::arch::aarch64::*;

use bytemuck::{Zeroable, cast};

use super::flips_both_ways;
use crate::reversi::board::Board;
use crate::reversi::kernel::children::{BATCH, Child, Children, OrderingWeights};
use crate::reversi::kernel::lanes::{Lanes, lanewise, operators};
use crate::reversi::square::{Bits, Square};

/// A bitboard in each lane, or a count. A count is kept as 4 parts of 16 bits, since NEON widens by only one step at
/// a time. `children` adds the parts up, once for all its moves.
#[derive(Clone, Copy)]
pub(super) struct Two(pub(super) uint64x2_t);

operators! { Two: BitAnd::bitand = vandq_u64, BitOr::bitor = vorrq_u64, BitXor::bitxor = veorq_u64, Add::add = vaddq_u64 }

impl Two {
    lanewise! {
        pub(super) fn or_not(a, b: Self) = vornq_u64(a, b.0);
        pub(super) fn saturating_sub(a, b: Self) = vqsubq_u64(a, b.0);
        pub(super) fn select(mask, where_set: Self, elsewhere: Self) = vbslq_u64(mask, where_set.0, elsewhere.0);
        fn columns_mirrored(a) = cast(vrbitq_u8(cast(a)));
        fn rows_mirrored(a) = cast(vrev64q_u8(cast(a)));
        fn add_by_row(a, b: Self) = cast(vaddq_u8(cast(a), cast(b.0)));
    }

    /// `run_ends` towards column H. An addition carries through a whole run, and in bytes it can't leave the row.
    #[inline(always)]
    fn ends_in_rows(self, opponent: Self) -> Self {
        opponent.add_by_row(self.add_by_row(self) & opponent)
    }
}

impl Lanes for Two {
    lanewise! {
        fn splat(_a, value: Bits) = vdupq_n_u64(value);
        fn andnot(a, b: Self) = vbicq_u64(a, b.0);
        fn shl(a, by: u32) = vshlq_u64(a, vdupq_n_s64(by.into()));
        fn shr(a, by: u32) = vshlq_u64(a, vdupq_n_s64(-i64::from(by)));
        fn count_times(a, weight: u8) = cast(vpaddlq_u8(vmulq_u8(vcntq_u8(cast(a)), vdupq_n_u8(weight))));
    }

    #[inline(always)]
    fn plus(self, weight: u8, squares: Self) -> Self {
        // An addition in 16-bit lanes fuses with the widening in `count_times`.
        // SAFETY: the target has NEON.
        let sum = unsafe { vaddq_u16(cast(self.0), cast(squares.count_times(weight).0)) };
        if weight == 0 { self } else { Self(cast(sum)) }
    }

    #[inline(always)]
    fn ends_along(self, (step, unwrapped): (u32, Bits), opponent: Self) -> (Self, Self) {
        if step == 1 {
            let mirrored = self.columns_mirrored().ends_in_rows(opponent.columns_mirrored());
            return (self.ends_in_rows(opponent), mirrored.columns_mirrored());
        }
        // A Kogge-Stone fill from our own discs. Each step is a shift and a select, and 3 cover a run of 7.
        let (mut up, mut down, mut run_up) = (self, self, opponent & self.splat(unwrapped));
        for length in [1, 2, 4] {
            let run_down = if length == 1 { run_up } else { run_up.shr((length - 1) * step) };
            up = run_up.select(up.shl(length * step), up);
            down = run_down.select(down.shr(length * step), down);
            run_up = run_up & run_up.shl(length * step);
        }
        (up.andnot(self).shl(step), down.andnot(self).shr(step))
    }
}

#[inline(always)]
pub(super) fn children(board: Board, moves: Bits, odd: Bits, weights: &OrderingWeights) -> Children {
    // SAFETY: the target has NEON.
    unsafe {
        let (mut children, mut costs, mut left) = (Children::zeroed(), [vdupq_n_u16(0); BATCH / 2], moves);
        for (pair, cost) in costs.iter_mut().enumerate() {
            // After an odd last move the second lane is unused, and any square will do.
            let later = left & left.wrapping_sub(1);
            let [first, second] = [Square::first_of(left), Square::first_of(later)];
            let [a, b] = [flips_both_ways(board, first).0, flips_both_ways(board, second).0];
            let flips = Two(vzip1q_u64(a, b)) | Two(vzip2q_u64(a, b)).columns_mirrored().rows_mirrored();
            let made = Child::new(board, Two(cast([first.bit(), second.bit()])), flips);
            *cost = cast(made.cost(board, odd, weights).0);
            children.own.as_chunks_mut::<2>().0[pair] = cast(made.other.0);
            children.opponent.as_chunks_mut::<2>().0[pair] = cast(made.mover.0);
            children.replies.as_chunks_mut::<2>().0[pair] = cast(made.replies.0);
            left = later & later.wrapping_sub(1);
            if left == 0 {
                break;
            }
        }
        let costs = vpaddq_u16(vpaddq_u16(costs[0], costs[1]), vpaddq_u16(costs[2], costs[3]));
        let lanes = cast([0_u16, 1, 2, 3, 4, 5, 6, 7]);
        let unused = vcgeq_u16(lanes, vdupq_n_u16(moves.count_ones() as u16));
        children.keys = cast(vorrq_u16(vmlaq_n_u16(lanes, costs, BATCH as u16), unused));
        children
    }
}
