//! One table, in a file or in memory.
//!
//! Format 1 is a line of text that gives the format, the game and the material, then a CRC-32 for each
//! block of entries (little-endian), then the entries.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::blocks::{BLOCK, BlockFile, checksums};
use super::material::Material;
use super::value::TableValue;
use crate::atomic_file::{self, unwritable};
use crate::draughts::variant::Variant;

const FORMAT: u32 = 1;

/// Held while a table's file is written.
static SAVING: Mutex<()> = Mutex::new(());

pub(super) enum Table {
    InMemory(Vec<u8>),
    OnDisk(BlockFile),
}

impl Table {
    /// `None` if the entry's block is damaged.
    #[inline(always)]
    pub(super) fn get(&self, index: usize) -> Option<TableValue> {
        match self {
            Self::InMemory(entries) => Some(TableValue(entries[index])),
            Self::OnDisk(file) => file.get(index).map(TableValue),
        }
    }
}

/// `None` if the file is missing, is another table, or has the wrong length. The entries are checked as they are read.
pub(super) fn open<V: Variant>(material: Material, folder: &Path) -> Option<BlockFile> {
    let mut file = File::open(path::<V>(material, folder)).ok()?;
    let (heading, entries) = (heading::<V>(material), material.entries::<V>());
    let mut front = vec![0; heading.len() + 4 * entries.div_ceil(BLOCK)];
    file.read_exact(&mut front).ok()?;
    let checksums = front.strip_prefix(heading.as_bytes())?.as_chunks().0.iter().copied().map(u32::from_le_bytes);
    let has_its_length = file.metadata().ok()?.len() == (front.len() + entries) as u64;
    has_its_length.then(|| BlockFile::new(file, front.len() as u64, entries, checksums.collect()))
}

pub(super) fn save<V: Variant>(material: Material, entries: &[u8], folder: &Path) -> io::Result<()> {
    let checksums: Vec<u8> = checksums(entries).flat_map(u32::to_le_bytes).collect();
    let bytes = [heading::<V>(material).as_bytes(), &checksums, entries].concat();
    let (path, _saving) = (path::<V>(material, folder), SAVING.lock());
    fs::create_dir_all(folder).and_then(|()| atomic_file::write(&path, &bytes)).map_err(unwritable(&path))
}

/// Waits for any file that is being written in the background, and blocks further writes. Call it before exiting.
pub(crate) fn stop_saving() {
    std::mem::forget(SAVING.lock());
}

fn heading<V: Variant>(material: Material) -> String {
    format!("reverses table {FORMAT} {} {material}\n", V::NAME)
}

pub(super) fn path<V: Variant>(material: Material, folder: &Path) -> PathBuf {
    folder.join(format!("{}-{}.table", V::NAME, material.to_string().replace(" v ", "-").replace(' ', "")))
}
