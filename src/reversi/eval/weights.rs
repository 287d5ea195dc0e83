//! The weights file.
//!
//! Format 1 is `MAGIC`, the format number and a CRC-32 of the rest (both 32 bits,
//! little-endian), then the error model, the heads, and each row that is not the
//! mirror image of an earlier one, packed.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use bytemuck::{Pod, Zeroable};

use super::errors::ErrorModel;
use super::packing;
use crate::reversi::kernel::layers::{HIDDEN, Row, WIDTH};

const MAGIC: &[u8; 16] = b"reverses weights";
const FORMAT: u32 = 1;
/// Several times any real file.
const MOST_BYTES: u64 = 32 << 20;

/// Each phase of the game has a head of its own.
pub(crate) const PHASES: usize = 16;

#[inline(always)]
pub(crate) fn phase(empties: u32) -> usize {
    (empties as usize / 4).min(PHASES - 1)
}

const _: () = assert!(cfg!(target_endian = "little"), "weights are read as they lie in memory");

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct StoredHead {
    pub(crate) weights: [[i8; WIDTH]; HIDDEN],
    pub(crate) biases: [i32; HIDDEN],
    pub(crate) outputs: [i32; HIDDEN],
}

/// The bytes of a weights file.
pub(crate) struct Weights(Cow<'static, [u8]>);

const CHECKSUM_AT: usize = MAGIC.len() + 4;
const ERRORS_AT: usize = CHECKSUM_AT + 4;
const HEADS_AT: usize = ERRORS_AT + size_of::<ErrorModel>();
const ROWS_AT: usize = HEADS_AT + PHASES * size_of::<StoredHead>();

impl Weights {
    /// Weights that are yet to be calibrated.
    pub(crate) fn new(heads: &[StoredHead; PHASES], rows: impl Iterator<Item = Row>) -> Self {
        let mut bytes =
            [&MAGIC[..], &FORMAT.to_le_bytes(), &[0; HEADS_AT - CHECKSUM_AT], bytemuck::bytes_of(heads)].concat();
        rows.for_each(|row| packing::pack(&row, &mut bytes));
        let mut weights = Self(bytes.into());
        weights.set_errors(ErrorModel::zeroed());
        weights
    }

    pub(crate) fn errors(&self) -> ErrorModel {
        bytemuck::pod_read_unaligned(&self.0[ERRORS_AT..HEADS_AT])
    }

    pub(crate) fn set_errors(&mut self, errors: ErrorModel) {
        let (head, rest) = self.0.to_mut().split_at_mut(ERRORS_AT);
        rest[..size_of::<ErrorModel>()].copy_from_slice(bytemuck::bytes_of(&errors));
        head[CHECKSUM_AT..].copy_from_slice(&crc32fast::hash(rest).to_le_bytes());
    }

    pub(crate) fn heads(&self) -> impl Iterator<Item = StoredHead> {
        self.0[HEADS_AT..ROWS_AT].chunks_exact(size_of::<StoredHead>()).map(bytemuck::pod_read_unaligned)
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = Row> {
        let mut packed = &self.0[ROWS_AT..];
        std::iter::from_fn(move || packing::unpack(&mut packed))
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
        if format != FORMAT {
            return Err(format!("has format {format}, and this release reads format {FORMAT}; update reverses"));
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
