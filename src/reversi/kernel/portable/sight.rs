//! Views by table, a line at a time.

use std::sync::LazyLock;

use bytemuck::Zeroable;

use super::lines::{LINES, Line};
use crate::reversi::kernel::view::{Outline, Sight, Slot, View, all_slots};
use crate::reversi::square::{Bits, Square};

/// The brackets that one line can have: none, one, or two with a disc of the opponent's between them.
const LINE_BRACKETS: [u8; 17] =
    [0, 0x02, 0x04, 0x08, 0x10, 0x20, 0x40, 0x0a, 0x12, 0x22, 0x42, 0x14, 0x24, 0x44, 0x28, 0x48, 0x50];

/// Where the four numbers for each begin in a `ByBrackets`.
static CASES: [u8; 256] = {
    let (mut cases, mut case) = ([0; 256], 0);
    while case < LINE_BRACKETS.len() {
        cases[LINE_BRACKETS[case] as usize] = 4 * case as u8;
        case += 1;
    }
    cases
};

/// What the brackets of a move come to, line by line.
#[derive(Zeroable)]
struct ByBrackets([[u32; 4]; LINE_BRACKETS.len()]);

impl ByBrackets {
    /// Adds `value` wherever the brackets reverse `slot`.
    fn add(&mut self, slot: &Slot, value: u32) {
        for (by_axis, brackets) in self.0.iter_mut().zip(LINE_BRACKETS) {
            by_axis[slot.bit / 8] += if brackets & slot.beyond == 0 { 0 } else { value };
        }
    }

    #[inline(always)]
    fn sum(&self, brackets: View) -> u32 {
        let mut sum = 0;
        for (axis, line) in brackets.to_le_bytes().into_iter().enumerate() {
            // SAFETY: `CASES` leaves room for four.
            sum += unsafe { self.0.as_flattened().get_unchecked(usize::from(CASES[usize::from(line)]) + axis) };
        }
        sum
    }
}

#[derive(Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Tables {
    outline: Outline,
    through: [Line; 4],
    /// How many discs a move here reverses.
    flips: ByBrackets,
    /// For each axis: from the discs of its line, in the order of the board, its byte of a view.
    lines: [[u8; 256]; 4],
    /// For a move on each square, what it changes here.
    of_move: [ByBrackets; 64],
}

/// 1.2 MiB, of which a few empty squares use two or three cache lines for each pair.
pub(super) static SIGHTS: LazyLock<Box<[Tables; 64]>> = LazyLock::new(|| {
    let slots = all_slots();
    let mut sights: Box<[Tables; 64]> = bytemuck::zeroed_box();
    for (from, sight) in sights.iter_mut().enumerate() {
        sight.through = LINES[from];
        let mut bits = [0; 64];
        for slot in &slots[from] {
            sight.add(slot);
            bits[slot.square.index()] = 1 << slot.bit;
        }
        for (played, changed) in sight.of_move.iter_mut().enumerate() {
            // The filled square is counted once, with the first axis.
            changed.0.iter_mut().for_each(|by_axis| by_axis[0] = bits[played]);
            let seen = slots[played].iter().filter(|slot| bits[slot.square.index()] != 0);
            seen.for_each(|slot| changed.add(slot, bits[slot.square.index()]));
        }
    }
    sights
});

impl Tables {
    fn add(&mut self, slot: &Slot) {
        self.outline.add(slot);
        self.flips.add(slot, 1);
        let axis = slot.bit / 8;
        let on_board = self.through[axis].gather(slot.square.bit()) as u8;
        for (discs, byte) in (0..=u8::MAX).zip(&mut self.lines[axis]) {
            *byte |= u8::from(discs & on_board != 0) << (slot.bit % 8);
        }
    }
}

impl Sight for Tables {
    #[inline(always)]
    fn outline(&self) -> &Outline {
        &self.outline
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
    fn changed(&self, played: Square, brackets: View) -> View {
        self.of_move[played.index()].sum(brackets)
    }

    #[inline(always)]
    fn count_flips(&self, brackets: View) -> i32 {
        self.flips.sum(brackets) as i32
    }
}
