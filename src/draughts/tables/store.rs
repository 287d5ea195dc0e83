//! A game's tables in a folder: opening them, and building those that are missing or damaged.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use super::blocks::BlockFile;
use super::material::Material;
use super::retrograde;
use super::shelf::Shelf;
use super::table::{self, Table};
use super::verdict::Verdict;
use crate::draughts::variant::Variant;

pub(crate) struct Store<V> {
    pub(super) shelf: Shelf<V>,
    /// `None` keeps the tables in memory only.
    folder: Option<PathBuf>,
}

/// What is known of a table's file.
pub(crate) enum Condition {
    Missing,
    Damaged,
    Sound(Totals),
}

/// How a table's positions end for the side to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Totals {
    pub(crate) positions: u64,
    pub(crate) won: u64,
    pub(crate) drawn: u64,
    pub(crate) lost: u64,
    /// In plies.
    pub(crate) longest_win: u8,
}

impl Totals {
    pub(crate) fn and(self, other: Self) -> Self {
        Self {
            positions: self.positions + other.positions,
            won: self.won + other.won,
            drawn: self.drawn + other.drawn,
            lost: self.lost + other.lost,
            longest_win: self.longest_win.max(other.longest_win),
        }
    }
}

impl<V: Variant> Store<V> {
    /// Each game's largest tables take about 2 GB.
    pub(crate) const MOST_PIECES: u32 = if V::INTERNATIONAL { 5 } else { 6 };

    pub(crate) fn new(folder: Option<&Path>) -> Self {
        Self { shelf: Shelf::new(), folder: folder.map(Path::to_owned) }
    }

    /// The materials of up to so many pieces, each after all that it can lead to.
    pub(crate) fn materials(pieces: u32) -> Vec<Material> {
        (2..=pieces).flat_map(Material::all_with).collect()
    }

    /// Reads or builds the tables of up to so many pieces, on the current thread pool, and tells how many entries
    /// of how many are done. `saved` hears of a file that can't be written, and may let the work go on in memory.
    pub(crate) fn complete(
        &self,
        pieces: u32,
        stop: &AtomicBool,
        progress: impl Fn(u64, u64),
        saved: impl Fn(io::Result<()>) -> io::Result<()>,
    ) -> io::Result<()> {
        let materials = Self::materials(pieces);
        let entries = |material: &Material| material.entries::<V>() as u64;
        let (mut done, total) = (0, materials.iter().map(entries).sum());
        for &material in &materials {
            progress(done, total);
            done += entries(&material);
            if self.shelf.get(material).is_some() {
                continue;
            }
            if let Some(entries) = self.read(material) {
                self.shelf.put(material, Table::InMemory(entries));
                continue;
            }
            let solved = retrograde::solve(material, &self.shelf, stop).ok_or(io::ErrorKind::Interrupted)?;
            // Equal forces have one table for both sides.
            let sides = if material == material.turned() { 1 } else { 2 };
            for (material, entries) in [material, material.turned()].into_iter().zip(solved).take(sides) {
                saved(self.folder.as_deref().map_or(Ok(()), |folder| table::save::<V>(material, &entries, folder)))?;
                self.shelf.put(material, Table::InMemory(entries));
            }
        }
        Ok(())
    }

    /// Opens what the folder has, without reading it. Returns the most pieces in any table.
    pub(super) fn open_all(&self) -> u32 {
        let mut most = 0;
        for material in Self::materials(Self::MOST_PIECES) {
            if self.shelf.get(material).is_none()
                && let Some(file) = self.open(material)
            {
                self.shelf.put(material, Table::OnDisk(file));
            }
            most = self.shelf.get(material).map_or(most, |_| material.pieces());
        }
        most
    }

    /// Reads a table's file whole.
    pub(crate) fn inspect(&self, material: Material) -> Condition {
        let exists = |folder| table::path::<V>(material, folder).exists();
        match self.read(material) {
            Some(entries) => Condition::Sound(totals::<V>(material, &entries)),
            None if self.folder.as_deref().is_some_and(exists) => Condition::Damaged,
            None => Condition::Missing,
        }
    }

    fn open(&self, material: Material) -> Option<BlockFile> {
        table::open::<V>(material, self.folder.as_deref()?)
    }

    /// `None` unless the file is sound throughout.
    fn read(&self, material: Material) -> Option<Vec<u8>> {
        self.open(material)?.read_all()
    }
}

pub(super) fn totals<V: Variant>(material: Material, entries: &[u8]) -> Totals {
    let mut counts = [0_u64; 256];
    entries.iter().for_each(|&entry| counts[usize::from(entry)] += 1);
    let found = || (0..=u8::MAX).map(Verdict).zip(counts).filter(|&(_, count)| count > 0);
    let count = |is_wanted: fn(Verdict) -> bool| found().filter(|found| is_wanted(found.0)).map(|found| found.1).sum();
    let positions = (material.men_placings::<V>().count() * material.king_placings::<V>()) as u64;
    let (won, lost) = (count(Verdict::is_win), count(Verdict::is_loss));
    let longest_win = found().rfind(|found| found.0.is_win()).and_then(|found| found.0.plies()).unwrap_or(0);
    // The places that are never used read as draws.
    Totals { positions, won, drawn: positions - won - lost, lost, longest_win }
}
