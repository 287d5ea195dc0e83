//! A fast Reversi (Othello) and draughts engine: the library behind the `reverses` program.
//!
//! Read a position, analyze it, and play a move:
//!
//! ```
//! use reverses::{Colour, Engine, Position};
//!
//! let position: Position = "----------XXX--OOOXOXOOOOOOOXOOOO-OOXOOOOOOOOXOO---XXXX---XXXXX- X".parse()?;
//! let mut engine = Engine::new(&"depth=10,exact-at=20".parse()?)?;
//!
//! let analysis = engine.analyze(&position);
//! let best = analysis.best_move().expect("the game is not over");
//! assert_eq!((best.to_string().as_str(), analysis.score.to_f64(), analysis.exact), ("f2", 8.0, true));
//!
//! let next = position.play(best)?;
//! assert_eq!(next.to_move(), Colour::White);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | choose limits, threads and the evaluation, in the command line's words | [`Settings`] |
//! | tell an estimate from a bound or a proof | [`Value`] |
//! | watch a search, or stop it | [`Search`] |
//! | solve, or evaluate without a search | [`Engine::solve`], [`Engine::evaluate`] |
//! | hand over bitboards, or find mirror images | [`Position::from_bitboards`], [`Symmetry`] |
//! | read, build and write games | [`read_games`], [`Record::play`], [`Record::to_text`] |
//! | play English or Polish draughts | [`draughts`] |
//!
//! Each error has a `kind` to match on. The default feature `cli` is the program: a library's users
//! can leave it out, and its dependencies with it.

// The shared modules have helpers that only the commands call. The default build finds those that nothing calls.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod api;
mod atomic_file;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod benchmarks;
#[cfg(feature = "cli")]
mod book;
#[cfg(feature = "cli")]
mod cli;
mod cpu;
mod decode;
#[cfg(any(feature = "cli", feature = "internals"))]
mod dominoes;
pub mod draughts;
mod engine;
#[cfg(any(all(test, feature = "cli"), feature = "internals"))]
#[doc(hidden)]
pub mod fuzzing;
mod game;
mod games;
#[cfg(feature = "cli")]
mod learning;
mod memory;
mod notation;
#[cfg(feature = "cli")]
mod output;
mod parallel;
#[cfg(feature = "cli")]
mod play;
#[cfg(feature = "cli")]
mod playable;
#[cfg(feature = "cli")]
mod protocol;
mod reader_thread;
mod reversi;
#[cfg(feature = "cli")]
mod review;
mod search;
mod sort;
#[cfg(feature = "cli")]
mod study;
mod text;
#[cfg(feature = "cli")]
mod tournament;
#[cfg(feature = "cli")]
mod train;

pub use api::{Engine, Search, read_draughts, read_games};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as run_command_line;
pub use engine::{Settings, SettingsError, SettingsErrorKind};
pub use game::Record;
pub use game::{Certainty, Colour, MoveError, MoveErrorKind, Outcome, ParseError, ParseErrorKind, Score, Value};
pub use notation::{Format, ReadError, ReadErrorKind, WriteError, WriteErrorKind};
pub use reversi::{Move, Position, Rules, Square, Symmetry};
pub use search::{Analysis, Line};
