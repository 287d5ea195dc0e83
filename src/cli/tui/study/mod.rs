//! The analysis board.

mod display;
mod explorer;
mod files;
mod graph;
mod lines;
mod mistake;
mod mode;
mod pane;
mod remarks;
mod set_up;
mod workbench;

pub(in crate::cli) use pane::StudyPane;
