//! Reversi: its rules, kernels, evaluations and endgame solver.

pub(crate) mod advice;
pub(crate) mod board;
#[cfg(feature = "cli")]
mod board_game;
pub(crate) mod book;
#[cfg(feature = "tuning")]
pub(crate) mod census;
pub(crate) mod effort;
mod engine;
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
#[cfg(feature = "cli")]
pub(crate) mod train;
pub(crate) mod tree;
pub(crate) mod tuning;

pub use board::Symmetry;
pub use position::Position;
pub use rules::Rules;
pub use square::{Move, Square};

/// A game of Reversi.
pub(crate) type Record = crate::game::Record<Position>;
