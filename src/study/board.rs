//! A game under study: a place in its tree, and the changes to that tree, each saved as it is made.

use std::path::Path;

use super::notebook::Notebook;
use crate::game::Record;
use crate::game::variations::{GameTree, MAX_MOVES, NodeId};
use crate::notation::{Notation, Reading};
use crate::play::history::History;
use crate::text::grouped;

pub(crate) struct StudyBoard<G: Notation> {
    pub(crate) history: History<G>,
    pub(crate) tags: Vec<(String, String)>,
    pub(crate) notebook: Notebook,
}

/// What went wrong, for the user. A change that could not be saved still stands on the board.
type Outcome = Result<(), String>;

impl<G: Notation> StudyBoard<G> {
    /// At the end of the game. If `folder` has a study of this very game, that is taken up.
    pub(crate) fn open(game: Reading<G>, source: Option<&Path>, folder: Option<&Path>) -> Self {
        let (notebook, Reading { record, tree, .. }) = Notebook::open(game, source, folder);
        let tree = tree.map_or_else(|| GameTree::new(&record), |tree| *tree);
        Self { history: History::in_tree(tree), tags: record.tags, notebook }
    }

    /// The whole line on show, beyond the position too.
    pub(crate) fn line(&self) -> Record<G> {
        self.history.tree().record_to(self.history.node_at(self.history.last_ply()))
    }

    /// Follows a move that the tree has, or begins a variation with it.
    pub(crate) fn play(&mut self, legal_move: G::Move) -> Outcome {
        let is_known = self.moves_here().any(|(_, known)| known == legal_move);
        if !is_known && self.history.tree().is_full() {
            return Err(format!("A study holds at most {} moves; begin another.", grouped(MAX_MOVES as u64)));
        }
        self.history.branch(legal_move);
        if is_known { Ok(()) } else { self.save() }
    }

