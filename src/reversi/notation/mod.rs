//! Reversi's file formats, one per module, and format detection by content.

mod board;
mod dates;
mod diagram;
mod fen;
mod ggf;
mod grid;
mod moves;
mod pgn;
mod problem;
mod properties;
mod refusals;
mod scan;
mod setup;
mod sgf;
mod sgf_tree;
mod sheet;
#[cfg(test)]
mod tests;
mod transcript;
mod verdict;
mod wthor;

use std::io::Read;
use std::path::Path;

use self::scan::{holds_record, is_comment};
use super::{Position, Rules};
use crate::notation::{
    Draft, Format, Found, Lines, Notation, Reading, RecordError, Records, WriteError, WriteErrorKind, tags,
};
use crate::reversi::Record;

/// The reader's state between lines.
#[derive(Default)]
pub(crate) struct Memory {
    /// The line before, if it was prose.
    title: Option<String>,
    seen_prose: bool,
    /// Whether the line before was a record in a bare list.
    in_list: bool,
    /// Whether the last game with moves was one of draughts.
    in_draughts: bool,
}

impl Notation for Position {
    type Memory = Memory;

    const FORMATS: &'static [Format] =
        &[Format::Transcript, Format::Ggf, Format::Pgn, Format::Sgf, Format::Obf, Format::Sheet];

    const TO_TYPE: &'static str = "64 cells of X, O and - and the side to move, or moves such as f5d6";

    fn recognises(head: &str) -> bool {
        let is_ours = |line| properties::find(line).is_some() || holds_record(line) || grid::is_column_letters(line);
        head.lines().last().is_some_and(|line| is_ours(tags::split_off(line).1))
    }

    fn read(lines: &mut Lines<'_>, memory: &mut Memory, rules: Option<Rules>) -> Found<Self> {
        let in_list = std::mem::take(&mut memory.in_list) && !lines.follows_gap();
        let (title, own_rules) = (memory.title.take(), rules.unwrap_or_default());
        if tags::begins(lines.peek()?) {
            return Some(pgn::read(lines, rules, &mut memory.in_draughts));
        }
        if let Some(found) = sheet::read(lines, own_rules).or_else(|| read_diagram(lines, title.as_deref(), own_rules))
        {
            return Some(found);
        }
        let line = lines.peek()?;
        if is_comment(line) {
            lines.take();
            memory.in_list = in_list;
            return None;
        }
        if let Some(offset) = properties::find(line) {
            if offset > 0 {
                lines.advance(offset);
                return None;
            }
            return Some(read_properties(lines, own_rules));
        }
        let line = lines.take()?;
        let found = read_line(&line, lines, rules);
        let found =
            found.or_else(|| (in_list && memory.is_stray(&line, lines)).then(|| Err(refusals::not_a_record(&line))));
        if found.is_some() {
            memory.in_list = title.is_none();
        } else {
            memory.seen_prose = true;
            memory.title = Some(line);
        }
        found
    }

    fn read_binary<'a>(bytes: Box<dyn Read + 'a>, path: Option<&Path>, rules: Rules) -> Option<Records<'a, Self>> {
        wthor::read(bytes, path, rules)
    }

    fn write(draft: &mut Draft<'_, Self>, format: Format, out: &mut String) -> Result<(), WriteError> {
        match format {
            Format::Ggf | Format::Sgf | Format::Sheet if draft.record.start().rules() != Rules::Modern => {
                let name = format.name();
                return Err(WriteErrorKind::Unsupported
                    .because(format!("{name} can't hold a game under the 1887 rules; choose pgn or json")));
            }
            Format::Ggf => ggf::write(draft, out),
            Format::Sgf => {
                sgf::write_root(draft, out);
                sgf_tree::write(draft, out);
            }
            Format::Pgn => pgn::write(draft, out)?,
            Format::Sheet => sheet::write(draft, out)?,
            Format::Obf => problem::write(draft, out),
            _ => problem::write_game(draft.record, out),
        }
        Ok(())
    }

    fn transcript(record: &Record) -> String {
        moves::run_together(record)
    }
}

impl Memory {
    /// Whether prose that directly follows a record in a list is more likely a malformed record.
    fn is_stray(&self, line: &str, lines: &mut Lines<'_>) -> bool {
        let lone_word = !self.seen_prose && !line.contains(' ');
        line.contains(char::is_alphanumeric) && (lone_word || lines.ready(0).is_some_and(holds_record))
    }
}

fn read_diagram(lines: &mut Lines<'_>, title: Option<&str>, rules: Rules) -> Found<Position> {
    Some(diagram::read(lines, title, rules)?.and_then(|position| transcript::read_after(position, "", lines)))
}

fn read_properties(lines: &mut Lines<'_>, rules: Rules) -> Result<Reading<Position>, RecordError> {
    let mut properties = properties::read(lines)?;
    if properties.get("BO").is_some() || properties.get("GM").is_some_and(|game| game.parse::<u32>().is_err()) {
        ggf::read(properties, rules)
    } else {
        let mut reading = sgf_tree::read(sgf::read(&mut properties, rules)?, &properties)?;
        (reading.source.format, reading.source.has_passes) = (Some(Format::Sgf), sgf_tree::has_passes(&properties));
        reading.source.settings = properties.spellings();
        Ok(reading)
    }
}

/// Reads a record that begins within `line`, and may go on in the lines that follow.
fn read_line(line: &str, following: &mut Lines<'_>, rules: Option<Rules>) -> Found<Position> {
    if let Some(found) = setup::find(line) {
        return Some(
            found.map_err(RecordError::from).and_then(|(discs, rest)| problem::read(discs, rest, following, rules)),
        );
    }
    match transcript::read(line, following, rules.unwrap_or_default()) {
        Some(Ok(reading)) => Some(pgn::with_tree_of(line, reading)),
        Some(Err(_)) if line.split([' ', '.']).take(3).any(refusals::is_draughts_move) => {
            Some(Err(refusals::algebraic_draughts()))
        }
        other => refusals::of_numbers(line).map(Err).or(other),
    }
}
