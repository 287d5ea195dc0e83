//! Reversi: its rules, move generation, evaluations and endgame solver.
//!
//! | Topic | Where |
//! | --- | --- |
//! | Bitboards | `square.rs`, `board.rs`; `position.rs` adds colours, rules and checked moves |
//! | Move generation and flips | `kernel/`, with portable, AVX2, AVX-512 and NEON versions |
//! | Move ordering, ProbCut, history table | `tree/`, which plugs Reversi into `crate::search` |
//! | Endgame solver, up to 12 empties | `solver/`, with stability cut-offs from `stability.rs` |
//! | Learned evaluation (NNUE-style) | `eval/learned.rs`, `eval/patterns.rs`; trained by `train/` |
//! | Classic evaluation | `eval/classic.rs` |
//! | Search constants | `tuning.rs`, and `pruning.rs` for the midgame; `schedule.rs` plans the iterations |
//! | Levels, opening book, file formats | `engine/`, `notation/` |

pub(crate) mod advice;
pub(crate) mod board;
#[cfg(feature = "cli")]
mod board_game;
#[cfg(feature = "tuning")]
pub(crate) mod census;
mod engine;
pub(crate) mod eval;
pub(crate) mod kernel;
mod notation;
mod perft;
mod position;
pub(crate) mod proof_cost;
pub(crate) mod pruning;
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
