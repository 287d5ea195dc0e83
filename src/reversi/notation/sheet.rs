//! The score sheet of club play: a board with each move's number on its square.

use std::fmt::Write;

use super::board::{Discs, is_cell};
use super::grid::{self, is_spacing};
use super::moves::play_from_start;
use crate::game::Colour;
use crate::notation::{Draft, Found, Lines, Reading, RecordError, WriteError, WriteErrorKind};
use crate::reversi::square::{CENTRE, Squares};
use crate::reversi::{Move, Position, Rules, Square};
use crate::sort::SortFew;
use crate::text::printable;

#[derive(Clone, Copy, PartialEq)]
enum Cell {
    Number(u8),
    /// A disc, or a sign for an empty square.
    Sign(char),
}

const EMPTY: Cell = Cell::Sign('-');

/// Takes the sheet that begins on the next line, if one does.
pub(super) fn read(lines: &mut Lines<'_>, rules: Rules) -> Found<Position> {
    let (rows, length) = grid::find(lines, row)?;
    let cells = rows.concat();
    let count = |number| cells.iter().filter(|&&cell| cell == Cell::Number(number)).count();
    // Some diagrams are drawn in 0 and 1.
    if !cells.iter().any(|cell| matches!(cell, Cell::Number(2..))) && (count(1) != 1 || count(0) > 0) {
        return None;
    }
    (0..length).for_each(|_| drop(lines.take()));
    Some(reading(&cells, rules))
}

fn row(line: &str, index: usize) -> Option<Vec<Cell>> {
    let cell = |text: &str| match text {
        "" | "--" | ".." => Some(EMPTY),
        _ => text.parse().map(Cell::Number).ok().or_else(|| text.parse().ok().filter(|&c| is_cell(c)).map(Cell::Sign)),
    };
    if let Some((number, cells)) = grid::parted(line) {
        return cells
            .iter()
            .map(|text| cell(text).filter(|_| number.is_none_or(|number| number == index + 1)))
            .collect();
    }
    let mut cells: Vec<Cell> =
        line.split(is_spacing).filter(|text| !text.is_empty()).map(cell).collect::<Option<_>>()?;
    let (label, in_middle) = (Cell::Number(index as u8 + 1), index == 3 || index == 4);
    // The row's number may stand at one end or at both, and the centre may be left blank.
    let labels = usize::from(cells.first() == Some(&label)) * (1 + usize::from(cells.last() == Some(&label)));
    let width = [8, 6]
        .into_iter()
        .find(|&width| (width..=width + labels).contains(&cells.len()) && (width == 8 || in_middle))?;
    cells = cells[usize::from(cells.len() > width)..][..width].to_vec();
    cells.splice(3..3, vec![EMPTY; 8 - width]);
    Some(cells)
}

fn reading(cells: &[Cell], rules: Rules) -> Result<Reading<Position>, RecordError> {
    if cells.len() < 64 {
        let row = cells.len() / 8 + 1;
        return Err(
            format!("the score sheet's row {row} is missing or is not 8 cells; write . for an empty one").into()
        );
    }
    let signs: Vec<char> = cells.iter().map(|&cell| if let Cell::Sign(sign) = cell { sign } else { '-' }).collect();
    let Discs { black, white, .. } = Discs::of(&signs, None)?;
    if let Some(square) = Squares((black | white) & !CENTRE).next() {
        return Err(format!("the score sheet has a disc on {square}, where a move's number belongs").into());
    }
    let numbered = |(index, cell): (usize, &Cell)| match *cell {
        Cell::Number(number @ 1..) => Some((number, Square::from_index(index))),
        _ => None,
    };
    let mut order: Vec<(u8, Square)> = cells.iter().enumerate().filter_map(numbered).collect();
    order.sort_few_by_key(|&(number, _)| number);
    match order.iter().zip(1..).find(|&(&(number, _), due)| number != due) {
        Some((&(number, square), due)) if number < due => {
            Err(format!("the score sheet has the number {number} twice, once on {square}").into())
        }
        Some((_, due)) => Err(format!("the score sheet lacks the number {due}").into()),
        None => play_from_start(&order.iter().map(|&(_, square)| Move::Place(square)).collect::<Vec<_>>(), rules),
    }
}

/// Appends the sheet and a blank line, under a comment with the names if they are known.
pub(super) fn write(draft: &mut Draft<'_, Position>, out: &mut String) -> Result<(), WriteError> {
    let (record, start) = (draft.record, draft.record.start());
    if *start != Position::start(Rules::Modern) {
        return Err(
            WriteErrorKind::Unsupported.because("sheet can't hold a game from a set-up board; choose pgn or ggf")
        );
    }
    let facts = ["Black", "White", "Date", "Result"].map(|name| Some(format!("{name}: {}", draft.take_tag(name)?)));
    let facts: Vec<String> = facts.into_iter().flatten().collect();
    if !facts.is_empty() {
        out.extend(["% ", &printable(&facts.join("  ")), "\n"]);
    }
    let placed = record.moves().iter().filter(|&&played| played != Move::Pass);
    out.push_str("   a  b  c  d  e  f  g  h");
    for square in Squares(!0) {
        if square.column() == 0 {
            let _ = write!(out, "\n{}", square.row() + 1);
        }
        let _ = match (placed.clone().position(|&played| played == Move::Place(square)), start.disc_at(square)) {
            (Some(index), _) => write!(out, "{:3}", index + 1),
            (_, Some(colour)) => write!(out, "  {}", if colour == Colour::Black { 'X' } else { 'O' }),
            _ => write!(out, "  ."),
        };
    }
    // Without a number, the sheet is a diagram.
    out.push_str(if record.moves().is_empty() { "\nBlack to move\n\n" } else { "\n\n" });
    Ok(())
}
