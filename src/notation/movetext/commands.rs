//! The commands that programs embed in a comment: `[%eval 2.5] [%emt 0.8]`.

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
