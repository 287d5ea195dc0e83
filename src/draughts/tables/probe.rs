//! Probing: looking a board up in the loaded tables, and turning the entry into a search score.

use std::marker::PhantomData;
use std::sync::OnceLock;

use super::material::{MOST_PIECES, Material};
use super::table::Table;
use super::value::TableValue;
use crate::draughts::board::Board;
use crate::draughts::draws::Counters;
use crate::draughts::score;
use crate::draughts::variant::Variant;
use crate::game::Score;
use crate::search::tree::Window;

#[derive(Clone, Copy)]
pub(crate) struct Probe<'a, V> {
    pub(super) loaded: &'a TableSet<V>,
    /// Boards with more pieces are not looked up.
    pub(super) pieces: u32,
}

pub(in crate::draughts) enum Verdict {
    Score(Score),
    /// A win or a loss of unknown length.
    Far {
        wins: bool,
    },
}

impl<V: Variant> Probe<'_, V> {
    #[inline(always)]
    pub(super) fn lookup(&self, board: &Board<V>) -> Option<TableValue> {
        if board.piece_count() <= self.pieces { self.loaded.probe(board) } else { None }
    }

    /// What the tables say of a board `ply` plies from the root.
    #[inline(always)]
    pub(in crate::draughts) fn verdict(&self, board: &Board<V>, counters: Counters, ply: i32) -> Option<Verdict> {
        let value = self.lookup(board)?;
        let is_proven = value.plies().is_none_or(|plies| counters.cannot_draw_within::<V>(plies));
        Some(if value.is_far() {
            Verdict::Far { wins: value.is_win() }
        } else {
            Verdict::Score(scored(value, ply, is_proven))
        })
    }

    /// The score of a board for a search that must be exact. A draw rule may delay or cancel a likely win or loss, so such an
    /// entry only bounds the score between 0 and its value. `None` if those bounds give no cut-off in `window`.
    #[inline(always)]
    pub(in crate::draughts) fn proven_score(
        &self,
        board: &Board<V>,
        counters: Counters,
        ply: i32,
        window: Window,
    ) -> Option<Score> {
        let value = self.lookup(board).filter(|value| !value.is_far())?;
        let score = scored(value, ply, true);
        if value.plies().is_none_or(|plies| counters.cannot_draw_within::<V>(plies)) {
            return Some(score);
        }
        window.missed_by(score.min(Score::ZERO), score.max(Score::ZERO))
    }
}

/// Converts an entry to a score. A win or loss is scored as only likely unless `is_proven`, that is, known to arrive
/// before a draw rule applies.
#[inline(always)]
pub(super) fn scored(value: TableValue, ply: i32, is_proven: bool) -> Score {
    if value.is_far() {
        return score::far_end(value.is_win(), Score::ZERO);
    }
    let Some(plies) = value.plies().map(|plies| ply + i32::from(plies)) else { return Score::ZERO };
    let loss = if is_proven { score::loss_in(plies) } else { score::likely_loss_in(plies) };
    if value.is_loss() { loss } else { -loss }
}

/// The loaded tables, by material. Tables can be added while other threads probe.
pub(crate) struct TableSet<V>(Vec<OnceLock<Table>>, PhantomData<V>);

impl<V: Variant> TableSet<V> {
    pub(super) fn new() -> Self {
        Self((0..Material::SLOTS).map(|_| OnceLock::new()).collect(), PhantomData)
    }

    #[inline(always)]
    pub(super) fn get(&self, material: Material) -> Option<&Table> {
        self.0[material.slot()].get()
    }

    pub(super) fn put(&self, material: Material, table: Table) {
        self.0[material.slot()].get_or_init(|| table);
    }

    /// `None` if the board's table is missing or its block is damaged. No man may stand on its crowning row.
    #[inline(always)]
    pub(in crate::draughts) fn probe(&self, board: &Board<V>) -> Option<TableValue> {
        if board.own == 0 {
            return Some(TableValue::LOST);
        }
        if board.opponent == 0 || board.piece_count() > MOST_PIECES {
            return None;
        }
        let material = Material::of(board);
        let table = self.get(material)?;
        if !table.has_distances() && board.capturers() != 0 {
            return self.best_capture(board);
        }
        table.get(material.index(&board.upright()))
    }

    /// Kept out of line, since it is seldom needed and calls `probe` again.
    fn best_capture(&self, board: &Board<V>) -> Option<TableValue> {
        self.best_move_value(board)
    }

    /// The value that follows from the entries of the boards after each move.
    #[inline(always)]
    pub(super) fn best_move_value(&self, board: &Board<V>) -> Option<TableValue> {
        let mut best = Some(TableValue::LOST);
        board.for_each_step(
            #[inline(always)]
            |step| {
                best = best.zip(self.probe(&board.played(step))).map(|(best, left)| best.or_better(left.backed_up()));
            },
        );
        best
    }
}
