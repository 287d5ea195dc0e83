//! The classic and the learned evaluation. Both score in discs with integer arithmetic, so that every CPU agrees.

pub(crate) mod classic;
pub(crate) mod errors;
mod first_network;
mod indices;
pub(crate) mod learned;
mod packing;
pub(crate) mod patterns;
pub(crate) mod weights;

use self::errors::ErrorModel;
use crate::game::Score;
use crate::reversi::board::Board;
use crate::reversi::kernel::Kernel;
use crate::reversi::square::{Bits, Square};
use crate::search::eval_cache::Estimate;

/// Only a finished game is worth all 64 discs.
pub(crate) const HIGHEST_ESTIMATE: Score = Score::whole(63);

/// What the search asks of an evaluation.
pub(crate) trait Evaluator: Sync {
    /// What is updated incrementally from move to move.
    type State: Copy + Send + Sync;

    fn state(&self, board: Board) -> Self::State;

    /// The state after a move on `square` that flips `flips`, with the opponent to move.
    fn played(&self, state: &Self::State, square: Square, flips: Bits) -> Self::State;

    fn passed(&self, state: &Self::State) -> Self::State;

    /// The static score of `board`. `moves` is its legal squares, and must not be empty.
    fn estimate<K: Kernel>(&self, kernel: K, state: &Self::State, board: Board, moves: Bits) -> Estimate;

    /// ProbCut's error model, if the evaluation has been calibrated.
    fn errors(&self) -> Option<&ErrorModel>;
}
