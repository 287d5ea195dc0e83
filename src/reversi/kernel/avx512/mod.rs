//! The AVX-512 kernel.

mod eight;
mod last_three;

use std::arch::x86_64::*;

use self::eight::{DIFFER_AND, OR_BOTH};
use super::avx2::union_of_lanes;
use super::children::{BATCH, Children, OrderingWeights};
use super::interface::{Ending, Kernel};
use super::layers::*;
use super::rays::RAYS;
use crate::cpu::Avx512;
use crate::reversi::board::Board;
use crate::reversi::rules::Rules;
use crate::reversi::square::{Bits, Square};

impl Kernel for Avx512 {
    #[inline(always)]
    fn call<A, B, C, D, E, R>(self, a: A, b: B, c: C, d: D, e: E, body: impl FnOnce(A, B, C, D, E) -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        #[target_feature(enable = "avx512f,avx512bw,avx512cd,avx512dq,avx512vl")]
        #[target_feature(enable = "avx512vbmi,avx512vbmi2,avx512vnni,avx512vpopcntdq")]
        fn shell<A, B, C, D, E, R>(a: A, b: B, c: C, d: D, e: E, body: impl FnOnce(A, B, C, D, E) -> R) -> R {
            body(a, b, c, d, e)
        }
        // SAFETY: `self` exists, so `detect` found every feature that the shell enables.
        unsafe { shell(a, b, c, d, e, body) }
    }

    /// The compiler turns the AVX2 code's pairs of logic operations into single ternary ones.
    #[inline(always)]
    fn moves(self, board: Board) -> Bits {
        self.avx2().moves(board)
    }

    #[inline(always)]
    fn flips(self, board: Board, square: Square) -> Bits {
        let rays = &RAYS[square.index()];
        // SAFETY: `self` proves AVX-512 F, CD and VL.
        unsafe {
            let own = _mm256_set1_epi64x(board.own as i64);
            let opponent = _mm256_set1_epi64x(board.opponent as i64);
            let (up, down): (__m256i, __m256i) = (bytemuck::cast(rays.up), bytemuck::cast(rays.down));
            let ends = _mm256_andnot_si256(opponent, up);
            let up = _mm256_ternarylogic_epi64(ends, _mm256_add_epi64(ends, _mm256_set1_epi64x(-1)), up, DIFFER_AND);
            let above_end = _mm256_lzcnt_epi64(_mm256_andnot_si256(opponent, down));
            let down = _mm256_and_si256(_mm256_srav_epi64(_mm256_set1_epi64x(i64::MIN), above_end), down);
            // Each ray now stops at its nearest square without an opponent's disc, and counts if that is ours.
            let flips = _mm256_maskz_and_epi64(_mm256_test_epi64_mask(up, own), up, opponent);
            union_of_lanes(_mm256_mask_ternarylogic_epi64(
                flips,
                _mm256_test_epi64_mask(down, own),
                down,
                opponent,
                OR_BOTH,
            ))
        }
    }

    #[inline(always)]
    fn children(self, board: Board, moves: Bits, odd: Bits, weights: &OrderingWeights) -> Children {
        eight::children(self, board, moves, odd, weights)
    }

    #[inline(always)]
    fn least_from(self, keys: [u16; BATCH], floor: u16) -> u16 {
        self.avx2().least_from(keys, floor)
    }

    #[inline(always)]
    fn last_three(self, board: Board, alpha: i32, squares: [Square; 3], rules: Rules) -> Ending {
        last_three::solve(self, board, alpha, squares, rules)
    }

    #[inline(always)]
    fn forward<R: Rows>(self, rows: &R, head: &Head) -> i32 {
        use bytemuck::cast;
        // SAFETY: `self` proves AVX-512 F, BW and VNNI.
        unsafe {
            let zero = _mm512_setzero_si512();
            let mut sums = widened(cast(*rows.stage_row()));
            for rotation in 0..4 {
                let mut bytes: [__m512i; 2] = cast(*rows.row(rotation, 0));
                for input in 1..R::INPUTS {
                    let row: [__m512i; 2] = cast(*rows.row(rotation, input));
                    bytes = [_mm512_adds_epi8(bytes[0], row[0]), _mm512_adds_epi8(bytes[1], row[1])];
                }
                for (corner, words) in widened(bytes).into_iter().enumerate() {
                    sums[corner] = _mm512_add_epi16(sums[corner], words);
                }
                sums = [sums[1], sums[2], sums[3], sums[0]];
            }
            let active: [i32; WIDTH / 4] = cast([activated(sums[0], sums[1]), activated(sums[2], sums[3])]);
            // From memory, four inputs reach every lane by a load alone.
            let active = std::hint::black_box(&active);

            // Several partial sums, so that the multiplications need not wait for each other.
            let mut partial = [zero; 8];
            partial[0] = cast(head.biases);
            for (fours, weights) in active.as_chunks::<8>().0.iter().zip(head.interleaved.as_chunks::<8>().0) {
                for part in 0..8 {
                    partial[part] =
                        _mm512_dpbusd_epi32(partial[part], _mm512_set1_epi32(fours[part]), cast(weights[part]));
                }
            }
            for width in [4, 2, 1] {
                for part in 0..width {
                    partial[part] = _mm512_add_epi32(partial[part], partial[part + width]);
                }
            }
            let units = _mm512_srai_epi32(_mm512_max_epi32(partial[0], zero), HIDDEN_SHIFT as u32);
            _mm512_reduce_add_epi32(_mm512_mullo_epi32(units, cast(head.outputs)))
        }
    }
}

/// A vector of words for each corner.
#[inline]
#[target_feature(enable = "avx512bw")]
fn widened(bytes: [__m512i; 2]) -> [__m512i; 4] {
    let corners: [__m256i; 4] = bytemuck::cast(bytes);
    [
        _mm512_cvtepi8_epi16(corners[0]),
        _mm512_cvtepi8_epi16(corners[1]),
        _mm512_cvtepi8_epi16(corners[2]),
        _mm512_cvtepi8_epi16(corners[3]),
    ]
}

/// Two corners' sums, clipped and squared, as bytes in order.
#[inline]
#[target_feature(enable = "avx512bw")]
fn activated(first: __m512i, second: __m512i) -> __m512i {
    let squared = |sums| {
        let sums = _mm512_min_epi16(_mm512_max_epi16(sums, _mm512_setzero_si512()), _mm512_set1_epi16(HIGHEST_SUM));
        _mm512_mulhrs_epi16(_mm512_slli_epi16(sums, 15 - SQUARE_SHIFT as u32), sums)
    };
    _mm512_permutexvar_epi64(
        _mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7),
        _mm512_packus_epi16(squared(first), squared(second)),
    )
}
