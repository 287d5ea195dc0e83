//! The layout of the network's weights, as the kernels read them.

use bytemuck::{Pod, Zeroable};

/// The width of the feature transformer: each corner has an accumulator of this many channels.
pub(crate) const CHANNELS: usize = 64;
pub(crate) const HIDDEN: usize = 16;
/// The hidden unit whose raw sum is the uncertainty output: the expected error of the score.
pub(crate) const UNCERTAINTY_UNIT: usize = HIDDEN - 1;

/// A corner's rows are summed in 3 groups, each in saturating bytes, which takes 1 instruction per row. Mirroring the
/// board only swaps the first 2 groups, so saturation never breaks the symmetry.
pub(crate) const GROUPS: [std::ops::Range<usize>; 3] = [0..7, 7..14, 14..INPUTS];
pub(crate) const INPUTS: usize = 20;

/// The activation is a squared clipped ReLU: a sum is clipped to `0..=HIGHEST_SUM`, squared, and shifted right by
/// `SQUARE_SHIFT` with rounding. Squaring lets patterns interact, and cuts the error by 3%.
pub(super) const HIGHEST_SUM: i16 = 255;
pub(crate) const SQUARE_SHIFT: i32 = 8;
pub(crate) const HIDDEN_SHIFT: i32 = 8;

/// The weights that one feature adds to a corner's accumulator. They fill 1 cache line.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Row(pub(crate) [i8; CHANNELS]);

/// The weight rows of a position's active features.
pub(crate) trait Rows {
    fn row(&self, corner: usize, input: usize) -> &Row;

    /// A row that every corner adds.
    fn stage_row(&self) -> &Row;
}

/// Sums each of a corner's `GROUPS` with `add`, which adds 2 rows as vectors. It is a macro because the compiler
/// would not unroll the loop.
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

/// The dense layers for one game phase. Their input is the sum of the 4 corners' activations.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Head {
    /// The hidden weights, indexed by channel pair and then by unit, as the multiply-add instructions need them.
    pub(crate) pairs: [[[i16; 2]; HIDDEN]; CHANNELS / 2],
    pub(crate) biases: [i32; HIDDEN],
    pub(crate) outputs: [i32; HIDDEN],
}

/// The network's raw outputs, before scaling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Output {
    pub(crate) value: i32,
    pub(crate) uncertainty: i32,
}
