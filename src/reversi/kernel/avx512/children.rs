//! Eight moves in one pass: here a lane holds a move, where elsewhere it holds an axis.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::Avx512;
use crate::reversi::board::Board;
use crate::reversi::kernel::replies::{Children, Tolls, lone_squares};
use crate::reversi::square::{Bits, COLUMN_A, COLUMN_H, CORNERS, EDGES};

/// Eight sets of squares. Only `Avx512` makes one, so its operations need no further check.
#[derive(Clone, Copy)]
struct Eight(__m512i);

/// Defines an operation on `Eight` by an intrinsic.
macro_rules! lanewise {
    ($($visibility:vis fn $name:ident($first:ident $(, $other:ident: $type:ty)*) = $body:expr;)*) => {$(
        #[inline(always)]
        $visibility fn $name(self $(, $other: $type)*) -> Self {
            let $first = self.0;
            // SAFETY: `self` exists, so the CPU has AVX-512.
            Self(unsafe { $body })
        }
    )*};
}

impl std::ops::BitAnd for Eight {
    type Output = Self;
    lanewise! { fn bitand(a, b: Self) = _mm512_and_si512(a, b.0); }
}

impl std::ops::BitOr for Eight {
    type Output = Self;
    lanewise! { fn bitor(a, b: Self) = _mm512_or_si512(a, b.0); }
}

impl std::ops::BitXor for Eight {
    type Output = Self;
    lanewise! { fn bitxor(a, b: Self) = _mm512_xor_si512(a, b.0); }
}

impl std::ops::Add for Eight {
    type Output = Self;
    lanewise! { fn add(a, b: Self) = _mm512_add_epi64(a, b.0); }
}

impl Eight {
    lanewise! {
        fn each(_a, value: Bits) = _mm512_set1_epi64(value as i64);
        fn without(a, b: Self) = _mm512_andnot_si512(b.0, a);
        fn up(a, by: Self) = _mm512_sllv_epi64(a, by.0);
        fn down(a, by: Self) = _mm512_srlv_epi64(a, by.0);
        fn negated(a) = _mm512_sub_epi64(_mm512_setzero_si512(), a);
        fn leading_zeros(a) = _mm512_lzcnt_epi64(a);
        fn count_times(a, weight: u32) = _mm512_mul_epu32(_mm512_popcnt_epi64(a), _mm512_set1_epi64(weight.into()));
        fn where_meeting(a, b: Self, c: Self) = _mm512_maskz_mov_epi64(_mm512_test_epi64_mask(b.0, c.0), a);
    }

    #[inline(always)]
    fn with_neighbours(self) -> Self {
        let (one, eight) = (self.each(1), self.each(8));
        let row = self | self.up(one) & self.each(!COLUMN_A) | self.down(one) & self.each(!COLUMN_H);
        row | row.up(eight) | row.down(eight)
    }
}

/// Each axis: its shift, the ray that leaves a1 along it, and where a run may lie without wrapping.
const AXES: [(Bits, Bits, Bits); 4] = {
    const INNER: Bits = !(COLUMN_A | COLUMN_H);
    [(1, 0xfe, INNER), (8, COLUMN_A << 8, !0), (9, 0x8040_2010_0804_0200, INNER), (7, 0x0002_0408_1020_4080, INNER)]
};

#[inline(always)]
fn flips(own: Eight, opponent: Eight, squares: Eight) -> Eight {
    let from_top = squares ^ own.each(63);
    let mut flips = own.each(0);
    for (_, ray, unwrapped) in AXES {
        let opponent = opponent & own.each(unwrapped);
        let up = own.each(ray).up(squares);
        let ends = up.without(opponent);
        let through_end = (ends ^ (ends + own.each(!0))) & up;
        flips = flips | (through_end & opponent).where_meeting(through_end, own);

        let down = own.each(ray.reverse_bits()).down(from_top);
        let end = own.each(1 << 63).down(down.without(opponent).leading_zeros()) & own;
        flips = flips | end.negated() & down & opponent;
    }
    flips
}

/// The squares past each run, whether or not they are empty.
#[inline(always)]
fn run_ends(own: Eight, opponent: Eight) -> Eight {
    let mut ends = own.each(0);
    for (shift, _, unwrapped) in AXES {
        let (step, double_step) = (own.each(shift), own.each(2 * shift));
        let opponent = opponent & own.each(unwrapped);
        let (mut up, mut down) = (opponent & own.up(step), opponent & own.down(step));
        up = up | opponent & up.up(step);
        down = down | opponent & down.down(step);
        let pairs_up = opponent & opponent.up(step);
        let pairs_down = pairs_up.down(step);
        for _ in 0..2 {
            up = up | pairs_up & up.up(double_step);
            down = down | pairs_down & down.down(double_step);
        }
        ends = ends | up.up(step) | down.down(step);
    }
    ends
}

#[inline(always)]
pub(super) fn children(_proof: Avx512, board: Board, moves: Bits, odd: Bits, tolls: &Tolls) -> Children {
    const INDICES: [u8; 64] = {
        let mut indices = [0; 64];
        let mut index = 0;
        while index < 64 {
            indices[index] = index as u8;
            index += 1;
        }
        indices
    };
    // SAFETY: the proof covers AVX-512 VBMI and VBMI2.
    let (squares, square_tolls) = unsafe {
        let squares = _mm512_cvtepu8_epi64(_mm512_castsi512_si128(_mm512_maskz_compress_epi8(moves, cast(INDICES))));
        (Eight(squares), Eight(_mm512_maskz_permutexvar_epi8(COLUMN_A, squares, cast(tolls.squares))))
    };
    let each = move |value| squares.each(value);
    // The mask changes nothing, but spares the compiler its checks for overlong shifts.
    let squares = squares & each(63);
    let placed = each(1).up(squares);
    let flips = flips(each(board.own), each(board.opponent), squares);
    let (own, opponent) = (each(board.opponent) ^ flips, each(board.own) ^ flips ^ placed);
    let empty = each(board.empty_squares()) ^ placed;
    let replies = run_ends(own, opponent) & empty;
    let lone = lone_squares(board.empty_squares());

    let cost = replies.count_times(tolls.reply)
        + (replies & each(CORNERS)).count_times(tolls.corner_reply)
        + (replies & each(lone)).count_times(tolls.lone_reply)
        + (empty.with_neighbours() & opponent).count_times(tolls.frontier)
        + (own & each(EDGES)).count_times(tolls.their_edge)
        + each(tolls.even_quadrant.into()).where_meeting(placed, each(!odd))
        + square_tolls;
    let keys = cost.up(each(3)) + Eight(cast([0u64, 1, 2, 3, 4, 5, 6, 7]));
    let used = (1u64 << moves.count_ones()).wrapping_sub(1) as u8;
    // SAFETY: as above.
    let keys = unsafe { _mm512_mask_cvtepi64_epi16(_mm_set1_epi16(-1), used, keys.0) };
    Children { own: cast(own.0), opponent: cast(opponent.0), replies: cast(replies.0), keys: cast(keys) }
}
