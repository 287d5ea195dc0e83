//! What a game supplies, so that it can be read and written.

use std::path::Path;

use super::draft::Draft;
use super::error::RecordError;
use super::format::{Format, WriteError};
use super::lines::Lines;
use super::reading::{Found, Reading};
use crate::game::Game;
use crate::game::Record;
use crate::text::quoted;

/// The records of a binary file.
pub(crate) type Records<'a, G> = Box<dyn Iterator<Item = Result<Reading<G>, RecordError>> + 'a>;

/// A game's own formats. Encodings, limits, JSON, tables and the numbering of records are handled for it.
pub(crate) trait Notation: Game {
    /// What `read` carries from one record of a file to the next; `()` if nothing.
    type Memory: Default;

    /// The formats that `write` takes. JSON is always added.
    const FORMATS: &'static [Format];

    /// What to type for a position, for a message that follows "give".
    const TO_TYPE: &'static str;

    /// Whether a text that begins with `head` is about this game, or about a game that looks the same.
    ///
    /// Every game is asked after each line that is not a PGN tag, with the lines so far, until one says yes.
    /// If several do, the one that can read the most records is taken; if none does, the default game.
    fn recognises(head: &str) -> bool;

    /// Reads the record that begins on the next line, which must exist. `rules` are those that the user named, if any.
    ///
    /// It must consume at least part of that line, and all of a bad record, so that the next call starts cleanly. An
    /// error names the move at fault; the caller adds the file, the line and the record's number. To look past a
    /// complete record it must use only [`Lines::ready`], so that a line on stdin is answered at once.
    fn read(lines: &mut Lines<'_>, memory: &mut Self::Memory, rules: Option<Self::Rules>) -> Found<Self>;

    /// The records of a file that is not text, or `None` if the game has no such format.
    fn read_binary<'a>(
        _bytes: Box<dyn std::io::Read + 'a>,
        _path: Option<&Path>,
        _rules: Self::Rules,
    ) -> Option<Records<'a, Self>> {
        None
    }

    /// Appends the game, ending in a newline, in one of `FORMATS`. It takes from `draft` all that the format holds.
    fn write(draft: &mut Draft<'_, Self>, format: Format, out: &mut String) -> Result<(), WriteError>;

    /// [`Record::transcript`], for a game that can spell its moves without replaying them.
    fn transcript(record: &Record<Self>) -> String {
        record.transcript()
    }
}

/// Reads a text that is part of a record, such as a table's cell. It may hold no more than one game.
pub(super) fn read_part<G: Notation>(text: &str, rules: Option<G::Rules>) -> Found<G> {
    if text == "start" {
        return Some(Ok(Record::new(G::start(rules.unwrap_or_default())).into()));
    }
    let (mut lines, mut memory) = (Lines::of_text(text), G::Memory::default());
    let mut found = None;
    while lines.peek().is_some() && !matches!(found, Some(Err(_))) {
        found = match (found, G::read(&mut lines, &mut memory, rules)) {
            (Some(_), Some(Ok(_))) => Some(Err(format!("{} holds more than one game", quoted(text)).into())),
            (earlier, later) => later.or(earlier),
        };
    }
    found
}

/// The game that a position and moves give together. The moves may pass through the position, or follow it.
pub(super) fn read_beside<G: Notation>(position: &G, moves: &str) -> Result<Reading<G>, RecordError> {
    let read = |text: &str| read_part::<G>(text, Some(position.rules()));
    let spelt = position.to_string();
    let from_start = read(moves).and_then(Result::ok).filter(|Reading { record, .. }| {
        record.last().to_string() == spelt || record.steps().any(|(before, _)| before.to_string() == spelt)
    });
    let from_position = || match read(&format!("{spelt} {moves}")) {
        Some(Ok(reading)) if reading.record.moves().is_empty() => None,
        found => found,
    };
    let found = from_start.map(Ok).or_else(from_position);
    found.unwrap_or_else(|| Err(format!("{} is not a list of moves", quoted(moves)).into()))
}
