//! The weights file.
//!
//! It is `MAGIC`, the format number and a CRC-32 of the rest (both 32 bits, little-endian), then the error model, the
//! heads, and the packed rows. A row that mirrors an earlier one is left out. Format 1 has the heads and rows of
//! `first_network`, and only the `plain` half of the error model.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use bytemuck::Zeroable;

use super::errors::ErrorModel;
use super::packing;
use crate::reversi::kernel::layers::{Head, Row};

const MAGIC: &[u8; 16] = b"reverses weights";
const FORMAT: u32 = 2;
/// The size limit for reading, several times that of any real file.
const MOST_BYTES: u64 = 32 << 20;

/// Each phase of the game has a head of its own.
pub(crate) const PHASES: usize = 16;

#[inline(always)]
pub(crate) fn phase(empties: u32) -> usize {
    (empties as usize / 4).min(PHASES - 1)
}

const _: () = assert!(cfg!(target_endian = "little"), "weights are read as they lie in memory");

/// The bytes of a weights file.
pub(crate) struct Weights(Cow<'static, [u8]>);

const CHECKSUM_AT: usize = MAGIC.len() + 4;
const ERRORS_AT: usize = CHECKSUM_AT + 4;
const HEADS_AT: usize = ERRORS_AT + size_of::<ErrorModel>();
const ROWS_AT: usize = HEADS_AT + PHASES * size_of::<Head>();

/// The network in a weights file.
pub(crate) enum Layers<'a> {
    Current { heads: Vec<Head>, rows: PackedRows<'a> },
    First(&'a [u8]),
}

pub(crate) struct PackedRows<'a>(&'a [u8]);

impl Iterator for PackedRows<'_> {
    type Item = Row;

    fn next(&mut self) -> Option<Row> {
        packing::unpack_row(&mut self.0)
    }
}

impl Weights {
    /// Encodes a network, with an error model of zeros until it is calibrated.
    pub(crate) fn new(heads: &[Head; PHASES], rows: impl Iterator<Item = Row>) -> Self {
        let mut bytes =
            [&MAGIC[..], &FORMAT.to_le_bytes(), &[0; HEADS_AT - CHECKSUM_AT], bytemuck::bytes_of(heads)].concat();
        rows.for_each(|row| packing::pack(&row, &mut bytes));
        let mut weights = Self(bytes.into());
        weights.set_errors(ErrorModel::zeroed());
        weights
    }

    fn is_first_format(&self) -> bool {
        self.0[MAGIC.len()] == 1
    }

    fn error_bytes(&self) -> usize {
        size_of::<ErrorModel>() / if self.is_first_format() { 2 } else { 1 }
    }

    pub(crate) fn errors(&self) -> ErrorModel {
        let (mut errors, length) = (ErrorModel::zeroed(), self.error_bytes());
        bytemuck::bytes_of_mut(&mut errors)[..length].copy_from_slice(&self.0[ERRORS_AT..][..length]);
        errors
    }

    pub(crate) fn set_errors(&mut self, errors: ErrorModel) {
        let length = self.error_bytes();
        let (head, rest) = self.0.to_mut().split_at_mut(ERRORS_AT);
        rest[..length].copy_from_slice(&bytemuck::bytes_of(&errors)[..length]);
        head[CHECKSUM_AT..].copy_from_slice(&crc32fast::hash(rest).to_le_bytes());
    }

    pub(crate) fn layers(&self) -> Layers<'_> {
        if self.is_first_format() {
            return Layers::First(&self.0[ERRORS_AT + self.error_bytes()..]);
        }
        let heads = bytemuck::pod_collect_to_vec(&self.0[HEADS_AT..ROWS_AT]);
        Layers::Current { heads, rows: PackedRows(&self.0[ROWS_AT..]) }
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.0
    }

    pub(crate) fn built_in() -> Result<Self, String> {
        Self::decode(include_bytes!("../../../weights/reversi.bin")[..].into())
    }

    fn decode(bytes: Cow<'static, [u8]>) -> Result<Self, String> {
        const DAMAGED: &str = "is damaged; copy it again, or make a new one with `reverses train`";
        let rest = bytes.strip_prefix(MAGIC).ok_or("is not a weights file; `reverses train` makes them")?;
        let (format, rest) = rest.split_first_chunk().ok_or(DAMAGED)?;
        let (checksum, rest) = rest.split_first_chunk().ok_or(DAMAGED)?;
        let format = u32::from_le_bytes(*format);
        if !(1..=FORMAT).contains(&format) {
            return Err(format!("has format {format}, and this release reads formats 1 and {FORMAT}; update reverses"));
        }
        if bytes.len() < ROWS_AT || u32::from_le_bytes(*checksum) != crc32fast::hash(rest) {
            return Err(DAMAGED.into());
        }
        Ok(Self(bytes))
    }

    pub(crate) fn read(path: &Path) -> Result<Self, String> {
        let mut bytes = Vec::new();
        File::open(path).and_then(|file| file.take(MOST_BYTES).read_to_end(&mut bytes)).map_err(|cause| {
            format!("can't read the weights {}: {cause}; give learned, classic or a weights file", path.display())
        })?;
        Self::decode(bytes.into()).map_err(|fault| format!("{} {fault}", path.display()))
    }
}
