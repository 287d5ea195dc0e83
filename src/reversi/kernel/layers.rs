//! The layout of the network's weights, as the kernels read them.

use bytemuck::{Pod, Zeroable};

/// Each corner of the board sums rows of this many channels.
pub(crate) const CHANNELS: usize = 64;
pub(crate) const HIDDEN: usize = 16;
/// The hidden unit that is read as it is, and tells how far the score may be out.
pub(crate) const DOUBT_UNIT: usize = HIDDEN - 1;

/// A corner's rows come in three groups. A group is added up in saturating bytes, which is one instruction a
/// row. Mirroring the board only exchanges the first two groups, so it never changes a sum.
pub(crate) const GROUPS: [std::ops::Range<usize>; 3] = [0..7, 7..14, 14..INPUTS];
pub(crate) const INPUTS: usize = 20;

/// A corner's sum is clipped to `0..=HIGHEST_SUM`, squared, and rounded by `SQUARE_SHIFT`.
/// Squaring lets two patterns count for more together than apart, and cuts the error by 3%.
pub(super) const HIGHEST_SUM: i16 = 255;
pub(crate) const SQUARE_SHIFT: i32 = 8;
pub(crate) const HIDDEN_SHIFT: i32 = 8;

/// What one input adds to a corner. One cache line.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Row(pub(crate) [i8; CHANNELS]);

/// The rows that a position selects.
pub(crate) trait Rows {
    fn row(&self, corner: usize, input: usize) -> &Row;

    /// A row that every corner adds.
    fn stage_row(&self) -> &Row;
}

/// The sum of each of a corner's `GROUPS`, by an `add` of two rows cast to vectors. The compiler would not unroll a loop.
macro_rules! group_sums {
    ($rows:ident, $corner:ident, $add:ident) => {
        group_sums!($rows, $corner, $add: [0 1 2 3 4 5 6] [7 8 9 10 11 12 13] [14 15 16 17 18 19])
    };
    ($rows:ident, $corner:ident, $add:ident: $([$first:literal $($input:literal)*])*) => {
        [$({
            let mut sum = bytemuck::cast(*$rows.row($corner, $first));
            $(sum = $add(sum, *bytemuck::cast_ref($rows.row($corner, $input)));)*
            sum
        }),*]
    };
}
pub(super) use group_sums;

/// The dense layers for one phase of the game. They read the sum of the four corners' squares.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Head {
    /// For each two channels, each hidden unit's two weights: the order of the multiply-and-add instructions.
    pub(crate) pairs: [[[i16; 2]; HIDDEN]; CHANNELS / 2],
    pub(crate) biases: [i32; HIDDEN],
    pub(crate) outputs: [i32; HIDDEN],
}

/// The network's answer, in its own units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Output {
    pub(crate) value: i32,
    pub(crate) doubt: i32,
}
