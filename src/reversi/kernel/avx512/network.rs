//! The network in 512-bit vectors, each of which holds a row.

use std::arch::x86_64::*;

use bytemuck::{cast, cast_ref};

use crate::cpu::Avx512;
use crate::reversi::kernel::layers::*;

#[inline(always)]
pub(super) fn forward(_proof: Avx512, rows: &impl Rows, head: &Head) -> Output {
    // SAFETY: the token proves AVX-512 F, BW and VNNI.
    unsafe {
        let zero = _mm512_setzero_si512();
        let stage: __m512i = cast(*rows.stage_row());
        let mut pooled = [zero; 2];
        for corner in 0..4 {
            let groups = group_sums!(rows, corner, _mm512_adds_epi8);
            let (first, second) = (widened_sum(groups[0], groups[1]), widened_sum(groups[2], stage));
            for half in 0..2 {
                pooled[half] = _mm512_add_epi16(pooled[half], squared(_mm512_add_epi16(first[half], second[half])));
            }
        }
        // Keep `pooled` in memory, where a single load broadcasts a pair of channels.
        let pooled: &[[[i32; 4]; 4]; 2] = std::hint::black_box(cast_ref(&pooled));

        // Several partial sums, so that the multiplications need not wait for each other.
        let mut partial = [zero; 8];
        partial[0] = cast(head.biases);
        for (sixteen, pairs) in head.pairs.as_chunks::<8>().0.iter().enumerate() {
            for pair in 0..8 {
                let inputs = _mm512_set1_epi32(pooled[pair / 4][sixteen][pair % 4]);
                partial[pair] = _mm512_dpwssd_epi32(partial[pair], inputs, cast(pairs[pair]));
            }
        }
        for width in [4, 2, 1] {
            for part in 0..width {
                partial[part] = _mm512_add_epi32(partial[part], partial[part + width]);
            }
        }
        let units = _mm512_srai_epi32(_mm512_max_epi32(partial[0], zero), HIDDEN_SHIFT as u32);
        let value = _mm512_reduce_add_epi32(_mm512_mullo_epi32(units, cast(head.outputs)));
        Output { value, uncertainty: cast::<_, [i32; HIDDEN]>(partial[0])[UNCERTAINTY_UNIT] }
    }
}

/// Adds bytes into 16-bit words. Returns the sums of the low 8 and of the high 8 bytes of each 128-bit lane.
#[inline]
#[target_feature(enable = "avx512bw")]
fn widened_sum(a: __m512i, b: __m512i) -> [__m512i; 2] {
    let ones = _mm512_set1_epi8(1);
    [_mm512_maddubs_epi16(ones, _mm512_unpacklo_epi8(a, b)), _mm512_maddubs_epi16(ones, _mm512_unpackhi_epi8(a, b))]
}

#[inline]
#[target_feature(enable = "avx512bw")]
fn squared(sums: __m512i) -> __m512i {
    let sums = _mm512_min_epi16(_mm512_max_epi16(sums, _mm512_setzero_si512()), _mm512_set1_epi16(HIGHEST_SUM));
    _mm512_mulhrs_epi16(_mm512_slli_epi16(sums, 15 - SQUARE_SHIFT as u32), sums)
}
