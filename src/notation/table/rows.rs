//! Finding a table in a text, and taking its rows.

use serde_json::Value;

use super::cells::take_row;
use super::columns::Table;
use super::headings::ColumnRole;
use super::headings::HeadingMatch::Wholly;
use crate::notation::game_formats::{Notation, read_part};
use crate::notation::lines::Lines;
use crate::notation::reading::Found;
use crate::notation::tags;

/// A longer line is never a heading. The limit saves examining long lines.
const LONGEST_HEADING_LINE: usize = 4096;
const UNEVEN: &str = "the row does not have one cell for each heading, so only its moves were read";

/// The most lines that are joined to see a row whose quoted cells have line breaks.
const MOST_ROW_LINES: usize = 20;

/// The table, if any, that a text is in the middle of.
pub(in crate::notation) struct Tables {
    /// The heading that `--column` names.
    wanted: Option<String>,
    current: Option<Table>,
}

impl Tables {
    pub(in crate::notation) fn new(wanted: Option<String>) -> Self {
        Self { wanted, current: None }
    }

    /// Takes the next line if it is the heading of a table of games.
    pub(in crate::notation) fn takes_heading<G: Notation>(&mut self, lines: &mut Lines<'_>) -> bool {
        let line = lines
            .verbatim(0)
            .filter(|line| line.len() < LONGEST_HEADING_LINE && !tags::begins(line) && !line.starts_with("(;"));
        let is_spaced = line.is_some_and(|line| line.contains(", "));
        let Some(table) = line.and_then(|line| Table::headed_by::<G>(line, self.wanted.as_deref())) else {
            return false;
        };
        let has = |wanted: fn(ColumnRole) -> bool| table.roles.iter().copied().any(wanted);
        let is_heading = match &self.current {
            _ if has(|role| matches!(role, ColumnRole::Moves(Wholly) | ColumnRole::Position(Wholly))) => true,
            // In the middle of a table, a row that says "no moves" does not begin another table.
            Some(old) => old.headings == table.headings,
            // Nor does a sentence such as "My moves, at last".
            None if has(ColumnRole::holds_records) => {
                !is_spaced || has(|role| !role.holds_records() && role != ColumnRole::Unknown)
            }
            None => table.has_game_in::<G>(&first_row(lines)),
        };
        if is_heading {
            lines.take();
            self.current = Some(table);
        }
        is_heading
    }

    pub(in crate::notation) fn has_row_in(&self, lines: &mut Lines<'_>) -> bool {
        let Some(table) = &self.current else { return false };
        let is_row = |line: &str| line.contains(char::from(table.separator)) || line.starts_with('"');
        !lines.is_in_mid_line() && lines.verbatim(0).is_some_and(|line| is_row(line) && !tags::begins(line))
    }

    pub(in crate::notation) fn read_row<G: Notation>(
        &mut self,
        lines: &mut Lines<'_>,
        rules: Option<G::Rules>,
        id: &mut Option<Value>,
    ) -> Found<G> {
        let table = self.current.as_mut()?;
        let mut cells = match take_row(lines, table.separator) {
            Ok(cells) if !cells.iter().any(|cell| cell.contains(char::is_alphanumeric)) => return None,
            Ok(cells) => cells,
            Err(refusal) => return Some(Err(refusal)),
        };
        let width = table.roles.len();
        let last_needed = table.roles.iter().rposition(|role| role.holds_records()).unwrap_or(0);
        // A comment or a sentence under the table, or a row with a separator too many or too few.
        if cells.len() <= last_needed || cells.iter().skip(width).any(|cell| !cell.is_empty()) {
            let found = read_part::<G>(&cells.join(" "), rules);
            return found.map(|found| found.map(|reading| reading.noting(Some(UNEVEN))));
        }
        cells.resize(width, String::new());
        *id = table.cell(&cells, ColumnRole::Id).map(Value::from);
        let is_total = ["total", "totals", "sum", "合計"].iter().any(|word| cells[0].eq_ignore_ascii_case(word));
        let found = table.read(&cells, rules).filter(|found| found.is_ok() || !is_total);
        if found.is_none() {
            lines.note("the row holds no game, and was passed over");
        }
        found
    }
}

/// The row under the next line, which is left where it is.
fn first_row(lines: &mut Lines<'_>) -> String {
    let mut row = String::new();
    for index in 1..=MOST_ROW_LINES {
        if lines.ready(index).is_none() || index > 1 && row.matches('"').count().is_multiple_of(2) {
            break;
        }
        row.extend(lines.verbatim(index).into_iter().chain([" "]));
    }
    row
}
