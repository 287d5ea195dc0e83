//! The network in 256-bit vectors.

use std::arch::x86_64::*;

use bytemuck::{cast, cast_ref};

use crate::cpu::Avx2;
use crate::reversi::kernel::layers::*;

type Bytes = [__m256i; CHANNELS / 32];

#[inline(always)]
pub(super) fn forward(_proof: Avx2, rows: &impl Rows, head: &Head) -> Output {
    // SAFETY: the token proves AVX2.
    unsafe {
        let zero = _mm256_setzero_si256();
        let stage: Bytes = cast(*rows.stage_row());
        let mut pooled = [[zero; 2]; CHANNELS / 32];
        for corner in 0..4 {
            let groups = group_sums!(rows, corner, saturating_add);
            for (part, pooled) in pooled.iter_mut().enumerate() {
                let (first, second) =
                    (widened_sum(groups[0][part], groups[1][part]), widened_sum(groups[2][part], stage[part]));
                for half in 0..2 {
                    pooled[half] = _mm256_add_epi16(pooled[half], squared(_mm256_add_epi16(first[half], second[half])));
                }
            }
        }
        // Keep `pooled` in memory, where a single load broadcasts a pair of channels.
        let pooled: &[[i32; 4]; CHANNELS / 8] = std::hint::black_box(cast_ref(&pooled));

        let mut hidden: [__m256i; HIDDEN / 8] = cast(head.biases);
        for (eight, weights) in head.pairs.as_chunks::<4>().0.iter().enumerate() {
            // Widening swapped channels 8..16 and 16..24 of every 32.
            for (&pair, weights) in pooled[eight & !3 | eight >> 1 & 1 | eight << 1 & 2].iter().zip(weights) {
                let weights: [__m256i; HIDDEN / 8] = cast(*weights);
                for part in 0..HIDDEN / 8 {
                    hidden[part] =
                        _mm256_add_epi32(hidden[part], _mm256_madd_epi16(_mm256_set1_epi32(pair), weights[part]));
                }
            }
        }
        let outputs: [__m256i; HIDDEN / 8] = cast(head.outputs);
        let mut total = zero;
        for part in 0..HIDDEN / 8 {
            let units = _mm256_srai_epi32(_mm256_max_epi32(hidden[part], zero), HIDDEN_SHIFT);
            total = _mm256_add_epi32(total, _mm256_mullo_epi32(units, outputs[part]));
        }
        let value = cast::<_, [i32; 8]>(total).into_iter().fold(0, i32::wrapping_add);
        Output { value, uncertainty: cast::<_, [i32; HIDDEN]>(hidden)[UNCERTAINTY_UNIT] }
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn saturating_add(a: Bytes, b: Bytes) -> Bytes {
    [_mm256_adds_epi8(a[0], b[0]), _mm256_adds_epi8(a[1], b[1])]
}

/// Adds bytes into 16-bit words. Returns the sums of the low 8 and of the high 8 bytes of each 128-bit lane.
#[inline]
#[target_feature(enable = "avx2")]
fn widened_sum(a: __m256i, b: __m256i) -> [__m256i; 2] {
    let ones = _mm256_set1_epi8(1);
    [_mm256_maddubs_epi16(ones, _mm256_unpacklo_epi8(a, b)), _mm256_maddubs_epi16(ones, _mm256_unpackhi_epi8(a, b))]
}

#[inline]
#[target_feature(enable = "avx2")]
fn squared(sums: __m256i) -> __m256i {
    let sums = _mm256_min_epi16(_mm256_max_epi16(sums, _mm256_setzero_si256()), _mm256_set1_epi16(HIGHEST_SUM));
    _mm256_mulhrs_epi16(_mm256_slli_epi16(sums, 15 - SQUARE_SHIFT), sums)
}
