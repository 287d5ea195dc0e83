//! The NEON `LineTables`: a view is made by byte shuffles. What follows from an outflank is looked up as in the
//! portable kernel, which takes no more instructions, and no round trip through the vector registers.

use std::arch::aarch64::*;
use std::sync::LazyLock;

use bytemuck::{Zeroable, cast};

use crate::reversi::kernel::portable::line_tables::Tables as Lookups;
use crate::reversi::kernel::view::{LineTables, RayMasks, View, all_slots};
use crate::reversi::square::{Bits, Square};

/// Builds a view from a bitboard: each entry tests the mask in `bits` against the row in `rows`. The entries are
/// indexed by a bit of the view's bytes, and then by the byte.
#[derive(Zeroable)]
#[repr(C, align(64))]
struct Selector {
    rows: [[u8; 4]; 8],
    bits: [[u8; 4]; 8],
}

#[derive(Zeroable)]
#[repr(C)]
pub(crate) struct Tables {
    of_board: Selector,
    lookups: Lookups,
}

pub(super) static LINE_TABLES: LazyLock<Box<[Tables; 64]>> = LazyLock::new(|| {
    let slots = all_slots();
    let mut line_tables: Box<[Tables; 64]> = bytemuck::zeroed_box();
    for (from, Tables { of_board, lookups }) in line_tables.iter_mut().enumerate() {
        lookups.fill(from, &slots);
        for slot in &slots[from] {
            of_board.rows[slot.bit % 8][slot.bit / 8] = slot.square.row();
            of_board.bits[slot.bit % 8][slot.bit / 8] = 1 << slot.square.column();
        }
    }
    line_tables
});

impl LineTables for Tables {
    #[inline(always)]
    fn ray_masks(&self) -> &RayMasks {
        self.lookups.ray_masks()
    }

    #[inline(always)]
    fn view(&self, discs: Bits) -> View {
        let [rows, bits]: [[uint8x16_t; 2]; 2] = cast([self.of_board.rows, self.of_board.bits]);
        // SAFETY: the target has NEON.
        unsafe {
            let found = |half: usize| vtstq_u8(vqtbl1q_u8(cast([discs; 2]), rows[half]), bits[half]);
            // Each 32-bit lane keeps 2 bits of every byte, so the sum of the lanes is the view.
            let both = vbslq_u8(vdupq_n_u8(0x0f), found(0), found(1));
            vaddvq_u32(cast(vandq_u8(both, cast([[0x11_u8; 4], [0x22; 4], [0x44; 4], [0x88; 4]]))))
        }
    }

    #[inline(always)]
    fn changed(&self, played: Square, outflank: View) -> View {
        self.lookups.changed(played, outflank)
    }

    #[inline(always)]
    fn count_flips(&self, outflank: View) -> i32 {
        self.lookups.count_flips(outflank)
    }
}
