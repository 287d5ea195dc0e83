//! What follows the tags in PGN and PDN: moves, numbers, comments, variations and the result.
//!
//! To read, `extent` finds a game's lines, `lexer` turns them into `tokens`, and `tree_builder` adds the variations and
//! notes to the main line. `write` does the reverse. `commands` handles `[%eval 2.5]` inside comments.

mod commands;
mod extent;
mod lexer;
mod tokens;
mod tree_builder;
mod write;

pub(crate) use commands::{append_command, notes_in};
pub(crate) use extent::read;
pub(crate) use lexer::{Dialect, Lexer, ends_word};
pub(crate) use tokens::{End, Movetext, Token};
pub(crate) use tree_builder::with_annotations;
pub(crate) use write::write;
