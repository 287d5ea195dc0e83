//! Reversi: its rules, kernels, evaluations and endgame solver.

pub(crate) mod board;
pub(crate) mod kernel;
mod perft;
mod position;
mod rules;
pub(crate) mod square;

pub use position::Position;
pub use rules::Rules;
pub use square::{Move, Square};
