//! A game's tables in a folder: opening them, and building those that are missing or damaged.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use super::blocks::BlockFile;
use super::material::Material;
use super::probe::TableSet;
use super::retrograde;
use super::table::{self, Table};
use super::value::TableValue;
use crate::draughts::variant::Variant;

pub(crate) struct Store<V> {
    pub(super) loaded: TableSet<V>,
    /// `None` keeps the tables in memory only.
    folder: Option<PathBuf>,
}

/// The result of checking a table's file.
pub(crate) enum Condition {
    Missing,
    Damaged,
    Sound(Totals),
}

/// A table's counts of wins, draws and losses for the side to move.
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
    /// The most pieces supported. At this limit each variant's tables take 1.6 to 2.8 GB.
    pub(crate) const MOST_PIECES: u32 = if V::INTERNATIONAL { 5 } else { 6 };

    pub(crate) fn new(folder: Option<&Path>) -> Self {
        Self { loaded: TableSet::new(), folder: folder.map(Path::to_owned) }
    }

    /// The signatures of up to `pieces` pieces, each after all those that a capture or a crowning can lead to.
    pub(crate) fn materials(pieces: u32) -> Vec<Material> {
        (2..=pieces).flat_map(Material::all_with).collect()
    }

    /// Loads or builds the tables of up to `pieces` pieces, on the current rayon pool. `progress` receives the entries
    /// done and the total. `saved` receives the result of writing each file, and can return `Ok` to carry on in memory
    /// after a failure.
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
            if self.loaded.get(material).is_some() {
                continue;
            }
            if let Some(entries) = self.read(material) {
                self.loaded.put(material, Table::InMemory(entries));
                continue;
            }
            let solved = retrograde::solve(material, &self.loaded, stop).ok_or(io::ErrorKind::Interrupted)?;
            // Equal forces have one table for both sides.
            let sides = if material == material.turned() { 1 } else { 2 };
            for (material, entries) in [material, material.turned()].into_iter().zip(solved).take(sides) {
                saved(self.folder.as_deref().map_or(Ok(()), |folder| table::save::<V>(material, &entries, folder)))?;
                self.loaded.put(material, Table::InMemory(entries));
            }
        }
        Ok(())
    }

    /// Opens the folder's tables without reading their entries. Returns the most pieces in any table.
    pub(super) fn open_all(&self) -> u32 {
        let mut most = 0;
        for material in Self::materials(Self::MOST_PIECES) {
            if self.loaded.get(material).is_none()
                && let Some(file) = self.open(material)
            {
                self.loaded.put(material, Table::OnDisk(file));
            }
            most = self.loaded.get(material).map_or(most, |_| material.pieces());
        }
        most
    }

    /// Reads and checks a table's whole file.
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

    /// A table's entries. `None` if the file is missing or any block is damaged.
    fn read(&self, material: Material) -> Option<Vec<u8>> {
        self.open(material)?.read_all()
    }
}

pub(super) fn totals<V: Variant>(material: Material, entries: &[u8]) -> Totals {
    let mut counts = [0_u64; 256];
    entries.iter().for_each(|&entry| counts[usize::from(entry)] += 1);
    let found = || (0..=u8::MAX).map(TableValue).zip(counts).filter(|&(_, count)| count > 0);
    let count =
        |is_wanted: fn(TableValue) -> bool| found().filter(|found| is_wanted(found.0)).map(|found| found.1).sum();
    let positions = (material.men_placements::<V>().count() * material.king_placements::<V>()) as u64;
    let (won, lost) = (count(TableValue::is_win), count(TableValue::is_loss));
    let longest_win = found().rfind(|found| found.0.is_win()).and_then(|found| found.0.plies()).unwrap_or(0);
    // Unused indices read as draws, so get the draws by subtraction.
    Totals { positions, won, drawn: positions - won - lost, lost, longest_win }
}
