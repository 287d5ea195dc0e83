//! Counting what the very last move reverses. With one square empty, one bitboard describes the board.

use crate::reversi::kernel::lines::{DIAGONALS, columns, rows};
use crate::reversi::square::{Bits, Square};

/// By the empty square's place in a line and one side's discs there, what that side reverses.
/// Every other square counts as the other side's, whose own count is in the high byte.
static REVERSED: [[u16; 256]; 8] = {
    const fn reversed(discs: u8, place: usize) -> u16 {
        let (above, below) = (discs as u32 >> (place + 1), discs as u32 & ((1 << place) - 1));
        let upwards = if above == 0 { 0 } else { above.trailing_zeros() };
        let downwards = if below == 0 { 0 } else { place as u32 - 1 - below.ilog2() };
        (upwards + downwards) as u16
    }
    let mut table = [[0; 256]; 8];
    let mut index = 0;
    while index < 8 * 256 {
        let (place, own) = (index / 256, index as u8);
        table[place][own as usize] = reversed(own, place) | reversed(!own, place) << 8;
        index += 1;
    }
    table
};

/// How many discs the side with the discs `own` reverses on `square`, the only
/// empty one; and how many the other side does.
#[inline(always)]
pub(super) fn count_last_flips(own: Bits, square: Square) -> (i32, i32) {
    let (column, row) = (square.index() % 8, square.index() / 8);
    let both = REVERSED[column][usize::from((own >> (8 * row)) as u8)] + REVERSED[row][usize::from(rows(own, column))];
    let (mut gained, mut lost) = (both as u8, (both >> 8) as u8);
    // A short diagonal's missing squares belong to neither side, so each side has its own look-up.
    for (squares, crossed) in DIAGONALS[square.index()] {
        let line = columns(own & squares);
        gained += REVERSED[column][usize::from(line)] as u8;
        lost += REVERSED[column][usize::from(line ^ crossed)] as u8;
    }
    (gained.into(), lost.into())
}
