//! How near a limited search comes to known exact scores.

use std::fmt::{self, Display};

use crate::game::Score;
use crate::reversi::Move;
use crate::search::Analysis;
use crate::text::grouped;

#[derive(Default)]
pub(crate) struct Accuracy {
    pub(crate) positions: u64,
    error: f64,
    /// How many positions come with scores for their moves, and in how many of those a best move was chosen.
    with_moves: u64,
    best_chosen: u64,
    nodes: u64,
}

impl Accuracy {
    /// `stated` holds the exact scores of moves, or of the position itself.
    pub(crate) fn add(&mut self, found: &Analysis<Move>, stated: &[(Option<Move>, Score)]) {
        let Some(best) = stated.iter().map(|&(_, score)| score).max() else { return };
        self.positions += 1;
        self.error += (found.score - best).to_f64().abs();
        self.nodes += found.nodes;
        if stated.iter().any(|(stated_move, _)| stated_move.is_some()) {
            self.with_moves += 1;
            self.best_chosen += u64::from(stated.contains(&(found.best_move(), best)));
        }
    }
}

impl Display for Accuracy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} positions, mean error {:.2} discs", self.positions, self.error / self.positions as f64)?;
        if self.with_moves > 0 {
            write!(f, ", a best move in {:.1}%", 100.0 * self.best_chosen as f64 / self.with_moves as f64)?;
        }
        write!(f, ", {} nodes", grouped(self.nodes))
    }
}
