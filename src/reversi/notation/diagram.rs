//! Boards drawn over eight lines, as Edax, gtp-rhino and people draw them.

use super::board::{Discs, is_cell};
use crate::game::{Colour, ParseError};
use crate::notation::Lines;
use crate::reversi::{Position, Rules};

/// Fewer rows than this may be an underline or a list.
const FEWEST_ROWS: usize = 4;
/// Our own mark for a square that can be played.
const LEGAL: char = '+';

struct Row {
    number: Option<usize>,
    cells: Vec<char>,
    notes: String,
}

/// Takes the diagram that begins on the next line, if one does. `title` is the prose just above it.
pub(super) fn read(lines: &mut Lines<'_>, title: Option<&str>, rules: Rules) -> Option<Result<Position, ParseError>> {
    let mut rows = Vec::new();
    let mut length = 0;
    // Room for a heading, and for a rule above each row.
    while rows.len() < 8
        && length < 20
        && let Some(line) = lines.peek_at(length)
    {
        if !is_frame(line) {
            let Some(row) = row(line) else { break };
            rows.push(row);
        }
        length += 1;
    }
    if rows.len() < FEWEST_ROWS {
        return None;
    }
    for _ in 0..length {
        lines.take();
    }
    Some(position(rows, lines, title, rules))
}

fn position(
    mut rows: Vec<Row>,
    lines: &mut Lines<'_>,
    title: Option<&str>,
    rules: Rules,
) -> Result<Position, ParseError> {
    if rows.len() < 8 {
        return Err(ParseError(format!(
            "the diagram's row {} is missing or is not 8 cells of X, O and -",
            rows.len() + 1
        )));
    }
    rows.sort_by_key(|row| row.number);
    if rows.iter().zip(1..).any(|(row, number)| row.number != rows[0].number.and(Some(number))) {
        return Err(ParseError("the diagram's rows are not numbered 1 to 8".into()));
    }
    let discs = Discs::of(&rows.iter().flat_map(|row| row.cells.iter().copied()).collect::<Vec<_>>(), None)?;
    if discs.white == 0 && rows.iter().any(|row| row.cells.contains(&'●')) {
        return Err(ParseError("the diagram has lost its colours; copy it from output made with NO_COLOR=1".into()));
    }
    let notes = rows.iter().map(|row| row.notes.as_str()).chain(title);
    let side = notes.into_iter().find_map(|note| side_named(note, discs)).or_else(|| side_below(lines, discs));
    let missing = || ParseError("the diagram does not say who is to move; add a line such as \"Black to move\"".into());
    Ok(discs.position(side.ok_or_else(missing)?, rules))
}

fn row(line: &str) -> Option<Row> {
    let number = line.chars().next()?.to_digit(9).filter(|&number| number > 0);
    let mut rest = line[usize::from(number.is_some())..].chars();
    let cells: Vec<char> =
        rest.by_ref().filter(|&c| !is_spacing(c)).take(8).map(|c| if c == LEGAL { '-' } else { c }).collect();
    let notes = rest.as_str();
    let next = notes.split(is_spacing).find(|word| !word.is_empty()).unwrap_or_default();
    let goes_on = notes.starts_with(is_cell) && next.len() > 1 || next.len() > 1 && next.chars().all(is_cell);
    let ends_well = !goes_on && (number.is_some() || next.is_empty());
    let sound = cells.len() == 8 && cells.iter().all(|&cell| is_cell(cell)) && ends_well;
    sound.then(|| Row { number: number.map(|number| number as usize), cells, notes: notes.to_owned() })
}

fn is_spacing(c: char) -> bool {
    matches!(c, ' ' | '\t' | '|' | '│' | '(' | ')')
}

/// The column letters, or a rule between rows.
fn is_frame(line: &str) -> bool {
    let marks = || line.chars().filter(|&c| !is_spacing(c));
    marks().map(|c| c.to_ascii_lowercase()).eq('a'..='h')
        || (line.starts_with('+') || line.contains('─')) && marks().all(|c| matches!(c, '+' | '-' | '─'..='╿'))
}

/// Finds `O to move`, `Black to play`, `White's turn` or `Next move: Black`.
fn side_named(note: &str, discs: Discs) -> Option<Colour> {
    let note = note.to_lowercase();
    let before =
        [" to move", " must pass", " to play", "'s turn", "'s move"].iter().find_map(|phrase| note.split_once(phrase));
    let named = match before {
        Some((before, after)) if !after.starts_with(':') => {
            before.split(' ').rfind(|word| discs.side(word).is_some())?
        }
        _ => ["move:", "turn:", "play:"].iter().find_map(|label| note.split_once(label))?.1,
    };
    discs.side(named).map(|(side, _)| side)
}

/// Takes the line under the diagram that names the side.
fn side_below(lines: &mut Lines<'_>, discs: Discs) -> Option<Colour> {
    while lines.peek().is_some_and(is_frame) {
        lines.take();
    }
    let line = lines.peek()?;
    let alone = discs.side(line).filter(|(_, rest)| rest.is_empty()).map(|(side, _)| side);
    alone.or_else(|| side_named(line, discs)).inspect(|_| drop(lines.take()))
}
