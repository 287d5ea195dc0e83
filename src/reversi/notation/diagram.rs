//! Boards drawn over eight lines, as Edax, gtp-rhino and people draw them.

use super::board::{Discs, is_cell};
use super::grid::{self, is_frame, is_spacing};
use crate::game::Colour;
use crate::notation::{Lines, ReadErrorKind, RecordError};
use crate::reversi::{Position, Rules};
use crate::sort::SortFew;

/// This program's mark for a legal move.
const LEGAL: char = '+';
/// Stands for an empty spreadsheet cell.
const BLANK: char = '□';

struct Row {
    number: Option<usize>,
    cells: Vec<char>,
    notes: String,
}

/// Takes the diagram that begins on the next line, if one does. `title` is the prose just above it.
pub(super) fn read(lines: &mut Lines<'_>, title: Option<&str>, rules: Rules) -> Option<Result<Position, RecordError>> {
    let (rows, length) = grid::find(lines, |line, _| parted_row(line).or_else(|| drawn_row(line.trim())))?;
    if rows.iter().all(Row::is_blank) {
        return None;
    }
    let has_ninth_row = rows[0].is_blank() && lines.ready(length).and_then(parted_row).is_some();
    (0..length).for_each(|_| drop(lines.take()));
    if has_ninth_row {
        return Some(Err(ReadErrorKind::Ambiguous.because("the board has more than 8 rows; number them from 1 to 8")));
    }
    Some(position(rows, lines, title, rules))
}

impl Row {
    fn is_blank(&self) -> bool {
        self.number.is_none() && self.cells.iter().all(|&cell| cell == BLANK)
    }
}

fn position(
    mut rows: Vec<Row>,
    lines: &mut Lines<'_>,
    title: Option<&str>,
    rules: Rules,
) -> Result<Position, RecordError> {
    if rows.len() < 8 {
        return Err(RecordError::from(format!(
            "the diagram's row {} is missing or is not 8 cells of X, O and -",
            rows.len() + 1
        )));
    }
    rows.sort_few_by_key(|row| row.number);
    if rows.iter().zip(1..).any(|(row, number)| row.number != rows[0].number.and(Some(number))) {
        return Err(RecordError::from("the diagram's rows are not numbered 1 to 8"));
    }
    let discs = Discs::of(&rows.iter().flat_map(|row| row.cells.iter().copied()).collect::<Vec<_>>(), None)?;
    if discs.white == 0 && rows.iter().any(|row| row.cells.contains(&'●')) {
        return Err(RecordError::from("the diagram has lost its colours; copy it from output made with NO_COLOR=1"));
    }
    let notes = rows.iter().map(|row| row.notes.as_str()).chain(title);
    let side = notes.into_iter().find_map(|note| side_named(note, discs)).or_else(|| side_below(lines, discs));
    let missing = || RecordError::from("the diagram does not say who is to move; add a line such as \"Black to move\"");
    Ok(discs.position(side.ok_or_else(missing)?, rules))
}

fn parted_row(line: &str) -> Option<Row> {
    let (number, cells) = grid::parted(line)?;
    let cell =
        |text: &String| if text.is_empty() { Some(BLANK) } else { text.parse().ok().filter(|&cell| is_cell(cell)) };
    Some(Row { number, cells: cells.iter().map(cell).collect::<Option<_>>()?, notes: String::new() })
}

fn drawn_row(line: &str) -> Option<Row> {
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

/// Finds `O to move`, `Black (x) to play:`, `White's turn`, `Next move: Black` or `黒番`.
fn side_named(note: &str, discs: Discs) -> Option<Colour> {
    let note = note.to_lowercase().replace("黒番", "black to move").replace("白番", "white to move");
    let side = |text: &str| discs.side(text).map(|(side, _)| side);
    let after_label = ["move:", "turn:", "play:"].iter().find_map(|label| side(note.split_once(label)?.1));
    let phrases = [" to move", " must pass", " to play", "'s turn", "'s move"];
    let before_phrase = || phrases.iter().find_map(|phrase| note.split_once(phrase))?.0.rsplit(' ').find_map(side);
    after_label.or_else(before_phrase)
}

/// Takes the line under the diagram that names the side.
fn side_below(lines: &mut Lines<'_>, discs: Discs) -> Option<Colour> {
    while lines.peek().is_some_and(is_frame) {
        lines.take();
    }
    let line = lines.peek()?;
    let alone = discs.side(line).filter(|(_, rest)| rest.trim_matches([',', ';']).is_empty()).map(|(side, _)| side);
    alone.or_else(|| side_named(line, discs)).inspect(|_| drop(lines.take()))
}
