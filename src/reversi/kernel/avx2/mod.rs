//! The AVX2 kernel: the four axes of the board take a 64-bit lane each.

mod flips;
mod four;

use std::arch::x86_64::*;

use super::children::{BATCH, Children, OrderingWeights};
use super::interface::{Ending, Kernel};
use super::last_three;
use super::layers::*;
use crate::cpu::Avx2;
use crate::reversi::board::Board;
use crate::reversi::rules::Rules;
use crate::reversi::square::{Bits, COLUMN_A, COLUMN_H, Square};

impl Kernel for Avx2 {
    #[inline(always)]
    fn call<A, B, C, D, E, R>(self, a: A, b: B, c: C, d: D, e: E, body: impl FnOnce(A, B, C, D, E) -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn shell<A, B, C, D, E, R>(a: A, b: B, c: C, d: D, e: E, body: impl FnOnce(A, B, C, D, E) -> R) -> R {
            body(a, b, c, d, e)
        }
        // SAFETY: `self` exists, so `detect` found every feature that the shell enables.
        unsafe { shell(a, b, c, d, e, body) }
    }

    #[inline(always)]
    fn moves(self, board: Board) -> Bits {
        const INNER: i64 = !(COLUMN_A | COLUMN_H) as i64;
        // SAFETY: `self` proves AVX2.
        unsafe {
            let step = _mm256_setr_epi64x(1, 8, 9, 7);
            let double_step = _mm256_add_epi64(step, step);
            let own = _mm256_set1_epi64x(board.own as i64);
            let no_wrap = _mm256_setr_epi64x(INNER, -1, INNER, INNER);
            let opponent = _mm256_and_si256(_mm256_set1_epi64x(board.opponent as i64), no_wrap);

            let mut up = _mm256_and_si256(opponent, _mm256_sllv_epi64(own, step));
            let mut down = _mm256_and_si256(opponent, _mm256_srlv_epi64(own, step));
            up = grown(up, opponent, _mm256_sllv_epi64(up, step));
            down = grown(down, opponent, _mm256_srlv_epi64(down, step));
            let pairs_up = _mm256_and_si256(opponent, _mm256_sllv_epi64(opponent, step));
            let pairs_down = _mm256_srlv_epi64(pairs_up, step);
            for _ in 0..2 {
                up = grown(up, pairs_up, _mm256_sllv_epi64(up, double_step));
                down = grown(down, pairs_down, _mm256_srlv_epi64(down, double_step));
            }
            let ends = _mm256_or_si256(_mm256_sllv_epi64(up, step), _mm256_srlv_epi64(down, step));
            union_of_lanes(ends) & board.empty_squares()
        }
    }

    #[inline(always)]
    fn flips(self, board: Board, square: Square) -> Bits {
        // SAFETY: `self` proves AVX2.
        unsafe { union_of_lanes(self.flips_by_axis(board, square)) }
    }

    #[inline(always)]
    fn children(self, board: Board, moves: Bits, odd: Bits, weights: &OrderingWeights) -> Children {
        four::children(self, board, moves, odd, weights)
    }

    #[inline(always)]
    fn least_from(self, keys: [u16; BATCH], floor: u16) -> u16 {
        // SAFETY: `self` proves AVX2.
        let above = unsafe {
            _mm_cvtsi128_si32(_mm_minpos_epu16(_mm_sub_epi16(bytemuck::cast(keys), _mm_set1_epi16(floor as i16))))
        };
        floor.wrapping_add(above as u16)
    }

    #[inline(always)]
    fn last_three(self, board: Board, alpha: i32, squares: [Square; 3], rules: Rules) -> Ending {
        last_three::solve(self, board, alpha, squares, rules)
    }

    #[inline(always)]
    fn forward<R: Rows>(self, rows: &R, head: &Head) -> i32 {
        use bytemuck::cast;
        // SAFETY: `self` proves AVX2.
        unsafe {
            let zero = _mm256_setzero_si256();
            let mut sums = [[zero; 2]; 4];
            for (sum, corner) in sums.iter_mut().zip(rows.stage_row().0) {
                *sum = widened(cast(corner));
            }
            for rotation in 0..4 {
                let mut bytes: [__m256i; 4] = cast(*rows.row(rotation, 0));
                for input in 1..R::INPUTS {
                    let row: [__m256i; 4] = cast(*rows.row(rotation, input));
                    for corner in 0..4 {
                        bytes[corner] = _mm256_adds_epi8(bytes[corner], row[corner]);
                    }
                }
                for corner in 0..4 {
                    let ([low, high], more) = (sums[corner], widened(bytes[corner]));
                    sums[corner] = [_mm256_add_epi16(low, more[0]), _mm256_add_epi16(high, more[1])];
                }
                sums = [sums[1], sums[2], sums[3], sums[0]];
            }
            let active: [i32; WIDTH / 4] =
                cast([activated(sums[0]), activated(sums[1]), activated(sums[2]), activated(sums[3])]);
            // From memory, four inputs reach every lane by a load alone.
            let active = std::hint::black_box(&active);

            let mut hidden: [__m256i; HIDDEN / 8] = cast(head.biases);
            for (&four, weights) in active.iter().zip(&head.interleaved) {
                let weights: [__m256i; HIDDEN / 8] = cast(*weights);
                for part in 0..HIDDEN / 8 {
                    let pairs = _mm256_maddubs_epi16(_mm256_set1_epi32(four), weights[part]);
                    hidden[part] = _mm256_add_epi32(hidden[part], _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
                }
            }
            let outputs: [__m256i; HIDDEN / 8] = cast(head.outputs);
            let mut total = zero;
            for part in 0..HIDDEN / 8 {
                let units = _mm256_srai_epi32(_mm256_max_epi32(hidden[part], zero), HIDDEN_SHIFT);
                total = _mm256_add_epi32(total, _mm256_mullo_epi32(units, outputs[part]));
            }
            cast::<_, [i32; 8]>(total).into_iter().fold(0, i32::wrapping_add)
        }
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn widened(bytes: __m256i) -> [__m256i; 2] {
    [_mm256_cvtepi8_epi16(_mm256_castsi256_si128(bytes)), _mm256_cvtepi8_epi16(_mm256_extracti128_si256(bytes, 1))]
}

/// A corner's sums, clipped and squared, as bytes in order.
#[inline]
#[target_feature(enable = "avx2")]
fn activated([low, high]: [__m256i; 2]) -> __m256i {
    let squared = |sums| {
        let sums = _mm256_min_epi16(_mm256_max_epi16(sums, _mm256_setzero_si256()), _mm256_set1_epi16(HIGHEST_SUM));
        _mm256_mulhrs_epi16(_mm256_slli_epi16(sums, 15 - SQUARE_SHIFT), sums)
    };
    _mm256_permute4x64_epi64(_mm256_packus_epi16(squared(low), squared(high)), 0b11_01_10_00)
}

/// `run | (through & stepped)`.
#[inline]
#[target_feature(enable = "avx2")]
fn grown(run: __m256i, through: __m256i, stepped: __m256i) -> __m256i {
    _mm256_or_si256(run, _mm256_and_si256(through, stepped))
}

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn union_of_lanes(lanes: __m256i) -> Bits {
    let halves = _mm_or_si128(_mm256_castsi256_si128(lanes), _mm256_extracti128_si256(lanes, 1));
    _mm_cvtsi128_si64(_mm_or_si128(halves, _mm_unpackhi_epi64(halves, halves))) as Bits
}
