//! Reading the large tables a block at a time, through a cache of bounded size.
//!
//! Memory-mapping would be simpler, but this process could then crash if another one rewrote the file.

use std::fs::File;
use std::io;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{LazyLock, Mutex, PoisonError};

use crate::search::table::hash;

/// The number of entries under one checksum. It is one page, so that checking an entry reads little else from the disk.
pub(super) const BLOCK: usize = 4096;
/// The cache's capacity in blocks: 128 MiB.
const CACHED_BLOCKS: usize = 1 << 15;

/// A direct-mapped block cache, shared by all files.
static CACHE: LazyLock<Vec<Mutex<CacheSlot>>> =
    LazyLock::new(|| (0..CACHED_BLOCKS).map(|_| Mutex::default()).collect());

#[derive(Default)]
struct CacheSlot {
    /// The file's number and the block's index within the file.
    tag: Option<(u32, usize)>,
    /// Empty if the block is damaged.
    entries: Vec<u8>,
}

pub(super) fn checksums(entries: &[u8]) -> impl Iterator<Item = u32> {
    entries.chunks(BLOCK).map(crc32fast::hash)
}

/// The entries of a table's file, with the checksums that it had when it was opened.
pub(super) struct BlockFile {
    file: File,
    number: u32,
    entries_at: u64,
    entries: usize,
    checksums: Vec<u32>,
}

impl BlockFile {
    pub(super) fn new(file: File, entries_at: u64, entries: usize, checksums: Vec<u32>) -> Self {
        static OPENED: AtomicU32 = AtomicU32::new(0);
        Self { file, number: OPENED.fetch_add(1, Ordering::Relaxed), entries_at, entries, checksums }
    }

    /// `None` if the entry's block is damaged, or can no longer be read.
    pub(super) fn get(&self, index: usize) -> Option<u8> {
        let block = index / BLOCK;
        let slot = hash([self.number.into(), block as u64]) as usize % CACHED_BLOCKS;
        let mut cached = CACHE[slot].lock().unwrap_or_else(PoisonError::into_inner);
        if cached.tag.replace((self.number, block)) != Some((self.number, block)) {
            cached.entries.resize(BLOCK.min(self.entries - block * BLOCK), 0);
            if !self.read_checked(block, &mut cached.entries) {
                cached.entries.clear();
            }
        }
        cached.entries.get(index % BLOCK).copied()
    }

    /// `None` if any block is damaged.
    pub(super) fn read_all(&self) -> Option<Vec<u8>> {
        let mut entries = vec![0; self.entries];
        self.read_checked(0, &mut entries).then_some(entries)
    }

    /// Fills `entries` from the start of `first_block`, and says whether they match their checksums.
    fn read_checked(&self, first_block: usize, entries: &mut [u8]) -> bool {
        read_at(&self.file, entries, self.entries_at + (first_block * BLOCK) as u64).is_ok()
            && checksums(entries).zip(&self.checksums[first_block..]).all(|(found, &stated)| found == stated)
    }
}

#[cfg(unix)]
fn read_at(file: &File, bytes: &mut [u8], offset: u64) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, bytes, offset)
}

/// A short read leaves bytes that fail their checksum.
#[cfg(windows)]
fn read_at(file: &File, bytes: &mut [u8], offset: u64) -> io::Result<()> {
    std::os::windows::fs::FileExt::seek_read(file, bytes, offset).map(drop)
}
