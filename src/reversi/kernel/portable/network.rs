//! The network in 128-bit vectors.

use bytemuck::{cast, cast_ref};
use wide::{i8x16, i16x8, i32x4, u16x8};

use crate::reversi::kernel::layers::*;

type Bytes = [i8x16; WIDTH / 16];

#[inline(always)]
pub(super) fn forward<R: Rows>(rows: &R, head: &Head) -> i32 {
    let mut sums = [[i16x8::ZERO; 2]; WIDTH / 16];
    add_turned(&mut sums, cast_ref(rows.stage_row()), 0);
    for rotation in 0..4 {
        let mut bytes: Bytes = cast(*rows.row(rotation, 0));
        for input in 1..R::INPUTS {
            for (bytes, more) in bytes.iter_mut().zip(cast_ref::<_, Bytes>(rows.row(rotation, input))) {
                *bytes = bytes.saturating_add(*more);
            }
        }
        add_turned(&mut sums, &bytes, rotation);
    }

    let mut hidden = [i32x4::ZERO; HIDDEN];
    for (sums, weights) in sums.as_flattened().iter().zip(&head.by_eights) {
        let clipped: u16x8 = cast(sums.max(i16x8::ZERO).min(i16x8::splat(HIGHEST_SUM)));
        let active: i16x8 = cast((clipped * clipped + u16x8::splat(1 << (SQUARE_SHIFT - 1))) >> SQUARE_SHIFT);
        for (unit, weights) in hidden.iter_mut().zip(weights) {
            *unit += active.dot(cast(*weights));
        }
    }
    let mut output = 0i32;
    for ((products, bias), weight) in hidden.iter().zip(head.biases).zip(head.outputs) {
        let active = products.reduce_add().wrapping_add(bias).max(0) >> HIDDEN_SHIFT;
        output = output.wrapping_add(active.wrapping_mul(weight));
    }
    output
}

/// Adds `bytes` to the sums of the corners, beginning at the corner of `rotation`.
#[inline(always)]
fn add_turned(sums: &mut [[i16x8; 2]; WIDTH / 16], bytes: &Bytes, rotation: usize) {
    for (part, bytes) in bytes.iter().enumerate() {
        let [low, high] = &mut sums[(part + rotation * CHANNELS / 16) % (WIDTH / 16)];
        let widened: [i16x8; 2] = cast(wide::i16x16::from_i8x16(*bytes));
        (*low, *high) = (*low + widened[0], *high + widened[1]);
    }
}
