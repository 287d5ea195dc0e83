//! The network in NEON, which widens as it adds or multiplies, and clips as it narrows.

use std::arch::aarch64::*;
use std::arch::asm;

use bytemuck::cast;

use crate::reversi::kernel::layers::*;

type Bytes = [int8x16_t; CHANNELS / 16];

const _: () = assert!(HIGHEST_SUM == u8::MAX as i16, "narrowing to a byte does the clipping");

#[inline(always)]
pub(super) fn forward(rows: &impl Rows, head: &Head) -> Output {
    let rows = OpaqueRows(rows);
    // SAFETY: the target has NEON.
    unsafe {
        let mut pooled = [[vdupq_n_u16(0); 2]; CHANNELS / 16];
        let stage: Bytes = cast(*rows.stage_row());
        for corner in 0..4 {
            let [first, second, third] = group_sums!(rows, corner, saturating_add);
            for (part, [low, high]) in pooled.iter_mut().enumerate() {
                let (a, b) = (widened_sum(first[part], second[part]), widened_sum(third[part], stage[part]));
                *low = add_squared(*low, vaddq_s16(a[0], b[0]));
                *high = add_squared(*high, vaddq_s16(a[1], b[1]));
            }
        }

        // A unit has 2 lanes, one for each channel of a pair, until the end.
        let mut halves = [[vdupq_n_s32(0); 2]; HIDDEN / 4];
        for (&eight, weights) in pooled.as_flattened().iter().zip(head.pairs.as_chunks::<4>().0) {
            add_products::<0>(&mut halves, eight, weights);
            add_products::<1>(&mut halves, eight, weights);
            add_products::<2>(&mut halves, eight, weights);
            add_products::<3>(&mut halves, eight, weights);
        }
        let mut hidden: [int32x4_t; HIDDEN / 4] = cast(head.biases);
        let outputs: [int32x4_t; HIDDEN / 4] = cast(head.outputs);
        let mut total = vdupq_n_s32(0);
        for (part, [low, high]) in halves.into_iter().enumerate() {
            hidden[part] = vaddq_s32(hidden[part], vpaddq_s32(low, high));
            let units = vshrq_n_s32::<HIDDEN_SHIFT>(vmaxq_s32(hidden[part], vdupq_n_s32(0)));
            total = vmlaq_s32(total, units, outputs[part]);
        }
        Output { value: vaddvq_s32(total), uncertainty: cast::<_, [i32; HIDDEN]>(hidden)[UNCERTAINTY_UNIT] }
    }
}

/// Rows whose addresses the compiler can't take apart. It would add a table's offset to the address of each of a row's
/// 4 vectors, which takes 3 instructions every time.
struct OpaqueRows<'a, R>(&'a R);

impl<R: Rows> Rows for OpaqueRows<'_, R> {
    #[inline(always)]
    #[expect(clippy::pointers_in_nomem_asm_block, reason = "nothing is read")]
    fn row(&self, corner: usize, input: usize) -> &Row {
        let mut row: *const Row = self.0.row(corner, input);
        // SAFETY: the assembly is empty, so the pointer is still the reference.
        unsafe {
            asm!("/* {} */", inout(reg) row, options(pure, nomem, nostack, preserves_flags));
            &*row
        }
    }

    #[inline(always)]
    fn stage_row(&self) -> &Row {
        self.0.stage_row()
    }
}

/// Adds what one pair among 8 channels gives to each hidden unit.
#[inline(always)]
fn add_products<const PAIR: i32>(
    halves: &mut [[int32x4_t; 2]; HIDDEN / 4],
    channels: uint16x8_t,
    weights: &[[[i16; 2]; HIDDEN]; 4],
) {
    // SAFETY: the target has NEON, and the assembly is empty.
    unsafe {
        let mut pair: int16x8_t = cast(vdupq_laneq_u32::<PAIR>(cast(channels)));
        // Knowing the halves of `pair` to be equal, the compiler would use only the low one, and move the weights down.
        asm!("/* {:v} */", inout(vreg) pair, options(pure, nomem, nostack, preserves_flags));
        for ([low, high], weights) in halves.iter_mut().zip(cast::<_, [int16x8_t; HIDDEN / 4]>(weights[PAIR as usize]))
        {
            *low = vmlal_s16(*low, vget_low_s16(weights), vget_low_s16(pair));
            *high = vmlal_high_s16(*high, weights, pair);
        }
    }
}

#[inline]
#[target_feature(enable = "neon")]
fn saturating_add(a: Bytes, b: Bytes) -> Bytes {
    [vqaddq_s8(a[0], b[0]), vqaddq_s8(a[1], b[1]), vqaddq_s8(a[2], b[2]), vqaddq_s8(a[3], b[3])]
}

/// Adds bytes into 16-bit words. Returns the sums of the low 8 and of the high 8 bytes.
#[inline]
#[target_feature(enable = "neon")]
fn widened_sum(a: int8x16_t, b: int8x16_t) -> [int16x8_t; 2] {
    [vaddl_s8(vget_low_s8(a), vget_low_s8(b)), vaddl_high_s8(a, b)]
}

/// Adds the activations of `sums` to `pooled`.
#[inline]
#[target_feature(enable = "neon")]
fn add_squared(pooled: uint16x8_t, sums: int16x8_t) -> uint16x8_t {
    let clipped = vqmovun_s16(sums);
    vrsraq_n_u16::<SQUARE_SHIFT>(pooled, vmull_u8(clipped, clipped))
}
