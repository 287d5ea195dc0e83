//! Reversi's formats, one to a file, and the choice among them by content.

mod board;
mod diagram;
mod fen;
mod ggf;
mod moves;
mod pgn;
mod problem;
mod properties;
mod scan;
mod sgf;
mod table;
#[cfg(test)]
mod tests;
mod transcript;
mod verdict;
mod wthor;

use std::io::Read;
use std::path::Path;

use super::{Move, Position, Rules};
use crate::game::ParseError;
use crate::notation::{Entry, Format, Found, Lines, Notation, Records, WriteError, tags};
use crate::reversi::Record;
use crate::text::quoted;

/// What the lines so far mean for the next.
#[derive(Default)]
pub(crate) struct Memory {
    /// The line before, if it was prose.
    title: Option<String>,
    seen_prose: bool,
    /// Whether the line before was a record in a bare list.
    in_list: bool,
    columns: Option<table::Columns>,
}

impl Notation for Position {
    type Memory = Memory;

    const FORMATS: &'static [Format] = &[Format::Transcript, Format::Ggf, Format::Pgn, Format::Sgf, Format::Obf];

    const TO_TYPE: &'static str = "64 cells of X, O and - and the side to move, or moves such as f5d6";

    fn recognises(head: &str) -> bool {
        head.lines().last().is_some_and(|line| properties::find(line).is_some() || is_line_record(line))
    }

    fn read(lines: &mut Lines<'_>, memory: &mut Memory, rules: Option<Rules>) -> Found<Self> {
        let in_list = std::mem::take(&mut memory.in_list) && !lines.follows_gap();
        let title = memory.title.take();
        let line = lines.peek()?;
        if is_comment(line) {
            lines.take();
            memory.in_list = in_list;
            return None;
        }
        if tags::begins(line) {
            return Some(pgn::read(lines, rules));
        }
        if let Some(offset) = properties::find(line) {
            lines.advance(offset);
            return properties::read(lines, rules.unwrap_or_default());
        }
        if let Some(found) = diagram::read(lines, title.as_deref(), rules.unwrap_or_default()) {
            return Some(found.map(|position| Record::new(position).into()));
        }
        let line = lines.take()?;
        let found = memory.columns.as_ref().and_then(|columns| columns.read(&line, rules));
        // A board's side to move may be in a column of its own.
        let found = found.filter(Result::is_ok).or_else(|| read_line(&line, Some(lines), rules));
        let found = found.or_else(|| (in_list && memory.is_stray(&line, lines)).then(|| Err(not_a_record(&line))));
        if found.is_some() {
            memory.in_list = title.is_none() || memory.columns.is_some();
        } else {
            memory.columns = table::Columns::of_header(&line).or(memory.columns.take());
            memory.seen_prose = true;
            memory.title = Some(line);
        }
        found
    }

    fn read_binary<'a>(bytes: Box<dyn Read + 'a>, path: Option<&Path>, rules: Rules) -> Option<Records<'a, Self>> {
        wthor::read(bytes, path, rules)
    }

    fn write(record: &Record, format: Format, out: &mut String) -> Result<(), WriteError> {
        match format {
            Format::Ggf | Format::Sgf if record.start().rules() != Rules::Modern => {
                let name = format.name();
                return Err(WriteError(format!("{name} can't hold a game under the 1887 rules; choose pgn or json")));
            }
            Format::Ggf => ggf::write(record, out),
            Format::Sgf => sgf::write(record, out),
            Format::Pgn => pgn::write(record, out),
            Format::Obf => problem::write(record.last(), "", out),
            _ => transcript::write(record, out),
        }
        Ok(())
    }

    fn transcript(record: &Record) -> String {
        let mut text = String::with_capacity(2 * record.moves().len());
        for &played in record.moves().iter().filter(|&&played| played != Move::Pass) {
            moves::spell(played, &mut text);
        }
        text
    }
}

impl Memory {
    /// Whether prose that comes straight after a record of a list is more likely a spoilt record.
    fn is_stray(&self, line: &str, lines: &mut Lines<'_>) -> bool {
        let lone_word = !self.seen_prose && !line.contains(' ');
        let is_row = self.columns.as_ref().is_some_and(|columns| columns.has_game_in(line));
        line.contains(char::is_alphanumeric) && (lone_word || is_row || lines.ready(0).is_some_and(is_line_record))
    }
}

/// Reads a record that begins within `line`, and may go on in the lines that follow.
fn read_line(line: &str, following: Option<&mut Lines<'_>>, rules: Option<Rules>) -> Found<Position> {
    let discs = board::find(line).or_else(|| fen::find(line));
    match discs {
        Some(found) => Some(found.and_then(|(discs, rest)| problem::read(discs, rest, following, rules))),
        None => transcript::read(line, following, rules.unwrap_or_default()),
    }
}

fn is_line_record(line: &str) -> bool {
    board::find(line).is_some() || fen::find(line).is_some() || transcript::is_in(line)
}

fn is_comment(line: &str) -> bool {
    // The serial numbers in an email's head can look like moves.
    let marks = ["%", "#", ";", "//", "Message-ID:", "In-Reply-To:", "References:", "Received:", "Content-Type:"];
    marks.iter().any(|mark| board::strip_word(line, mark).is_some())
}

fn not_a_record(line: &str) -> ParseError {
    ParseError(format!("{} is not a board or a list of moves; begin a comment with %", quoted(line)))
}

/// Reads the position in a tag or a property.
fn parse_position(text: &str, rules: Rules) -> Result<Position, ParseError> {
    let found = board::find(text).or_else(|| fen::find(text));
    let (discs, rest) = found.ok_or_else(|| ParseError(format!("{} is not a board", quoted(text))))??;
    let (side, _) = discs.side(rest).ok_or_else(board::no_side)?;
    Ok(discs.position(side, rules))
}

impl Entry<Position> {
    fn tagged(mut self, tags: Vec<(String, String)>) -> Self {
        self.record.tags = tags;
        self
    }
}

fn anti_game() -> ParseError {
    ParseError("games in which the fewest discs win are not supported".into())
}

fn wrong_size(size: &str) -> ParseError {
    ParseError(format!("its board has size {}; only 8 by 8 is supported", quoted(size)))
}

/// `2000-4-16` as PGN writes it, `2000.04.16`. Other text stays as it is.
fn dotted_date(date: &str) -> String {
    let numbers: Result<Vec<u16>, _> = date.split(['-', '.', '/']).map(str::parse::<u16>).collect();
    match numbers.as_deref() {
        Ok([year @ 1000..=9999, month, day]) => format!("{year}.{month:02}.{day:02}"),
        Ok([year @ 1000..=9999, month]) => format!("{year}.{month:02}.??"),
        _ => date.to_owned(),
    }
}
