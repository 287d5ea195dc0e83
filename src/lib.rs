//! A fast Reversi (Othello) engine.

mod api;
mod atomic_file;
mod book;
mod cli;
mod draughts;
mod engine;
#[cfg(any(test, feature = "internals"))]
#[doc(hidden)]
pub mod fuzzing;
mod game;
mod memory;
mod notation;
mod play;
mod protocol;
mod record;
mod reversi;
mod review;
mod search;
mod text;
mod tournament;
mod train;
mod tune;

pub use api::{Engine, read_games};
#[doc(hidden)]
pub use cli::main as run_command_line;
pub use engine::{Settings, SettingsError};
pub use game::{Colour, MoveError, Outcome, ParseError, Score};
pub use notation::{Format, ReadError, WriteError};
pub use record::Record;
pub use reversi::{Move, Position, Rules, Square};
pub use search::{Analysis, Line};
