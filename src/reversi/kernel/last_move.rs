//! Counting what the very last move reverses. With one square empty, one bitboard describes the board.

use super::rays::RAYS;
use crate::reversi::square::{Bits, COLUMN_A, Square};

/// By the empty square's place in a line and the mover's discs there. Every other square counts as the opponent's.
static REVERSED: [[u8; 256]; 8] = {
    let mut table = [[0; 256]; 8];
    let mut index = 0;
    while index < 8 * 256 {
        let (place, own) = (index / 256, index as u32 % 256);
        let (above, below) = (own >> (place + 1), own & ((1 << place) - 1));
        let upwards = if above == 0 { 0 } else { above.trailing_zeros() };
        let downwards = if below == 0 { 0 } else { place as u32 - 1 - below.ilog2() };
        table[place][own as usize] = (upwards + downwards) as u8;
        index += 1;
    }
    table
};

static DIAGONALS: [[Bits; 2]; 64] = {
    let mut diagonals = [[0; 2]; 64];
    let mut square = 0;
    while square < 64 {
        let rays = &RAYS[square];
        diagonals[square] = [rays.up[2] | rays.down[2], rays.up[3] | rays.down[3]];
        square += 1;
    }
    diagonals
};

/// How many discs the side with the discs `own` reverses on `square`, the only empty one.
#[inline(always)]
pub(crate) fn count_last_flips(own: Bits, square: Square) -> u32 {
    let (column, row) = (square.index() % 8, square.index() / 8);
    let [falling, rising] = DIAGONALS[square.index()];
    // Multiplying gathers a diagonal, or a column, into the top byte.
    let lines = [
        (column, own >> (8 * row) & 0xff),
        (column, (own & falling).wrapping_mul(COLUMN_A) >> 56),
        (column, (own & rising).wrapping_mul(COLUMN_A) >> 56),
        (row, (own >> column & COLUMN_A).wrapping_mul(0x0102_0408_1020_4080) >> 56),
    ];
    let mut count = 0;
    for (place, line) in lines {
        count += u32::from(REVERSED[place][line as usize]);
    }
    count
}
