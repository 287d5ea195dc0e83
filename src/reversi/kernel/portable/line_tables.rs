//! The portable `LineTables`: views by table lookup, one line at a time.

use std::sync::LazyLock;

use bytemuck::Zeroable;

use super::lines::{LINES, Line};
use crate::reversi::kernel::view::{LineTables, RayMasks, Slot, View, all_slots};
use crate::reversi::square::{Bits, Square};

/// Every outflank that one line can have: no disc, 1 disc, or 2 with an opponent disc between their bits.
const LINE_OUTFLANKS: [u8; 17] =
    [0, 0x02, 0x04, 0x08, 0x10, 0x20, 0x40, 0x0a, 0x12, 0x22, 0x42, 0x14, 0x24, 0x44, 0x28, 0x48, 0x50];

/// For each outflank byte, the offset of its 4 values in a `ByOutflank`.
static CASES: [u8; 256] = {
    let (mut cases, mut case) = ([0; 256], 0);
    while case < LINE_OUTFLANKS.len() {
        cases[LINE_OUTFLANKS[case] as usize] = 4 * case as u8;
        case += 1;
    }
    cases
};

/// A value for each outflank byte and axis. A move's result is the sum over the 4 axes.
#[derive(Zeroable)]
struct ByOutflank([[u32; 4]; LINE_OUTFLANKS.len()]);

impl ByOutflank {
    /// Adds `value` to every outflank that flips `slot`.
    fn add(&mut self, slot: &Slot, value: u32) {
        for (by_axis, outflank) in self.0.iter_mut().zip(LINE_OUTFLANKS) {
            by_axis[slot.bit / 8] += if outflank & slot.beyond == 0 { 0 } else { value };
        }
    }

    #[inline(always)]
    fn sum(&self, outflank: View) -> u32 {
        let mut sum = 0;
        for (axis, line) in outflank.to_le_bytes().into_iter().enumerate() {
            // SAFETY: `axis` is below 4, and every offset in `CASES` is followed by 4 values.
            sum += unsafe { self.0.as_flattened().get_unchecked(usize::from(CASES[usize::from(line)]) + axis) };
        }
        sum
    }
}

#[derive(Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Tables {
    ray_masks: RayMasks,
    through: [Line; 4],
    /// How many discs a move on this square flips.
    flips: ByOutflank,
    /// For each axis, maps the line's discs in board order to its byte of the view.
    lines: [[u8; 256]; 4],
    /// For a move on each square, the bits that it changes in this view.
    of_move: [ByOutflank; 64],
}

/// 1.2 MiB in all, but a search touches only 2 or 3 cache lines for each pair of empties.
pub(super) static LINE_TABLES: LazyLock<Box<[Tables; 64]>> = LazyLock::new(|| {
    let slots = all_slots();
    let mut line_tables: Box<[Tables; 64]> = bytemuck::zeroed_box();
    line_tables.iter_mut().enumerate().for_each(|(from, tables)| tables.fill(from, &slots));
    line_tables
});

impl Tables {
    /// Makes zeroed tables those of the square `from`.
    pub(in crate::reversi::kernel) fn fill(&mut self, from: usize, slots: &[Vec<Slot>; 64]) {
        self.through = LINES[from];
        let mut bits = [0; 64];
        for slot in &slots[from] {
            self.add(slot);
            bits[slot.square.index()] = 1 << slot.bit;
        }
        for (played, changed) in self.of_move.iter_mut().enumerate() {
            // The filled square is counted once, with the first axis.
            changed.0.iter_mut().for_each(|by_axis| by_axis[0] = bits[played]);
            let seen = slots[played].iter().filter(|slot| bits[slot.square.index()] != 0);
            seen.for_each(|slot| changed.add(slot, bits[slot.square.index()]));
        }
    }

    fn add(&mut self, slot: &Slot) {
        self.ray_masks.add(slot);
        self.flips.add(slot, 1);
        let axis = slot.bit / 8;
        let on_board = self.through[axis].gather(slot.square.bit()) as u8;
        for (discs, byte) in (0..=u8::MAX).zip(&mut self.lines[axis]) {
            *byte |= u8::from(discs & on_board != 0) << (slot.bit % 8);
        }
    }
}

impl LineTables for Tables {
    #[inline(always)]
    fn ray_masks(&self) -> &RayMasks {
        &self.ray_masks
    }

    #[inline(always)]
    fn view(&self, discs: Bits) -> View {
        let mut view = 0;
        for (axis, line) in self.through.iter().enumerate() {
            view |= View::from(self.lines[axis][line.gather(discs)]) << (8 * axis);
        }
        view
    }

    #[inline(always)]
    fn changed(&self, played: Square, outflank: View) -> View {
        self.of_move[played.index()].sum(outflank)
    }

    #[inline(always)]
    fn count_flips(&self, outflank: View) -> i32 {
        self.flips.sum(outflank) as i32
    }
}
