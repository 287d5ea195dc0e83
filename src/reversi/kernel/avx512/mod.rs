//! The AVX-512 kernel.

mod children;

use std::arch::x86_64::*;

use super::Kernel;
use super::avx2::{Avx2, union_of_lanes};
use super::layers::*;
use super::rays::RAYS;
use super::replies::{Children, Tolls};
use crate::reversi::board::Board;
use crate::reversi::square::{Bits, Square};

/// Evidence that this CPU has AVX-512 as Ice Lake and Zen 4 know it; only `detect` can make one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx512(Avx2);

impl Avx512 {
    pub(super) fn detect() -> Option<Self> {
        let found = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512cd")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vbmi")
            && is_x86_feature_detected!("avx512vbmi2")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vnni")
            && is_x86_feature_detected!("avx512vpopcntdq");
        Avx2::detect().filter(|_| found).map(Self)
    }
}

impl Kernel for Avx512 {
    #[inline(always)]
    fn run<R>(self, body: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        #[target_feature(enable = "avx512f,avx512bw,avx512cd,avx512dq,avx512vl")]
        #[target_feature(enable = "avx512vbmi,avx512vbmi2,avx512vnni,avx512vpopcntdq")]
        fn shell<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
        // SAFETY: `self` exists, so `detect` found every feature that the shell enables.
        unsafe { shell(body) }
    }

    /// The compiler turns the AVX2 code's pairs of logic operations into single ternary ones.
    #[inline(always)]
    fn moves(self, board: Board) -> Bits {
        self.0.moves(board)
    }

    #[inline(always)]
    fn flips(self, board: Board, square: Square) -> Bits {
        let rays = &RAYS[square.index()];
        // SAFETY: `self` proves AVX-512 F, CD and VL.
        unsafe {
            let own = _mm256_set1_epi64x(board.own as i64);
            let opponent = _mm256_set1_epi64x(board.opponent as i64);
            let (up, down): (__m256i, __m256i) = (bytemuck::cast(rays.up), bytemuck::cast(rays.down));
            let all = _mm256_set1_epi64x(-1);

            let ends = _mm256_andnot_si256(opponent, up);
            let through_end = _mm256_and_si256(_mm256_xor_si256(ends, _mm256_add_epi64(ends, all)), up);
            let flips_up = _mm256_maskz_and_epi64(_mm256_test_epi64_mask(through_end, own), through_end, opponent);

            let above_end = _mm256_lzcnt_epi64(_mm256_andnot_si256(opponent, down));
            let end = _mm256_and_si256(_mm256_srlv_epi64(_mm256_set1_epi64x(i64::MIN), above_end), own);
            let past_end = _mm256_sub_epi64(_mm256_setzero_si256(), end);
            let flips_down = _mm256_and_si256(past_end, _mm256_and_si256(down, opponent));

            union_of_lanes(_mm256_or_si256(flips_up, flips_down))
        }
    }

    #[inline(always)]
    fn children(self, board: Board, moves: Bits, odd: Bits, tolls: &Tolls) -> Children {
        children::children(self, board, moves, odd, tolls)
    }

    #[inline(always)]
    fn forward<R: Rows>(self, rows: &R, head: &Head) -> i32 {
        use bytemuck::cast;
        // SAFETY: `self` proves AVX-512 F, BW and VNNI.
        unsafe {
            let zero = _mm512_setzero_si512();
            let mut sums = widened(cast(*rows.stage_row()));
            for rotation in 0..4 {
                let mut bytes = cast(*rows.row(rotation, 0));
                for input in 1..R::INPUTS {
                    bytes = _mm512_adds_epi8(bytes, cast(*rows.row(rotation, input)));
                }
                let words = widened(bytes);
                sums = [_mm512_add_epi16(sums[0], words[0]), _mm512_add_epi16(sums[1], words[1])];
                sums = [_mm512_alignr_epi64(sums[1], sums[0], 4), _mm512_alignr_epi64(sums[0], sums[1], 4)];
            }
            let bytes = _mm512_packs_epi16(
                _mm512_srai_epi16(sums[0], ROW_SHIFT as u32),
                _mm512_srai_epi16(sums[1], ROW_SHIFT as u32),
            );
            let in_order = _mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7);
            let active = _mm512_permutexvar_epi64(in_order, _mm512_max_epi8(bytes, zero));

            // Several partial sums, so that the multiplications need not wait for each other.
            let mut partial = [[zero; HIDDEN / 16]; 4];
            partial[0] = cast(head.biases);
            for (group, weights) in head.interleaved.iter().enumerate() {
                let four = _mm512_permutexvar_epi32(_mm512_set1_epi32(group as i32), active);
                let weights: [__m512i; HIDDEN / 16] = cast(*weights);
                for part in 0..HIDDEN / 16 {
                    partial[group % 4][part] = _mm512_dpbusd_epi32(partial[group % 4][part], four, weights[part]);
                }
            }
            let outputs: [__m512i; HIDDEN / 16] = cast(head.outputs);
            let mut total = zero;
            for part in 0..HIDDEN / 16 {
                let halves = [
                    _mm512_add_epi32(partial[0][part], partial[1][part]),
                    _mm512_add_epi32(partial[2][part], partial[3][part]),
                ];
                let units = _mm512_srai_epi32(
                    _mm512_max_epi32(_mm512_add_epi32(halves[0], halves[1]), zero),
                    HIDDEN_SHIFT as u32,
                );
                total = _mm512_add_epi32(total, _mm512_mullo_epi32(units, outputs[part]));
            }
            _mm512_reduce_add_epi32(total)
        }
    }
}

#[inline]
#[target_feature(enable = "avx512bw")]
fn widened(bytes: __m512i) -> [__m512i; 2] {
    [_mm512_cvtepi8_epi16(_mm512_castsi512_si256(bytes)), _mm512_cvtepi8_epi16(_mm512_extracti64x4_epi64(bytes, 1))]
}
