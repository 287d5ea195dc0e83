//! The tables as a search uses them.

use super::shelf::Shelf;
use super::verdict::Verdict;
use crate::draughts::board::Board;
use crate::draughts::draws::Counters;
use crate::draughts::score;
use crate::draughts::variant::Variant;
use crate::game::Score;
use crate::search::tree::Window;

#[derive(Clone, Copy)]
pub(crate) struct Probe<'a, V> {
    pub(super) shelf: &'a Shelf<V>,
    /// Boards with more pieces are not looked up.
    pub(super) pieces: u32,
}

impl<V: Variant> Probe<'_, V> {
    #[inline(always)]
    pub(super) fn verdict(&self, board: &Board<V>) -> Option<Verdict> {
        if board.piece_count() <= self.pieces { self.shelf.probe(board) } else { None }
    }

    /// The score of a board `ply` plies from the root.
    #[inline(always)]
    pub(in crate::draughts) fn score(&self, board: &Board<V>, counters: Counters, ply: i32) -> Option<Score> {
        let verdict = self.verdict(board)?;
        Some(scored(verdict, ply, verdict.plies().is_none_or(|plies| counters.outlast::<V>(plies))))
    }

    /// `score` for a proof. A rule may put an end off or draw the game, so a likely end gives only two bounds,
    /// and `None` if neither lies outside the `window`.
    #[inline(always)]
    pub(in crate::draughts) fn proven_score(
        &self,
        board: &Board<V>,
        counters: Counters,
        ply: i32,
        window: Window,
    ) -> Option<Score> {
        let verdict = self.verdict(board)?;
        let score = scored(verdict, ply, true);
        if verdict.plies().is_none_or(|plies| counters.outlast::<V>(plies)) {
            return Some(score);
        }
        window.missed_by(score.min(Score::ZERO), score.max(Score::ZERO))
    }
}

/// A win is only likely unless it is known to come before a rule draws the game.
#[inline(always)]
pub(super) fn scored(verdict: Verdict, ply: i32, is_proven: bool) -> Score {
    let Some(plies) = verdict.plies().map(|plies| ply + i32::from(plies)) else { return Score::ZERO };
    let loss = if is_proven { score::loss_in(plies) } else { score::likely_loss_in(plies) };
    if verdict.is_loss() { loss } else { -loss }
}
