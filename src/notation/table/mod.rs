//! Spreadsheets: one column holds the games or the positions, and others give their tags.
//!
//! `rows` finds a table in a text, `cells` splits its rows, `headings` classifies the columns, and `columns` chooses
//! which to read.

mod cells;
mod columns;
mod headings;
mod rows;

pub(crate) use cells::cells_of;
pub(super) use headings::ColumnRole;
pub(super) use rows::Tables;
