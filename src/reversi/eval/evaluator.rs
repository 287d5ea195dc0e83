//! What the search asks of an evaluation.

use super::errors::ErrorModel;
use crate::game::Score;
use crate::reversi::board::Board;
use crate::reversi::kernel::Kernel;
use crate::reversi::square::{Bits, Square};
use crate::search::eval_cache::Estimate;

/// Only a finished game is worth all 64 discs.
pub(crate) const HIGHEST_ESTIMATE: Score = Score::whole(63);

pub(crate) trait Evaluator: Sync {
    /// What is kept up to date from move to move.
    type State: Copy + Send + Sync;

    fn state(&self, board: Board) -> Self::State;

    /// The other side's state after a disc on `square` has reversed `flips`.
    fn played(&self, state: &Self::State, square: Square, flips: Bits) -> Self::State;

    fn passed(&self, state: &Self::State) -> Self::State;

    /// For a board on which the side to move has `moves`, at least one.
    fn estimate<K: Kernel>(&self, kernel: K, state: &Self::State, board: Board, moves: Bits) -> Estimate;

    /// How far shallow searches stray from deep ones, if that has been measured.
    fn errors(&self) -> Option<&ErrorModel>;
}
