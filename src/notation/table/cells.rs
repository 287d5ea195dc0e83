//! Splitting rows into cells, which the `csv` crate does.

use std::io::{self, Cursor, Read};

use crate::notation::error::RecordError;
use crate::notation::lines::Lines;

/// In order of preference, since a cell is likelier to hold a comma than a tab.
pub(super) const SEPARATORS: [u8; 4] = *b"\t;|,";

/// The cells of `line`, if it contains one of the `SEPARATORS`.
pub(crate) fn cells_of(line: &str) -> Option<Vec<String>> {
    split(line, separator_in(line)?)
}

/// The most frequent separator in `line`.
pub(super) fn separator_in(line: &str) -> Option<u8> {
    let count = |&separator: &u8| line.bytes().filter(|&byte| byte == separator).count();
    SEPARATORS.into_iter().rev().max_by_key(count).filter(|separator| count(separator) > 0)
}

pub(super) fn split(line: &str, separator: u8) -> Option<Vec<String>> {
    first_row(line.as_bytes(), separator).ok()
}

/// Takes one row, with as many lines as its quoted cells run over.
pub(super) fn take_row(lines: &mut Lines<'_>, separator: u8) -> Result<Vec<String>, RecordError> {
    let row = first_row(LineByLine { lines, line: Cursor::default() }, separator);
    row.map_err(|_| "a quote that opens a cell is never closed".into())
}

fn first_row(text: impl Read, separator: u8) -> csv::Result<Vec<String>> {
    let mut reader =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).buffer_capacity(512).from_reader(text);
    let mut row = csv::StringRecord::new();
    reader.read_record(&mut row)?;
    Ok(row.iter().map(|cell| cell.trim().to_owned()).collect())
}

/// Feeds the `csv` reader one line at a time, so that it consumes no line past the end of the row.
struct LineByLine<'a, 'b> {
    lines: &'a mut Lines<'b>,
    line: Cursor<String>,
}

impl Read for LineByLine<'_, '_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if self.line.position() == self.line.get_ref().len() as u64 {
            self.line = Cursor::new(format!("{}\n", self.lines.verbatim(0).ok_or(io::ErrorKind::UnexpectedEof)?));
            self.lines.take();
        }
        self.line.read(out)
    }
}
