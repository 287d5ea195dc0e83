//! English and Polish draughts. Each type takes [`English`] or [`Polish`] as its parameter.
//!
//! ```
//! use reverses::draughts::{English, Position, Rules};
//! use reverses::{Engine, Format, Record};
//!
//! let mut game = Record::new(Position::<English>::start(Rules::default()));
//! for text in ["11-15", "22-18"] {
//!     game.play(game.last().parse_move(text)?)?;
//! }
//!
//! let mut engine = Engine::for_draughts(&"depth=4".parse()?)?;
//! game.play(engine.choose_move(game.last()).expect("the game is not over"))?;
//! assert!(game.to_text(Format::Pdn)?.contains("1. 11-15 22-18 2. 15x22"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`read_draughts`](crate::read_draughts) reads PDN.

// Rules: `variant`, `bits` and `square` (geometry), `board` and `captures` (move generation), `laws` (legal moves and
//   huffing), `draws`, `position`, `perft`.
// Search: `tree` and `node` (what negamax searches), `history`, `pruning`, `margins` (ProbCut), `score` (mate scores),
//   `tables` (tablebases), `engine` (settings, levels, book, bench).
// Evaluation: `evaluation` chooses between `eval` (classic) and `network` (NNUE-style); `train` fits both.
// Interfaces: `api` (public), `game` and `board_game` (for the commands), `advice`, `combinations`,
//   `notation`.

pub(crate) mod advice;
mod api;
mod bits;
mod board;
#[cfg(feature = "cli")]
mod board_game;
mod captures;
#[cfg(feature = "cli")]
mod combinations;
mod draws;
mod engine;
pub(crate) mod eval;
pub(crate) mod evaluation;
mod game;
mod history;
mod laws;
mod lead;
pub(crate) mod margins;
pub(crate) mod network;
mod node;
pub(crate) mod notation;
mod perft;
mod position;
mod pruning;
mod score;
mod square;
pub(crate) mod tables;
#[cfg(test)]
pub(crate) mod tests;
#[cfg(feature = "cli")]
pub(crate) mod train;
pub(crate) mod tree;
mod variant;

pub use laws::{Move, Rules};
pub use position::Position;
pub use square::Square;
pub(crate) use variant::Variant;
pub use variant::{English, Polish};
