//! Choosing a table's columns, by their headings and by what their cells hold.

use super::cells::{separator_in, split};
use super::headings::ColumnRole;
use super::headings::HeadingMatch::{self, Wholly};
use crate::notation::error::{ReadErrorKind, RecordError};
use crate::notation::game_formats::{Notation, read_beside, read_part};
use crate::notation::reading::{Found, Reading};
use crate::text::quoted;

pub(super) struct Table {
    pub(super) separator: u8,
    pub(super) headings: Vec<String>,
    pub(super) roles: Vec<ColumnRole>,
    /// Fixed by the first row that parses and has these columns filled.
    chosen: Option<Columns>,
}

#[derive(Clone, Copy)]
struct Columns {
    moves: Option<usize>,
    position: Option<usize>,
}

impl Table {
    pub(super) fn headed_by<G: Notation>(line: &str, wanted: Option<&str>) -> Option<Self> {
        let separator = separator_in(line)?;
        let is_wanted = |heading: &str| wanted.is_some_and(|wanted| wanted.trim().eq_ignore_ascii_case(heading));
        // The rough split is quick, and nearly every line fails on it.
        let rough = line.split(char::from(separator)).map(|cell| cell.trim().trim_matches('"'));
        let is_word = |cell: &str| cell.len() < 40 && !cell.contains(|c: char| c.is_ascii_digit());
        let is_telling = |role: ColumnRole| role.holds_records() || role == ColumnRole::Tag("Black");
        let are_names = || rough.clone().count() > 2 && rough.clone().all(|cell| is_word(cell) && !cell.contains(' '));
        if !rough.clone().any(|cell| is_wanted(cell) || is_word(cell) && is_telling(ColumnRole::of(cell)))
            && !are_names()
        {
            return None;
        }
        let headings = split(line, separator)?;
        let is_title = headings.iter().filter(|heading| !heading.is_empty()).count() < 2;
        if is_title || headings.iter().any(|cell| cell != "start" && holds_record::<G>(cell, None) == Some(true)) {
            return None;
        }
        let mut roles: Vec<ColumnRole> = headings.iter().map(|heading| ColumnRole::of(heading)).collect();
        if let Some(column) = headings.iter().position(|heading| is_wanted(heading)) {
            roles.iter_mut().filter(|role| role.holds_records()).for_each(|role| *role = ColumnRole::Label);
            roles[column] = ColumnRole::Position(Wholly);
        }
        Some(Self { separator, headings, roles, chosen: None })
    }

    /// Whether `row` has more than one move under a heading that we don't know.
    pub(super) fn has_game_in<G: Notation>(&self, row: &str) -> bool {
        let cells = split(row, self.separator).unwrap_or_default();
        cells.iter().zip(&self.roles).any(|(cell, &role)| role == ColumnRole::Unknown && is_game::<G>(cell, None))
    }

