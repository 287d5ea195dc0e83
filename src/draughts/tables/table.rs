//! One table, in a file or in memory.
//!
//! Format 1 is a line of text that gives the format, the game and the material, then a CRC-32 for each
//! block of entries (little-endian), then the entries.

#![allow(unsafe_code)]

use std::fs::{self, File};
use std::io;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use memmap2::Mmap;

use super::material::Material;
use super::verdict::Verdict;
use crate::atomic_file::{self, unwritable};
use crate::draughts::variant::Variant;

const FORMAT: u32 = 1;
/// A page, so that checking an entry reads little else from the disk.
const BLOCK: usize = 4096;

pub(super) struct Table {
    bytes: Box<dyn Deref<Target = [u8]> + Send + Sync>,
    checksums_at: usize,
    entries_at: usize,
    /// Which blocks have been found to match their checksums.
    checked: Vec<AtomicBool>,
}

impl Table {
    pub(super) fn in_memory<V: Variant>(material: Material, entries: &[u8]) -> Self {
        let checksums: Vec<u8> = entries.chunks(BLOCK).flat_map(|block| crc32fast::hash(block).to_le_bytes()).collect();
        Self::of::<V>(material, Box::new([heading::<V>(material).as_bytes(), &checksums, entries].concat()))
    }

    /// `None` if the file is missing, is another table, or has the wrong length. The entries are checked on first use.
    pub(super) fn mapped<V: Variant>(material: Material, folder: &Path) -> Option<Self> {
        let file = File::open(path::<V>(material, folder)).ok()?;
        // SAFETY: we replace a table's file whole and never write into it, so the mapping does not change.
        let table = Self::of::<V>(material, Box::new(unsafe { Mmap::map(&file) }.ok()?));
        let has_its_length = table.bytes.len() == table.entries_at + material.entries::<V>();
        (has_its_length && table.bytes.starts_with(heading::<V>(material).as_bytes())).then_some(table)
    }

    fn of<V: Variant>(material: Material, bytes: Box<dyn Deref<Target = [u8]> + Send + Sync>) -> Self {
        let (checksums_at, blocks) = (heading::<V>(material).len(), material.entries::<V>().div_ceil(BLOCK));
        Self { bytes, checksums_at, entries_at: checksums_at + 4 * blocks, checked: bytemuck::zeroed_vec(blocks) }
    }

    pub(super) fn save<V: Variant>(&self, material: Material, folder: &Path) -> io::Result<()> {
        let path = path::<V>(material, folder);
        fs::create_dir_all(folder).and_then(|()| atomic_file::write(&path, &self.bytes)).map_err(unwritable(&path))
    }

    /// `None` if the entry's block is damaged.
    #[inline(always)]
    pub(super) fn get(&self, index: usize) -> Option<Verdict> {
        let block = index / BLOCK;
        (self.checked[block].load(Relaxed) || self.check(block)).then(|| Verdict(self.entries()[index]))
    }

    /// Reads every block.
    pub(super) fn is_sound(&self) -> bool {
        (0..self.checked.len()).all(|block| self.checked[block].load(Relaxed) || self.check(block))
    }

    /// Unchecked.
    #[inline(always)]
    pub(super) fn entries(&self) -> &[u8] {
        &self.bytes[self.entries_at..]
    }

    #[cold]
    fn check(&self, block: usize) -> bool {
        let found = self.entries().chunks(BLOCK).nth(block).map(|block| crc32fast::hash(block).to_le_bytes());
        let matches = found.as_ref() == self.bytes[self.checksums_at + 4 * block..].first_chunk();
        self.checked[block].store(matches, Relaxed);
        matches
    }
}

fn heading<V: Variant>(material: Material) -> String {
    format!("reverses table {FORMAT} {} {material}\n", V::NAME)
}

pub(super) fn path<V: Variant>(material: Material, folder: &Path) -> PathBuf {
    folder.join(format!("{}-{}.table", V::NAME, material.to_string().replace(" v ", "-").replace(' ', "")))
}
