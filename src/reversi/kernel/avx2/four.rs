//! Batched children with AVX2: each of the 4 lanes holds a move, not an axis as in `flips`.

use std::arch::x86_64::*;

use bytemuck::cast;

use crate::cpu::Avx2;
use crate::reversi::board::Board;
use crate::reversi::kernel::children::{Child, Children, OrderingWeights};
use crate::reversi::kernel::lanes::{Lanes, lanewise, operators};
use crate::reversi::square::{Bits, Square};

#[derive(Clone, Copy)]
struct Four(__m256i);

operators! { Four:
    BitAnd::bitand = _mm256_and_si256, BitOr::bitor = _mm256_or_si256, BitXor::bitxor = _mm256_xor_si256,
    Add::add = _mm256_add_epi64
}

impl Lanes for Four {
    lanewise! {
        fn splat(_a, value: Bits) = _mm256_set1_epi64x(value as i64);
        fn andnot(a, b: Self) = _mm256_andnot_si256(b.0, a);
        fn shl(a, by: u32) = _mm256_sll_epi64(a, _mm_cvtsi32_si128(by as i32));
        fn shr(a, by: u32) = _mm256_srl_epi64(a, _mm_cvtsi32_si128(by as i32));
        fn count_times(a, weight: u8) = {
            // AVX2 has no vector popcount, so look up each nibble.
            const COUNTS: u128 = u128::from_le_bytes([0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4]);
            let (table, half) = (cast([COUNTS * u128::from(weight); 2]), _mm256_set1_epi8(15));
            let low = _mm256_shuffle_epi8(table, _mm256_and_si256(a, half));
            let high = _mm256_shuffle_epi8(table, _mm256_and_si256(_mm256_srli_epi64(a, 4), half));
            _mm256_sad_epu8(_mm256_add_epi8(low, high), _mm256_setzero_si256())
        };
    }
}

#[inline(always)]
pub(super) fn children(kernel: Avx2, board: Board, mut moves: Bits, odd: Bits, weights: &OrderingWeights) -> Children {
    let (low, low_keys) = next_four(kernel, board, &mut moves, odd, weights, [0, 1, 2, 3]);
    let (high, high_keys) = match moves {
        0 => (low, cast([-1; 4])),
        _ => next_four(kernel, board, &mut moves, odd, weights, [4, 5, 6, 7]),
    };
    Children {
        own: cast([low.other.0, high.other.0]),
        opponent: cast([low.mover.0, high.mover.0]),
        replies: cast([low.replies.0, high.replies.0]),
        // Pack in a register: store forwarding fails when a load spans 2 stores.
        // SAFETY: `kernel` proves AVX2.
        keys: cast(unsafe { _mm_packs_epi32(low_keys, high_keys) }),
    }
}

/// Removes the lowest 4 squares from `moves`, and returns their children and sort keys.
#[inline(always)]
fn next_four(
    kernel: Avx2,
    board: Board,
    moves: &mut Bits,
    odd: Bits,
    weights: &OrderingWeights,
    lanes: [u64; 4],
) -> (Child<Four>, __m128i) {
    let mut squares = [0u64; 4];
    let mut by_axis = [cast(squares); 4];
    for lane in 0..4 {
        squares[lane] = moves.trailing_zeros().into();
        by_axis[lane] = kernel.flips_by_axis(board, Square::from_index(squares[lane] as usize));
        *moves &= moves.wrapping_sub(1);
    }
    // SAFETY: `kernel` proves AVX2.
    unsafe {
        let placed = _mm256_sllv_epi64(_mm256_set1_epi64x(1), cast(squares));
        let made = Child::new(board, Four(placed), Four(union_of_each(by_axis)));
        let unused = Four(_mm256_cmpeq_epi64(placed, _mm256_setzero_si256()));
        let keys = made.cost(board, odd, weights).shl(3) | (Four(cast(lanes)) | unused);
        let keys = _mm256_permutevar8x32_epi32(keys.0, cast([0, 2, 4, 6, 0, 0, 0, 0]));
        (made, _mm256_castsi256_si128(keys))
    }
}

/// Lane `n` is the union of the lanes of vector `n`.
#[inline]
#[target_feature(enable = "avx2")]
fn union_of_each([a, b, c, d]: [__m256i; 4]) -> __m256i {
    let ab = _mm256_or_si256(_mm256_unpacklo_epi64(a, b), _mm256_unpackhi_epi64(a, b));
    let cd = _mm256_or_si256(_mm256_unpacklo_epi64(c, d), _mm256_unpackhi_epi64(c, d));
    _mm256_or_si256(_mm256_permute2x128_si256(ab, cd, 0x21), _mm256_blend_epi32(ab, cd, 0xf0))
}
