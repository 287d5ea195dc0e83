//! A fast Reversi (Othello) engine: the library behind the `reverses` program.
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
//! [`Settings`] takes the words of the command line. [`read_games`] reads every format
//! that the program reads, and [`Record::to_text`] writes them.

mod api;
mod atomic_file;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod benchmarks;
mod book;
mod cli;
mod decode;
mod draughts;
mod engine;
#[cfg(any(test, feature = "internals"))]
#[doc(hidden)]
pub mod fuzzing;
mod game;
mod games;
mod memory;
mod notation;
mod output;
mod parallel;
mod play;
mod protocol;
mod reversi;
mod review;
mod search;
mod text;
mod tournament;
mod train;

pub use api::{Analysis, Engine, Line, Record, read_games};
#[doc(hidden)]
pub use cli::main as run_command_line;
pub use engine::{Settings, SettingsError};
pub use game::{Colour, MoveError, Outcome, ParseError, Score};
pub use notation::{Format, ReadError, ReadErrorKind, WriteError};
pub use reversi::{Move, Position, Rules, Square};
