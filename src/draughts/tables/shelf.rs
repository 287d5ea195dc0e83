//! The tables that are open, and looking a board up in them.

use std::marker::PhantomData;
use std::sync::OnceLock;

use super::material::{MOST_PIECES, Material};
use super::table::Table;
use super::verdict::Verdict;
use crate::draughts::board::Board;
use crate::draughts::variant::Variant;

/// Tables can be added while others are read.
pub(crate) struct Shelf<V>(Vec<OnceLock<Table>>, PhantomData<V>);

impl<V: Variant> Shelf<V> {
    pub(super) fn new() -> Self {
        Self((0..Material::SLOTS).map(|_| OnceLock::new()).collect(), PhantomData)
    }

    pub(super) fn get(&self, material: Material) -> Option<&Table> {
        self.0[material.slot()].get()
    }

    pub(super) fn put(&self, material: Material, table: Table) {
        self.0[material.slot()].get_or_init(|| table);
    }

    /// `None` if no sound table has the board. No man may stand on its crowning row.
    #[inline(always)]
    pub(in crate::draughts) fn probe(&self, board: &Board<V>) -> Option<Verdict> {
        if board.own == 0 {
            return Some(Verdict::LOST);
        }
        if board.opponent == 0 || board.piece_count() > MOST_PIECES {
            return None;
        }
        let material = Material::of(board);
        self.0[material.slot()].get()?.get(material.index(&board.upright()))
    }
}
