//! The lines through a square, each gathered into a byte so that it can index a table.

use super::rays::RAYS;
use crate::reversi::square::{Bits, COLUMN_A};

/// The two diagonals through each square, and the columns that each crosses.
pub(super) static DIAGONALS: [[(Bits, u8); 2]; 64] = {
    let mut diagonals = [[(0, 0); 2]; 64];
    let mut index = 0;
    while index < 128 {
        let (rays, axis) = (&RAYS[index / 2], 2 + index % 2);
        let squares = rays.up[axis] | rays.down[axis];
        diagonals[index / 2][index % 2] = (squares, columns(squares));
        index += 1;
    }
    diagonals
};

/// Gathers squares of different columns into one byte.
#[inline(always)]
pub(super) const fn columns(squares: Bits) -> u8 {
    (squares.wrapping_mul(COLUMN_A) >> 56) as u8
}

/// Gathers the squares in one column into one byte.
#[inline(always)]
pub(crate) const fn rows(squares: Bits, column: usize) -> u8 {
    ((squares >> column & COLUMN_A).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

/// Spreads a byte over a column again, but for its two ends, whose bits would carry.
#[inline(always)]
pub(crate) const fn inner_squares(rows: u8, column: usize) -> Bits {
    (((rows & 0x7e) as Bits).wrapping_mul(0x0002_0408_1020_4081) & COLUMN_A) << column
}