    pub(super) fn cell<'a>(&self, cells: &'a [String], role: ColumnRole) -> Option<&'a str> {
        Some(cells[self.roles.iter().position(|&own| own == role)?].as_str()).filter(|cell| !cell.is_empty())
    }

    pub(super) fn read<G: Notation>(&mut self, cells: &[String], rules: Option<G::Rules>) -> Found<G> {
        let columns = match self.chosen.map_or_else(|| self.choose::<G>(cells, rules), Ok) {
            Ok(columns) => columns,
            Err(refusal) => return Some(Err(refusal)),
        };
        let cell = |column: Option<usize>| column.map(|column| cells[column].as_str()).filter(|cell| !cell.is_empty());
        let read = |text: &str| {
            let found = read_part::<G>(text, rules);
            found.unwrap_or_else(|| Err(format!("{} is not a position or a list of moves", quoted(text)).into()))
        };
        // A board's side to move may be in a column of its own.
        let read_position = |text: &str| match (read(text), self.cell(cells, ColumnRole::Side)) {
            (Err(_), Some(side)) => read(&format!("{text} {side}")),
            (found, _) => found,
        };
        let found = match (cell(columns.position).map(read_position), cell(columns.moves)) {
            (Some(position), Some(moves)) => position.and_then(|position| read_beside(position.record.last(), moves)),
            (Some(position), None) => position,
            (None, moves) => read(moves?).map(|reading| {
                let note = columns.moves.and_then(|column| self.overflow(&reading, cells, column));
                reading.noting(note)
            }),
        };
        Some(found.map(|reading| self.accept(reading, cells, columns)))
    }

    /// Warns of moves in the cell after the game's, where a separator without quotes would put them.
    fn overflow<G: Notation>(
        &self,
        Reading { record, .. }: &Reading<G>,
        cells: &[String],
        column: usize,
    ) -> Option<String> {
        let next = cells
            .get(column + 1)
            .filter(|_| matches!(self.roles[column + 1], ColumnRole::Unknown | ColumnRole::Tag(_)))?;
        let goes_on = record.last().outcome().is_none()
            && next.contains(|c: char| c.is_ascii_digit())
            && read_beside(record.last(), next).is_ok_and(|sequel| sequel.record.start() == record.last());
        goes_on.then(|| {
            format!("{} stands under {}, so it was not played", quoted(next), quoted(&self.headings[column + 1]))
        })
    }

    fn accept<G: Notation>(&mut self, mut reading: Reading<G>, cells: &[String], columns: Columns) -> Reading<G> {
        let is_filled = |column: Option<usize>| column.is_none_or(|column| !cells[column].is_empty());
        self.chosen = Some(columns).filter(|_| is_filled(columns.moves) && is_filled(columns.position)).or(self.chosen);
        for (column, cell) in cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty()) {
            match self.roles[column] {
                ColumnRole::Tag(tag) if reading.record.tag(tag).is_none() => {
                    reading.record.set_tag(tag, cell.split_whitespace().collect::<Vec<_>>().join(" "));
                }
                role if role == ColumnRole::Side || [columns.moves, columns.position].contains(&Some(column)) => {}
                _ => reading.source.unread.add_named("columns", &self.headings[column]),
            }
        }
        reading
    }

    /// Among the columns whose cell in this row may be a record, chooses those whose heading matches best.
    fn choose<G: Notation>(&self, cells: &[String], rules: Option<G::Rules>) -> Result<Columns, RecordError> {
        let best_matching = |heading_match: fn(ColumnRole) -> Option<HeadingMatch>| {
            let may_fit =
                |&column: &usize| cells[column].is_empty() || holds_record::<G>(&cells[column], rules).is_some();
            let rank = |&column: &usize| heading_match(self.roles[column]);
            let fitting: Vec<usize> =
                (0..cells.len()).filter(|column| rank(column).is_some() && may_fit(column)).collect();
            let best = fitting.iter().map(rank).max().flatten();
            let mut rivals = fitting.into_iter().filter(|column| rank(column) == best);
            let Some(first) = rivals.next() else { return Ok(None) };
            rivals
                .find(|&other| cells[other] != cells[first])
                .map_or(Ok(Some(first)), |other| Err(self.ask(first, other)))
        };
        let moves =
            best_matching(|role| if let ColumnRole::Moves(heading_match) = role { Some(heading_match) } else { None })?;
        let position =
            best_matching(
                |role| if let ColumnRole::Position(heading_match) = role { Some(heading_match) } else { None },
            )?;
        if moves.is_some() || position.is_some() {
            return Ok(Columns { moves, position });
        }
        // No heading fits, so the cells decide. If no cell parses, the error is about the column that the headings
        // suggest.
        let is_record = |&column: &usize| holds_record::<G>(&cells[column], rules) == Some(true);
        let unnamed = (0..cells.len()).filter(|&column| self.roles[column] == ColumnRole::Unknown).filter(is_record);
        // A label such as C4 reads as a game of one move, and gives way to a longer one.
        let is_long = |&column: &usize| is_game::<G>(&cells[column], rules);
        let has_long = unnamed.clone().any(|column| is_long(&column));
        let mut unnamed = unnamed.filter(|column| !has_long || is_long(column));
        match (unnamed.next(), unnamed.next()) {
            (Some(first), Some(other)) => Err(self.ask(first, other)),
            (first, _) => {
                Ok(Columns { moves: None, position: first.or(self.roles.iter().position(|role| role.holds_records())) })
            }
        }
    }

    fn ask(&self, first: usize, other: usize) -> RecordError {
        let [first, other] = [first, other].map(|column| quoted(&self.headings[column]));
        ReadErrorKind::Ambiguous.because(format!("the columns {first} and {other} both fit; choose one with --column"))
    }
}

fn is_game<G: Notation>(cell: &str, rules: Option<G::Rules>) -> bool {
    read_part::<G>(cell, rules).is_some_and(|found| found.is_ok_and(|game| game.record.moves().len() > 1))
}

/// Whether `cell` parses as a valid record. `None` if it does not look like a record at all, such as a move count.
fn holds_record<G: Notation>(cell: &str, rules: Option<G::Rules>) -> Option<bool> {
    if cell.parse::<f64>().is_ok() && cell.len() < 16 {
        return None;
    }
    read_part::<G>(cell, rules).map(|found| found.is_ok())
}
