//! A game under study: the current node of its tree, and edits to the tree, each saved at once.

use std::path::Path;

use super::folder::{forget_result, has_result};
use super::notebook::{FileError, Notebook};
use crate::game::Record;
use crate::game::notes::{Note, Place};
use crate::game::variations::{MAX_MOVES, NodeId};
use crate::notation::{Notation, Reading};
use crate::play::history::History;
use crate::text::{grouped, joined};

pub(crate) struct StudyBoard<G: Notation> {
    pub(crate) history: History<G>,
    /// The game as it was opened, kept for its tags and surrounding text. Its tree is in `history`.
    game: Reading<G>,
    pub(crate) notebook: Notebook<G>,
}

/// An error is a message for the user. An edit that could not be saved still stays on the board.
type Outcome = Result<(), String>;

impl<G: Notation> StudyBoard<G> {
    /// Opens `game` at its last move. If `folder` has a study of the same game, that study is resumed.
    pub(crate) fn open(game: Reading<G>, source: Option<&Path>, folder: Option<&Path>) -> Result<Self, String> {
        let (notebook, game) = Notebook::open(game, source, folder)?;
        Ok(Self { history: History::in_tree(game.to_tree()), game: Reading { tree: None, ..game }, notebook })
    }

    pub(crate) fn tag(&self, name: &str) -> Option<&str> {
        self.game.record.tag(name)
    }

    /// The whole current line, including the moves after the current position.
    pub(crate) fn line(&self) -> Record<G> {
        self.history.tree().record_to(self.history.node_at(self.history.last_ply()))
    }

    /// Follows a move that the tree has, or begins a variation with it.
    pub(crate) fn play(&mut self, legal_move: G::Move) -> Outcome {
        let known = self.moves_here().find(|&(_, known)| known == legal_move);
        if let Some((node, _)) = known {
            self.history.visit(node);
            return Ok(());
        }
        if self.history.tree().is_full() {
            return Err(format!("A study holds at most {} moves; begin another.", grouped(MAX_MOVES as u64)));
        }
        // The main line of a game with a result is never extended: new moves go in a variation that repeats its last
        // move.
        if self.history.node() == self.history.tree().main_end() && has_result(&self.game.record) {
            let end = self.history.node();
            let twin = self.history.tree_mut().twin_of(end);
            self.history.visit(twin);
        }
        self.history.branch(legal_move);
        self.save()
    }

    /// The moves that the tree has in this position, each once, and the main one first.
    pub(crate) fn moves_here(&self) -> impl Iterator<Item = (NodeId, G::Move)> + '_ {
        let (tree, node, mut seen) = (self.history.tree(), self.history.node(), Vec::new());
        let children = [node].into_iter().chain(tree.twins(node)).flat_map(|node| tree.children(node));
        children.filter_map(move |&child| {
            let played = tree.arrival(child).map(|(_, played)| played).filter(|played| !seen.contains(played))?;
            seen.push(played);
            Some((child, played))
        })
    }

    /// Switches the last move to its next sibling variation, or to the previous one.
    pub(crate) fn switch_variation(&mut self, forwards: bool) {
        let Some(ply) = self.history.stop_before(self.history.ply()) else { return };
        let others = self.history.tree().children(self.history.node_at(ply));
        let now = others.iter().position(|&other| other == self.history.node_at(ply + 1)).unwrap_or_default();
        self.history.visit(others[(now + if forwards { 1 } else { others.len() - 1 }) % others.len()]);
    }

    /// Returns to the main line: at the branch point, or at the current ply if the branch point is still ahead.
    pub(crate) fn return_to_game(&mut self) {
        let ply = self.history.branch_ply().unwrap_or(usize::MAX).min(self.history.ply());
        self.history.visit(NodeId::ROOT);
        self.history.go_to(ply);
    }

    /// Makes the current line the main line.
    pub(crate) fn promote(&mut self) -> Outcome {
        let (end, old_end) = (self.history.node_at(self.history.last_ply()), self.history.tree().main_end());
        if end == old_end {
            return Ok(());
        }
        self.history.tree_mut().promote(end);
        // The result belongs to the old main line, so it becomes a comment there.
        if let Some(result) = forget_result(&mut self.game.record) {
            self.history.tree_mut().add_note(old_end, Place::AfterMove, Note::Comment(result));
        }
        self.save()
    }

    /// Deletes the last move and all that follows it.
    pub(crate) fn delete(&mut self) -> Outcome {
        let Some(ply) = self.history.stop_before(self.history.ply()) else { return Ok(()) };
        let (before, gone) = (self.history.node_at(ply), self.history.node_at(ply + 1));
        self.history.tree_mut().remove(gone);
        self.history.visit(before);
        self.save()
    }

    /// The text of all notes on the last move, not counting a forced pass after it.
    pub(crate) fn comment(&self) -> String {
        let (tree, node) = (self.history.tree(), self.last_move());
        let own = tree.notes(node).iter().filter(|(place, _)| *place != Place::AfterResult);
        let is_at_end = self.history.node() == tree.main_end();
        let afterwords = tree.notes(NodeId::ROOT).iter().filter(|(place, _)| is_at_end && *place == Place::AfterResult);
        joined(own.chain(afterwords).filter_map(|(_, note)| note.text()), " ")
    }

    /// The editable part of `comment`.
    pub(crate) fn own_comment(&self) -> String {
        self.history.tree().comment(self.last_move())
    }

    pub(crate) fn set_comment(&mut self, text: &str) -> Outcome {
        if text.trim() == self.own_comment() {
            return Ok(());
        }
        let node = self.last_move();
        self.history.tree_mut().set_comment(node, text.trim());
        self.save()
    }

    /// Whether `path` can be saved to without replacing anything.
    pub(crate) fn continues(&self, path: &Path) -> bool {
        self.notebook.continues(path, &self.study())
    }

    /// Saves to `path` too, from the next save on.
    pub(crate) fn add_file(&mut self, path: &Path, force: bool) -> Result<(), FileError> {
        self.notebook.add_file(path, force, &self.study())
    }

    pub(crate) fn save(&mut self) -> Outcome {
        self.notebook.save(&self.study())
    }

    /// Returns the closing messages, or an error if the study could not be saved.
    pub(crate) fn close(&mut self) -> Result<Vec<String>, String> {
        self.notebook.close(&self.study())
    }

    fn study(&self) -> Reading<G> {
        self.game.with_tree(self.history.tree().clone())
    }

    fn last_move(&self) -> NodeId {
        self.history.node_at(self.history.stop_before(self.history.ply()).map_or(0, |ply| ply + 1))
    }
}

#[cfg(test)]
mod tests;
