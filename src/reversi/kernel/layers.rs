//! The layout of the network's weights, as the kernels read them.

use bytemuck::{Pod, Zeroable};

/// Channels for each corner of the board.
pub(crate) const CHANNELS: usize = 32;
pub(crate) const WIDTH: usize = 4 * CHANNELS;
pub(crate) const HIDDEN: usize = 16;

/// A sum of rows is clipped to `0..=HIGHEST_SUM`, squared, and rounded to 0..=127 by `SQUARE_SHIFT`.
/// Squaring lets two patterns count for more together than apart, and cuts the error by 3%.
pub(super) const HIGHEST_SUM: i16 = 255;
pub(super) const SQUARE_SHIFT: i32 = 9;
pub(crate) const HIDDEN_SHIFT: i32 = 5;

/// What one input adds at each corner, clockwise from the corner of its own rotation. Two cache lines.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(128))]
pub(crate) struct Row(pub(crate) [[i8; CHANNELS]; 4]);

/// The rows that a position selects.
pub(crate) trait Rows {
    const INPUTS: usize;

    fn row(&self, rotation: usize, input: usize) -> &Row;

    /// A row that is added once, unrotated.
    fn stage_row(&self) -> &Row;
}

/// The dense layers for one phase of the game.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(crate) struct Head {
    /// For each four inputs, each hidden unit's four weights: the order of the byte-multiply instructions.
    #[cfg(target_arch = "x86_64")]
    pub(super) interleaved: [[[i8; 4]; HIDDEN]; WIDTH / 4],
    pub(super) biases: [i32; HIDDEN],
    pub(super) outputs: [i32; HIDDEN],
    /// The same weights for each eight inputs, widened for the portable kernel.
    pub(super) by_eights: [[[i16; 8]; HIDDEN]; WIDTH / 8],
}

impl Head {
    pub(crate) fn new(weights: &[[i8; WIDTH]; HIDDEN], biases: [i32; HIDDEN], outputs: [i32; HIDDEN]) -> Self {
        Self {
            #[cfg(target_arch = "x86_64")]
            interleaved: std::array::from_fn(|group| weights.map(|unit| unit.as_chunks().0[group])),
            biases,
            outputs,
            by_eights: std::array::from_fn(|group| weights.map(|unit| unit.as_chunks().0[group].map(i16::from))),
        }
    }
}
