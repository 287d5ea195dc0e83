//! The lines through a square, each gathered into a byte so that it can index a table.

use bytemuck::Zeroable;

use crate::reversi::kernel::rays::RAYS;
use crate::reversi::square::{Bits, COLUMN_A};

pub(super) const COLUMN_AXIS: usize = 1;

#[derive(Clone, Copy, Zeroable)]
pub(super) struct Line {
    pub(super) squares: Bits,
    /// The multiplier that gathers the squares into the top byte: by row for a column, and by column for other lines.
    gatherer: Bits,
}

impl Line {
    #[inline(always)]
    pub(super) fn gather(&self, discs: Bits) -> usize {
        ((discs & self.squares).wrapping_mul(self.gatherer) >> 56) as usize
    }
}

/// The 4 lines through each square, in the axis order of `RAYS`, without the square itself.
pub(super) static LINES: [[Line; 4]; 64] = {
    let mut lines = [[Line { squares: 0, gatherer: COLUMN_A }; 4]; 64];
    let mut index = 0;
    while index < 64 * 4 {
        let (square, axis) = (index / 4, index % 4);
        lines[square][axis].squares = RAYS[square].up[axis] | RAYS[square].down[axis];
        if axis == COLUMN_AXIS {
            lines[square][axis].gatherer = 0x0102_0408_1020_4080 >> (square % 8);
        }
        index += 1;
    }
    lines
};
