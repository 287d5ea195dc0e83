//! What diagrams and score sheets share: eight rows, perhaps in a frame or from a spreadsheet.

use crate::notation::{Lines, cells_of, folded};

/// Fewer rows than this may be an underline or a list.
const FEWEST_ROWS: usize = 4;
/// Room for a heading, and for a rule above each row.
const MOST_LINES: usize = 20;
const LONGEST_ROW: usize = 200;

/// The rows that begin on the next line, and how many lines they take. `row` is also given the row's index.
pub(super) fn find<R>(lines: &mut Lines<'_>, row: impl Fn(&str, usize) -> Option<R>) -> Option<(Vec<R>, usize)> {
    let (mut rows, mut length) = (Vec::new(), 0);
    while rows.len() < 8
        && length < MOST_LINES
        && let Some(line) = lines.verbatim(length).filter(|line| line.len() < LONGEST_ROW)
    {
        // Unicode folding would turn the tabs of a non-ASCII line into spaces.
        let line =
            if line.is_ascii() { line.into() } else { line.split('\t').map(folded).collect::<Vec<_>>().join("\t") };
        if !is_frame(line.trim()) {
            let Some(row) = row(&line, rows.len()) else { break };
            rows.push(row);
        }
        length += 1;
    }
    (rows.len() >= FEWEST_ROWS).then_some((rows, length))
}

/// Splits a row at its separators, so that a cell may be blank. Returns the row's number, if any, and its 8 cells.
pub(super) fn parted(line: &str) -> Option<(Option<usize>, Vec<String>)> {
    if line.matches(['\t', ',', ';', '|']).count() < 7 {
        return None;
    }
    let mut cells = cells_of(line.strip_prefix('|').unwrap_or(line).strip_suffix('|').unwrap_or(line))?;
    if cells.len() == 8 {
        return Some((None, cells));
    }
    let label = cells.remove(0);
    let number = label.parse().ok().filter(|number| (1..=8).contains(number))?;
    let ends_well = cells.get(8..)?.iter().all(|cell| cell.is_empty() || *cell == label);
    cells.truncate(8);
    ends_well.then_some((Some(number), cells))
}

pub(super) fn is_spacing(c: char) -> bool {
    matches!(c, ' ' | '\t' | '|' | '│' | '(' | ')')
}

pub(super) fn is_column_letters(line: &str) -> bool {
    line.chars().filter(|&c| !is_spacing(c) && c != ',' && c != ';').map(|c| c.to_ascii_lowercase()).eq('a'..='h')
}

/// The column letters, or a rule between rows.
pub(super) fn is_frame(line: &str) -> bool {
    let is_rule =
        || line.starts_with('+') || line.contains('─') || line.contains("--|") && line.matches('|').count() > 6;
    let is_stroke = |c| is_spacing(c) || matches!(c, '+' | '-' | ':' | '─'..='╿');
    line.chars().all(is_stroke) && is_rule() || is_column_letters(line)
}
