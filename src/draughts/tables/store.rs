//! A game's tables in a folder: opening them, and building those that are missing or damaged.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use super::material::Material;
use super::probe::TableSet;
use super::retrograde;
use super::table::{self, Table};
use super::totals::Totals;
use crate::draughts::variant::Variant;

pub(crate) struct Store<V> {
    pub(super) loaded: TableSet<V>,
    /// `None` keeps the tables in memory only.
    folder: Option<PathBuf>,
    /// Tables with more pieces are built with results only.
    pub(crate) distances_up_to: u32,
}

/// The result of checking a table's file.
pub(crate) enum Condition {
    Missing,
    Damaged,
    Sound(Totals),
}

impl<V: Variant> Store<V> {
    /// The most pieces supported.
    pub(crate) const MOST_PIECES: u32 = if V::INTERNATIONAL { 5 } else { 6 };

    /// The largest tables are built without distances, with which they would take 1.6 to 2.8 GB.
    pub(crate) fn new(folder: Option<&Path>) -> Self {
        Self { loaded: TableSet::new(), folder: folder.map(Path::to_owned), distances_up_to: Self::MOST_PIECES - 1 }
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
            let needs_distances = material.pieces() <= self.distances_up_to;
            if let Some(table) = self.read(material).filter(|table| table.has_distances() || !needs_distances) {
                self.loaded.put(material, table);
                continue;
            }
            let solved = retrograde::solve(material, &self.loaded, stop).ok_or(io::ErrorKind::Interrupted)?;
            // Equal forces have one table for both sides.
            let sides = if material == material.turned() { 1 } else { 2 };
            for (material, entries) in [material, material.turned()].into_iter().zip(solved).take(sides) {
                let table = if needs_distances {
                    Table::of_distances(entries)
                } else {
                    Table::of_results::<V>(material, entries)
                };
                saved(self.folder.as_deref().map_or(Ok(()), |folder| table.save::<V>(material, folder)))?;
                self.loaded.put(material, table);
            }
        }
        Ok(())
    }

    /// Opens the folder's tables without reading their entries. Returns the most pieces in any table.
    pub(super) fn open_all(&self) -> u32 {
        let mut most = 0;
        for material in Self::materials(Self::MOST_PIECES) {
            if self.loaded.get(material).is_none()
                && let Some(table) = self.open(material)
            {
                self.loaded.put(material, table);
            }
            most = self.loaded.get(material).map_or(most, |_| material.pieces());
        }
        most
    }

    /// Builds the tables of up to `pieces` pieces into the folder, unless all are open. They don't stay in memory.
    pub(super) fn complete_folder(&self, pieces: u32) -> io::Result<()> {
        let has_all = Self::materials(pieces).into_iter().all(|material| self.loaded.get(material).is_some());
        let Some(folder) = self.folder.as_deref().filter(|_| !has_all) else { return Ok(()) };
        Self::new(Some(folder)).complete(pieces, &AtomicBool::new(false), |_, _| {}, |saved| saved)
    }

    /// Reads and checks a table's whole file.
    pub(crate) fn inspect(&self, material: Material) -> Condition {
        let exists = |folder| table::path::<V>(material, folder).exists();
        match self.read(material).and_then(|table| table.totals::<V>(material)) {
            Some(totals) => Condition::Sound(totals),
            None if self.folder.as_deref().is_some_and(exists) => Condition::Damaged,
            None => Condition::Missing,
        }
    }

    fn open(&self, material: Material) -> Option<Table> {
        Table::open::<V>(material, self.folder.as_deref()?)
    }

    /// A table in memory. `None` if the file is missing or any block is damaged.
    fn read(&self, material: Material) -> Option<Table> {
        self.open(material)?.loaded()
    }
}
