//! The weights file.
//!
//! Format 1 is `MAGIC`, the format number and a CRC-32 of the rest (both 32 bits,
//! little-endian), then a DEFLATE stream of: the error model, the heads, and
//! each row that is not the mirror image of an earlier one.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use bytemuck::{Pod, Zeroable};

use super::errors::ErrorModel;
use super::patterns::twins;
use crate::reversi::kernel::layers::{HIDDEN, WIDTH};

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

/// The contents of a weights file, unpacked.
pub(crate) struct Weights(Vec<u8>);

const HEADS_AT: usize = size_of::<ErrorModel>();
const ROWS_AT: usize = HEADS_AT + PHASES * size_of::<StoredHead>();

impl Weights {
    /// Weights that are yet to be calibrated.
    pub(crate) fn new(heads: &[StoredHead; PHASES], rows: &[[i8; WIDTH]]) -> Self {
        Self([&[0; HEADS_AT], bytemuck::bytes_of(heads), bytemuck::cast_slice(rows)].concat())
    }

    pub(crate) fn errors(&self) -> ErrorModel {
        bytemuck::pod_read_unaligned(&self.0[..HEADS_AT])
    }

    pub(crate) fn set_errors(&mut self, errors: ErrorModel) {
        self.0[..HEADS_AT].copy_from_slice(bytemuck::bytes_of(&errors));
    }

    pub(super) fn heads(&self) -> impl Iterator<Item = StoredHead> {
        self.0[HEADS_AT..ROWS_AT].chunks_exact(size_of::<StoredHead>()).map(bytemuck::pod_read_unaligned)
    }

    pub(super) fn rows(&self) -> &[[i8; WIDTH]] {
        bytemuck::cast_slice(&self.0[ROWS_AT..])
    }

    pub(crate) fn encode(&self) -> Vec<u8> {
        let packed = miniz_oxide::deflate::compress_to_vec(&self.0, 6);
        [&MAGIC[..], &FORMAT.to_le_bytes(), &crc32fast::hash(&packed).to_le_bytes(), &packed].concat()
    }

    pub(super) fn decode(bytes: &[u8]) -> Result<Self, String> {
        const DAMAGED: &str = "is damaged; copy it again, or make a new one with `reverses train`";
        let rest = bytes.strip_prefix(MAGIC).ok_or("is not a weights file; `reverses train` makes them")?;
        let (format, rest) = rest.split_first_chunk().ok_or(DAMAGED)?;
        let (checksum, packed) = rest.split_first_chunk().ok_or(DAMAGED)?;
        let format = u32::from_le_bytes(*format);
        if format != FORMAT {
            return Err(format!("has format {format}, and this release reads format {FORMAT}; update reverses"));
        }
        if u32::from_le_bytes(*checksum) != crc32fast::hash(packed) {
            return Err(DAMAGED.into());
        }
        let stored_rows = (0..).zip(twins()).filter(|(row, twin)| twin.row >= *row).count();
        let mut contents = vec![0; ROWS_AT + stored_rows * WIDTH];
        let unpacked =
            miniz_oxide::inflate::decompress_slice_iter_to_slice(&mut contents, [packed].into_iter(), false, true);
        if unpacked == Ok(contents.len()) { Ok(Self(contents)) } else { Err(DAMAGED.into()) }
    }

    pub(crate) fn read(path: &Path) -> Result<Self, String> {
        let mut bytes = Vec::new();
        File::open(path).and_then(|file| file.take(MOST_BYTES).read_to_end(&mut bytes)).map_err(|cause| {
            format!("can't read the weights {}: {cause}; give learned, classic or a weights file", path.display())
        })?;
        Self::decode(&bytes).map_err(|fault| format!("{} {fault}", path.display()))
    }
}
