//! Reversi: its rules, kernels, evaluations and endgame solver.

pub(crate) mod advice;
pub(crate) mod board;
pub(crate) mod book;
#[cfg(feature = "tuning")]
pub(crate) mod census;
pub(crate) mod effort;
pub(crate) mod eval;
pub(crate) mod kernel;
mod notation;
mod perft;
mod position;
#[cfg(any(test, feature = "internals"))]
pub(crate) mod random_games;
mod rules;
pub(crate) mod schedule;
pub(crate) mod solver;
pub(crate) mod square;
mod stability;
pub(crate) mod tree;
pub(crate) mod tuning;

pub use board::Symmetry;
pub use position::Position;
pub use rules::Rules;
pub use square::{Move, Square};

/// A game of Reversi.
pub(crate) type Record = crate::game::Record<Position>;