    /// The moves that the tree has in this position, the main one first.
    pub(crate) fn moves_here(&self) -> impl Iterator<Item = (NodeId, G::Move)> + '_ {
        let tree = self.history.tree();
        tree.children(self.history.node()).iter().filter_map(|&child| Some((child, tree.arrival(child)?.1)))
    }

    /// Puts the next of the alternatives to the last move, or the one before, in its place.
    pub(crate) fn switch_variation(&mut self, forwards: bool) {
        let Some(ply) = self.history.stop_before(self.history.ply()) else { return };
        let others = self.history.tree().children(self.history.node_at(ply));
        let now = others.iter().position(|&other| other == self.history.node_at(ply + 1)).unwrap_or_default();
        self.history.visit(others[(now + if forwards { 1 } else { others.len() - 1 }) % others.len()]);
    }

    /// Goes to where the line left the game, or stays if that is still ahead.
    pub(crate) fn return_to_game(&mut self) {
        let ply = self.history.departure().unwrap_or(usize::MAX).min(self.history.ply());
        self.history.visit(NodeId::ROOT);
        self.history.go_to(ply);
    }

    /// Makes the line on show the game.
    pub(crate) fn promote(&mut self) -> Outcome {
        let end = self.history.node_at(self.history.last_ply());
        self.history.tree_mut().promote(end);
        // The result was that of the other line.
        self.tags.retain(|(name, _)| name != "Result");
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

    /// Of the last move, which a forced pass may have followed.
    pub(crate) fn comment(&self) -> &str {
        self.history.tree().comment(self.last_move())
    }

    pub(crate) fn set_comment(&mut self, text: &str) -> Outcome {
        let node = self.last_move();
        *self.history.tree_mut().comment_mut(node) = text.trim().into();
        self.save()
    }

    /// Saves to `path` too, from now on.
    pub(crate) fn save_to(&mut self, path: &Path, force: bool) -> Outcome {
        self.notebook.add_file(path, force, &self.tags, self.history.tree())
    }

    fn last_move(&self) -> NodeId {
        self.history.node_at(self.history.stop_before(self.history.ply()).map_or(0, |ply| ply + 1))
    }

    fn save(&mut self) -> Outcome {
        self.notebook.save(&self.tags, self.history.tree())
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::ChaCha8Rng;
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::draughts::{self, English};
    use crate::notation::{self, Format};
    use crate::reversi;
    use crate::study::library;

    fn game<G: Notation>(transcript: &str) -> Reading<G> {
        Record::from_transcript(G::start(G::Rules::default()), transcript).unwrap().into()
    }

    fn text<G: Notation>(board: &StudyBoard<G>, format: Format) -> String {
        let mut text = String::new();
        notation::write_tree(&[], board.history.tree(), format, &mut text).unwrap();
        text
    }

    #[test]
    fn a_variation_is_found_again_with_its_game() {
        let folder = tempfile::tempdir().unwrap();
        let open = |moves| StudyBoard::<reversi::Position>::open(game(moves), None, Some(folder.path()));
        let mut board = open("f5d6c3");
        board.history.go_to(1);
        board.play("f6".parse().unwrap()).unwrap();
        board.set_comment("the diagonal").unwrap();
        board.return_to_game();
        assert_eq!((board.history.ply(), board.line().transcript().as_str()), (1, "f5d6c3"));

        let mut again = open("f5d6c3");
        again.history.go_to(2);
        again.switch_variation(true);
        assert_eq!((again.line().transcript().as_str(), again.comment()), ("f5f6", "the diagonal"));
        assert!(!text(&open("f5d6c5"), Format::Pgn).contains("f6"));
    }

    #[test]
    fn version_1_opens_whole() {
        let path = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/study-1.pgn"));
        let mut board = StudyBoard::<reversi::Position>::open(library::only_game(path).unwrap(), None, None);
        board.history.go_to(2);
        board.switch_variation(false);
        assert_eq!((board.line().transcript().as_str(), board.comment()), ("f5f6e6", "the diagonal"));
    }

    #[test]
    fn a_file_of_other_games_is_not_saved_over() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games.pgn");
        let games = "[Event \"a\"]\n1. f5 *\n\n[Event \"b\"]\n1. d3 *\n";
        std::fs::write(&path, games).unwrap();
        let mut board = StudyBoard::<reversi::Position>::open(game("f5"), Some(&path), None);
        assert!(board.save_to(&path, false).unwrap_err().contains("name another file"));
        assert_eq!(std::fs::read_to_string(&path).unwrap(), games);
    }

    fn any_study_is_saved_whole<G: Notation>(name: &str, format: Format) {
        let mut random = ChaCha8Rng::seed_from_u64(1887);
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(name);
        let mut board = StudyBoard::<G>::open(game(""), None, Some(folder.path()));
        board.save_to(&path, false).unwrap();
        for _ in 0..120 {
            match random.random_range(0..12) {
                0 => board.history.go_to(random.random_range(0..=board.history.last_ply())),
                1 => board.switch_variation(random.random()),
                2 => board.promote().unwrap(),
                3 => board.delete().unwrap(),
                4 => board.set_comment("a (comment) with ] and \\ in it").unwrap(),
                _ => board
                    .history
                    .position()
                    .legal_moves()
                    .choose(&mut random)
                    .iter()
                    .for_each(|&&next| board.play(next).unwrap()),
            }
        }
        let saved = StudyBoard::<G>::open(library::only_game(&path).unwrap(), None, None);
        assert_eq!(text(&saved, format), text(&board, format));
        assert!(text(&saved, format).matches('(').count() > 5);
    }

    #[test]
    fn any_study_is_saved_whole_in_each_format() {
        any_study_is_saved_whole::<reversi::Position>("a.pgn", Format::Pgn);
        any_study_is_saved_whole::<reversi::Position>("a.SGF", Format::Sgf);
        any_study_is_saved_whole::<draughts::Position<English>>("a.pdn", Format::Pdn);
    }
}
