//! The eight rays that leave each square.

use crate::reversi::square::Bits;

/// A square's 8 rays, in 1 cache line. Both arrays list the row, the column and the 2 diagonals, in the order of the
/// shifts 1, 8, 9 and 7.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Rays {
    /// Towards higher bits.
    pub(super) up: [Bits; 4],
    /// Towards lower bits.
    pub(super) down: [Bits; 4],
}

pub(super) static RAYS: [Rays; 64] = {
    const STEPS: [(i32, i32); 4] = [(1, 0), (0, 1), (1, 1), (-1, 1)];
    let mut rays = [Rays { up: [0; 4], down: [0; 4] }; 64];
    let mut index = 0;
    while index < 64 * 4 {
        let (square, axis) = (index / 4, index % 4);
        let (across, down) = STEPS[axis];
        rays[square].up[axis] = ray(square as i32, across, down);
        rays[square].down[axis] = ray(square as i32, -across, -down);
        index += 1;
    }
    rays
};

const fn ray(square: i32, across: i32, down: i32) -> Bits {
    let (mut column, mut row) = (square % 8 + across, square / 8 + down);
    let mut squares = 0;
    while 0 <= column && column < 8 && 0 <= row && row < 8 {
        squares |= 1 << (row * 8 + column);
        column += across;
        row += down;
    }
    squares
}
