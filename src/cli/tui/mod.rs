//! The full-screen interface: a shell, and panes that it shows one at a time.
//!
//! - `shell` is the event loop, `pane` the trait that each screen implements, and `terminal` sets up and restores the
//!   terminal.
//! - The panes are `play` (a match of any game), `study` (the analysis board) and `drill` (puzzles).
//! - `board` and `dominoes` draw each kind of game and take its moves. `setups` connects each game to its panes.
//! - Drawing: `canvas` (a frame and its click targets), `theme` (styles), `chrome` (heading, messages and buttons).
//! - Widgets: `form`, `chooser` and `line_editor`.

mod board;
mod canvas;
mod chooser;
mod chrome;
mod dominoes;
mod drill;
mod form;
mod line_editor;
mod pane;
#[cfg(any(windows, test))]
mod pasting;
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
pub(super) use setups::game_list;
pub(super) use shell::run;
pub(super) use study::StudyPane;
