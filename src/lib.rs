//! A fast Reversi (Othello) engine.

mod atomic_file;
mod cli;
mod engine;
mod game;
mod record;
mod reversi;
mod search;
mod text;

#[doc(hidden)]
pub use cli::main as run_command_line;
pub use engine::{Engine, Settings, SettingsError};
pub use game::{Colour, MoveError, Outcome, ParseError, Score};
pub use record::Record;
pub use reversi::{Move, Position, Rules, Square};
pub use search::{Analysis, Line};
