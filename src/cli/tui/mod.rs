//! The full screen: a shell, and panes that it shows one at a time.

mod board;
mod canvas;
mod chrome;
mod form;
mod job_control;
mod line_editor;
mod pane;
mod play;
mod setups;
mod shell;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;

pub(super) use board::BoardView;
pub(super) use play::{PlayPane, TableView, Venue};
pub(super) use setups::venue;
pub(super) use shell::run;
