//! What follows the tags in PGN and PDN: moves, numbers, comments, variations and the result.
//!
//! To read, `extent` finds a game's lines, `lexer` turns them into `tokens`, and `tree_builder` adds the variations and
//! notes to the main line. `write` does the reverse. This file has the commands in comments: `[%eval 2.5]`.

mod extent;
mod lexer;
mod tokens;
mod tree_builder;
mod write;

pub(crate) use extent::read;
pub(crate) use lexer::{Dialect, Lexer, ends_word};
pub(crate) use tokens::{End, Movetext, Token};
pub(crate) use tree_builder::with_annotations;
pub(crate) use write::write;

use crate::game::notes::Note;
use crate::notation::escape::Escapes;

const ESCAPES: Escapes = Escapes(&[']', '}', '\n']);

/// Parses a comment: as commands if it holds nothing else, and otherwise as one text comment.
pub(crate) fn notes_in(comment: &str) -> Vec<Note> {
    let command = |text: &str| {
        let inside = text.trim_start().strip_prefix("[%")?.strip_suffix(']')?;
        let (name, value) = inside.split_once(' ').unwrap_or((inside, ""));
        name.chars().all(|c| c.is_ascii_alphanumeric()).then(|| Note::command(name, ESCAPES.undo(value)))
    };
    let commands: Option<Vec<Note>> = comment.trim().split_inclusive(']').map(command).collect();
    commands.unwrap_or_else(|| vec![Note::Comment(comment.trim().into())])
}

/// Adds a command to the text of a comment.
pub(crate) fn append_command(name: &str, value: &str, comment: &mut String) {
    let gap = |needed: bool| if needed { " " } else { "" };
    comment.extend([gap(!comment.is_empty()), "[%", name, gap(!value.is_empty()), &ESCAPES.apply(value), "]"]);
}
