//! Draughts in writing: PDN, and lines that hold a FEN, moves or both.

pub(super) mod fen;
pub(super) mod moves;
mod movetext;
mod pdn;
pub(crate) mod practice;
mod recognise;
#[cfg(test)]
mod tests;

use self::movetext::Movetext;
use super::{Position, Rules, Square, Variant};
use crate::game::Record;
use crate::notation::{Format, Found, Lines, Notation, WriteError, tags};
use crate::text::quoted;

/// More than a game has moves.
const MOST_JOINED_LINES: usize = 1000;

impl<V: Variant> Notation for Position<V> {
    type Memory = Option<pdn::Tags>;

    const FORMATS: &'static [Format] = &[Format::Pdn, Format::Transcript, Format::Obf];

    const TO_TYPE: &'static str = if V::INTERNATIONAL {
        "a FEN such as W:W31-50:B1-20, or moves such as 32-28 19-23"
    } else {
        "a FEN such as B:W21-32:B1-12, moves such as 11-15 22-18, or practice-1"
    };

    fn recognises(head: &str) -> bool {
        recognise::game_type(head) == Some(V::GAME_TYPE)
    }

    fn read(lines: &mut Lines<'_>, carried: &mut Self::Memory, rules: Option<Rules<V>>) -> Found<Self> {
        let line = lines.peek()?;
        let label = line.len() - movetext::without_label(line).len();
        if label > 0 {
            lines.advance(label);
        }
        let line = lines.peek()?;
        let is_numbered =
            line.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with('.') && !line.starts_with('.');
        if carried.is_some()
            || tags::begins(line)
            || is_numbered
            || line.starts_with(['{', '('])
            || line.starts_with("/FEN")
        {
            return pdn::read(lines, carried, rules);
        }
        read_lines(lines, rules)
    }

    fn write(record: &Record<Self>, format: Format, out: &mut String) -> Result<(), WriteError> {
        match format {
            Format::Pdn => pdn::write(record, out),
            Format::Obf => out.extend([&fen::write(&record.last().state), "\n"]),
            _ => write_line(record, out),
        }
        Ok(())
    }
}

/// Reads a line, and those after it that go on with its game. Lines are separate games if each can be one.
fn read_lines<V: Variant>(lines: &mut Lines<'_>, rules: Option<Rules<V>>) -> Found<Position<V>> {
    let mut text = lines.take()?;
    let mut found = read_line(&text, rules);
    let is_sound = |found: &Found<Position<V>>| matches!(found, Some(Ok(_)));
    for joined in 0..MOST_JOINED_LINES {
        let Some(next) = is_sound(&found).then(|| lines.ready(0)).flatten() else { break };
        if !next.starts_with(|c: char| c.is_ascii_digit()) || joined == 0 && is_sound(&read_line(next, rules)) {
            break;
        }
        text = format!("{text} {next}");
        let longer = read_line(&text, rules);
        if !is_sound(&longer) {
            break;
        }
        found = longer;
        lines.take();
    }
    found
}

/// Reads a practice game's name, or a start and the moves from it. Anything else is prose.
fn read_line<V: Variant>(line: &str, rules: Option<Rules<V>>) -> Found<Position<V>> {
    if let Some(practice) = practice::named(line) {
        return Some(practice.record(rules).map(Into::into));
    }
    let (fen, moves) = match line.split_once(' ').unwrap_or((line, "")) {
        ("start", moves) => ("", moves),
        _ if fen::begins(line) => fen::split(line),
        _ if line.starts_with(|c: char| c.is_ascii_digit()) && !movetext::is_result(line) => ("", line),
        _ => return None,
    };
    Some(pdn::record(vec![("FEN".into(), fen.into())], Movetext::of_line(moves), rules).map(pdn::entry))
}

fn write_line<V: Variant>(record: &Record<Position<V>>, out: &mut String) {
    let line = match (record.start().is_start(), record.transcript()) {
        (true, moves) if moves.is_empty() => "start".into(),
        (true, moves) => moves,
        (false, moves) => format!("{} {moves}", fen::write(&record.start().state)),
    };
    out.extend([line.trim_end(), "\n"]);
}

fn read_square<V: Variant>(text: &str) -> Result<Square<V>, String> {
    let number = text.parse().ok().filter(|_| !text.starts_with('+'));
    number
        .and_then(Square::numbered)
        .ok_or_else(|| format!("{} is not a square; in {} they run from 1 to {}", quoted(text), V::TITLE, V::SQUARES))
}
