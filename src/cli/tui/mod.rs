//! The full screen: a shell, and panes that it shows one at a time.

mod board;
mod canvas;
mod chooser;
mod chrome;
mod dominoes;
mod drill;
mod form;
mod job_control;
mod line_editor;
mod pane;
mod play;
mod setups;
mod shell;
mod study;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;

pub(super) use board::BoardView;
pub(super) use dominoes::DominoView;
pub(super) use drill::DrillPane;
pub(super) use play::{Context, PlayPane, TableView};
pub(super) use setups::{context, shelf, study};
pub(super) use shell::run;
