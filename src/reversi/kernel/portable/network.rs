//! The network in 128-bit vectors.

use bytemuck::{cast, cast_ref};
use wide::{i8x16, i16x8, i16x16, i32x4, u16x8};

use crate::reversi::kernel::layers::*;

type Bytes = [i8x16; CHANNELS / 16];
type Words = [i16x8; CHANNELS / 8];

#[inline(always)]
pub(super) fn forward(rows: &impl Rows, head: &Head) -> Output {
    let stage = add_widened([i16x8::ZERO; CHANNELS / 8], cast(*rows.stage_row()));
    let mut pooled = [u16x8::ZERO; CHANNELS / 8];
    for corner in 0..4 {
        let [first, second, third] = group_sums!(rows, corner, saturating_add);
        let sums = add_widened(add_widened(add_widened(stage, first), second), third);
        for (pooled, sums) in pooled.iter_mut().zip(sums) {
            let clipped: u16x8 = cast(sums.max(i16x8::ZERO).min(i16x8::splat(HIGHEST_SUM)));
            *pooled += (clipped * clipped + u16x8::splat(1 << (SQUARE_SHIFT - 1))) >> SQUARE_SHIFT;
        }
    }

    let mut hidden: [i32x4; HIDDEN / 4] = cast(head.biases);
    for (&pair, weights) in cast_ref::<_, [i32; CHANNELS / 2]>(&pooled).iter().zip(&head.pairs) {
        for (units, weights) in hidden.iter_mut().zip(cast::<_, [i16x8; HIDDEN / 4]>(*weights)) {
            *units += weights.dot(cast(i32x4::splat(pair)));
        }
    }
    let hidden: [i32; HIDDEN] = cast(hidden);
    let products =
        hidden.iter().zip(head.outputs).map(|(&unit, weight)| (unit.max(0) >> HIDDEN_SHIFT).wrapping_mul(weight));
    Output { value: products.fold(0, i32::wrapping_add), uncertainty: hidden[UNCERTAINTY_UNIT] }
}

#[inline(always)]
fn saturating_add(mut sums: Bytes, row: Bytes) -> Bytes {
    for (sums, more) in sums.iter_mut().zip(row) {
        *sums = sums.saturating_add(more);
    }
    sums
}

#[inline(always)]
fn add_widened(mut sums: Words, bytes: Bytes) -> Words {
    for ([low, high], bytes) in sums.as_chunks_mut().0.iter_mut().zip(bytes) {
        let widened: [i16x8; 2] = cast(i16x16::from_i8x16(bytes));
        (*low, *high) = (*low + widened[0], *high + widened[1]);
    }
    sums
}
