//! The weights file.
//!
//! Format 2 is `MAGIC`, then the format number, the variant's PDN `GameType` and a CRC-32 of the rest (32 bits each,
//! little-endian), then ProbCut's margins, the heads, the wide rows and the pattern rows, in their in-memory layout.
//! Format 1 ends after the first set of patterns.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::marker::PhantomData;
use std::path::Path;

use bytemuck::{Pod, Zeroable};

use super::inputs::{Layout, STAGES};
use crate::draughts::margins::Margin;
use crate::draughts::variant::Variant;

/// The file signature. Reversi's weights files begin with the same words.
const MAGIC: &[u8; 32] = b"reverses weights for draughts\0\0\0";
const FORMAT: u32 = 2;
const GAME_AT: usize = MAGIC.len() + 4;
const CHECKSUM_AT: usize = GAME_AT + 4;
const MARGINS_AT: usize = CHECKSUM_AT + 4;
const HEADS_AT: usize = MARGINS_AT + STAGES * size_of::<Margin>();
const ROWS_AT: usize = HEADS_AT + STAGES * size_of::<OutputHead>();

/// The accumulator's width, and the number of channels in a wide row.
pub(crate) const WIDTH: usize = 64;
/// The channels in a pattern's row. Each set of patterns, in each view, adds to channels of its own.
pub(crate) const PATTERN_WIDTH: usize = 8;
pub(crate) const HIDDEN: usize = 16;
/// The quantisation scale of the feature rows: 128 stands for 1.0.
pub(crate) const ROW_SCALE: i32 = 128;
/// The quantisation scale of a head's weights: 2048 stands for 1.0.
pub(crate) const HEAD_SCALE: i32 = 2048;

/// The head for one stage: the layers from the accumulator to the score.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct OutputHead {
    /// A linear skip connection from the accumulator to the output.
    pub(crate) direct: [i16; WIDTH],
    /// The hidden layer's weights, applied to the accumulator after a ReLU.
    pub(crate) hidden: [[i16; WIDTH]; HIDDEN],
    pub(crate) biases: [i32; HIDDEN],
    pub(crate) outputs: [i32; HIDDEN],
}

/// The bytes of a weights file.
#[derive(Clone)]
pub(crate) struct Weights<V>(Cow<'static, [u8]>, PhantomData<V>);

impl<V: Variant> Weights<V> {
    const PATTERNS_AT: usize = ROWS_AT + V::ROWS * WIDTH;
    const BYTES: usize = Self::PATTERNS_AT + V::PATTERNS * PATTERN_WIDTH;

    pub(crate) fn new(heads: &[OutputHead; STAGES], rows: &[[i8; WIDTH]], patterns: &[[i8; PATTERN_WIDTH]]) -> Self {
        let margins = bytemuck::bytes_of(&[Margin::CAUTIOUS; STAGES]);
        Self::of(&[margins, bytemuck::bytes_of(heads), bytemuck::cast_slice(rows), bytemuck::cast_slice(patterns)])
    }

    pub(crate) fn with_margins(&self, margins: &[Margin; STAGES]) -> Self {
        Self::of(&[bytemuck::bytes_of(margins), &self.0[HEADS_AT..]])
    }

    fn of(parts: &[&[u8]]) -> Self {
        let body = parts.concat();
        let numbers = [FORMAT, V::GAME_TYPE, crc32fast::hash(&body)].map(u32::to_le_bytes);
        Self([MAGIC, numbers.as_flattened(), &body].concat().into(), PhantomData)
    }

    /// The embedded weights. A test validates them, so start-up doesn't have to.
    pub(crate) fn built_in() -> Self {
        let bytes: &[u8] = match V::INTERNATIONAL {
            true => include_bytes!("../../../weights/polish.bin"),
            false => include_bytes!("../../../weights/english.bin"),
        };
        Self(bytes.into(), PhantomData)
    }

    pub(crate) fn read(path: &Path) -> Result<Self, String> {
        let mut bytes = Vec::new();
        let read = File::open(path).and_then(|file| file.take(Self::BYTES as u64 + 1).read_to_end(&mut bytes));
        read.map_err(|cause| {
            format!("can't read {}: {cause}; give learned, classic or a weights file", path.display())
        })?;
        Self::decode(&bytes).map_err(|fault| format!("{} {fault}", path.display()))
    }

    /// The patterns that an older format lacks get weights of 0, which leaves every score as it was.
    pub(super) fn decode(bytes: &[u8]) -> Result<Self, String> {
        let number = |at: usize| bytes.get(at..)?.first_chunk().copied().map(u32::from_le_bytes);
        let format = number(MAGIC.len()).unwrap_or(FORMAT);
        if bytes.starts_with(MAGIC) && !(1..=FORMAT).contains(&format) {
            return Err(format!("has format {format}, and this release reads formats 1 and {FORMAT}; update reverses"));
        }
        if !bytes.starts_with(MAGIC) || number(GAME_AT).is_some_and(|game| game != V::GAME_TYPE) {
            return Err(format!("holds no weights for {}; `reverses train --game {}` makes them", V::TITLE, V::NAME));
        }
        let lacking = if format == 1 { (V::PATTERNS - V::PATTERNS_IN_A_SET) * PATTERN_WIDTH } else { 0 };
        if bytes.len() + lacking != Self::BYTES || number(CHECKSUM_AT) != Some(crc32fast::hash(&bytes[MARGINS_AT..])) {
            return Err("is damaged; copy it again, or fit the weights anew".into());
        }
        Ok(Self::of(&[&bytes[MARGINS_AT..], &vec![0; lacking]]))
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.0
    }

    pub(crate) fn margins(&self) -> [Margin; STAGES] {
        bytemuck::pod_read_unaligned(&self.0[MARGINS_AT..HEADS_AT])
    }

    pub(crate) fn heads(&self) -> [OutputHead; STAGES] {
        bytemuck::pod_read_unaligned(&self.0[HEADS_AT..ROWS_AT])
    }

    pub(crate) fn rows(&self) -> &[[i8; WIDTH]] {
        bytemuck::cast_slice(&self.0[ROWS_AT..Self::PATTERNS_AT])
    }

    #[inline(always)]
    pub(crate) fn patterns(&self) -> &[[i8; PATTERN_WIDTH]] {
        bytemuck::cast_slice(&self.0[Self::PATTERNS_AT..Self::BYTES])
    }
}
