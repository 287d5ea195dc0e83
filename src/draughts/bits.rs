//! Bitboards of the dark squares.
//!
//! One ghost bit is left unused after every two rows. Each diagonal step is then one fixed shift, and a step off the
//! side lands on a ghost bit. In English draughts:
//!
//! ```text
//!    squares             bits
//!    1   2   3   4       0   1   2   3
//!  5   6   7   8       4   5   6   7   (8)
//!    9  10  11  12       9  10  11  12
//! 13  14  15  16      13  14  15  16  (17)
//! ```

/// A set of squares.
pub(crate) type Bits = u64;

/// The squares in rows `first..end` of a board `size` wide. Row 0 is Black's back row.
pub(super) const fn rows(size: u32, first: u32, end: u32) -> Bits {
    area(size, [first, end], [0, size])
}

/// The squares within two half-open ranges. Column 0 is on White's left.
pub(super) const fn area(size: u32, rows: [u32; 2], columns: [u32; 2]) -> Bits {
    let (mut bits, mut cell) = (0, 0);
    while cell < size * size {
        let (row, column) = (cell / size, cell % size);
        if (row + column) % 2 == 1 && rows[0] <= row && row < rows[1] && columns[0] <= column && column < columns[1] {
            bits |= 1 << (cell / 2 + row / 2);
        }
        cell += 1;
    }
    bits
}

/// The diagonal from corner to corner.
pub(super) const fn long_diagonal(size: u32) -> Bits {
    let (mut bits, mut row) = (0, 0);
    while row < size {
        bits |= area(size, [row, row + 1], [size - 1 - row, size - row]);
        row += 1;
    }
    bits
}
