//! What reading one record gives.

use super::error::Refusal;
use crate::game::Game;
use crate::game::Record;
use crate::game::variations::GameTree;

/// One record of a file, as it was read. A position is a game without moves.
#[derive(Clone, Debug)]
pub(crate) struct Reading<G: Game> {
    pub(crate) record: Record<G>,
    /// The record as its main line, with comments and variations. `None` if it has none, as most games don't.
    pub(crate) tree: Option<Box<GameTree<G>>>,
    /// The moves that were cut off the record, if only its beginning was asked for.
    pub(crate) sequel: Vec<G::Move>,
    /// The exact scores that a problem file gives for the last position.
    pub(crate) stated: Vec<Stated<G::Move>>,
    /// What the user should know about how the record was read.
    pub(crate) notes: Vec<String>,
}

impl<G: Game> From<Record<G>> for Reading<G> {
    fn from(record: Record<G>) -> Self {
        Self { record, tree: None, sequel: Vec::new(), stated: Vec::new(), notes: Vec::new() }
    }
}

impl<G: Game> Reading<G> {
    pub(crate) fn noting(mut self, note: Option<impl Into<String>>) -> Self {
        self.notes.extend(note.map(Into::into));
        self
    }
}

/// An exact score for the side to move: after a move, or of the position itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stated<M> {
    pub(crate) after: Option<M>,
    pub(crate) score: i32,
}

/// What a parser found: `None` for a title, a comment or other prose.
pub(crate) type Found<G> = Option<Result<Reading<G>, Refusal>>;
