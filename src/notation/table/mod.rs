//! Spreadsheets: one column holds the games or the positions, and others give their tags.

mod cells;
mod columns;
mod headings;
mod rows;

pub(crate) use cells::cells_of;
pub(super) use headings::Role;
pub(super) use rows::Tables;
