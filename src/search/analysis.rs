//! What a search found.

use std::time::Duration;

use crate::game::{Certainty, Score, Value};

/// One move's value and the play expected after it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line<M = crate::Move> {
    /// Never empty: the move itself, then the replies, passes included.
    pub moves: Vec<M>,
    /// For the side that makes the first move.
    pub score: Score,
    /// Whether `score` is proven.
    pub exact: bool,
    certainty: Certainty,
    /// Whether the opening book gave it, and no search.
    pub(crate) from_book: bool,
}

impl<M> Line<M> {
    pub(crate) fn new(moves: Vec<M>, value: Value) -> Self {
        Self { moves, score: value.score, exact: value.is_exact(), certainty: value.certainty, from_book: false }
    }

    /// `score`, with whether it is an estimate, a bound or a proof.
    pub fn value(&self) -> Value {
        Value { score: self.score, certainty: self.certainty }
    }

    /// Whether it is proven to be no better than `score`.
    pub(super) fn is_at_most(&self, score: Score) -> bool {
        self.value().ceiling().is_some_and(|ceiling| ceiling <= score)
    }
}

/// The result of a search, or its state so far.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis<M = crate::Move> {
    /// Best first. Empty only when the game is over.
    pub lines: Vec<Line<M>>,
    /// The best line's score, or the final margin when the game is over.
    pub score: Score,
    /// Whether `score` is proven.
    pub exact: bool,
    /// The plies of the deepest search that was completed.
    pub depth: u32,
    /// Positions visited, leaves included.
    pub nodes: u64,
    /// The time taken.
    pub elapsed: Duration,
    /// For a search to the end of the game: the percentage of its ProbCut cut-offs that are expected to be right. 100
    /// without forward pruning.
    pub(crate) confidence: Option<u8>,
}

impl<M> Analysis<M> {
    /// Whether the opening book gave all of it.
    pub(crate) fn is_from_book(&self) -> bool {
        !self.lines.is_empty() && self.lines.iter().all(|line| line.from_book)
    }
}

impl<M: Copy> Analysis<M> {
    /// `score`, with whether it is an estimate, a bound or a proof.
    pub fn value(&self) -> Value {
        let certainty = match self.lines.first() {
            _ if self.exact => Certainty::Exact,
            Some(first) if first.value().floor().is_some() => Certainty::AtLeast,
            Some(_) if self.lines.iter().all(|line| line.is_at_most(self.score)) => Certainty::AtMost,
            _ => Certainty::Estimate,
        };
        Value { score: self.score, certainty }
    }

    /// `None` when the game is over.
    pub fn best_move(&self) -> Option<M> {
        self.lines.first().map(|line| line.moves[0])
    }
}
