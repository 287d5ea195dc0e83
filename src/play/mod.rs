//! A game in progress: its history, its players, their clocks, and saving.

mod draughts;
pub(crate) mod entry;
mod reversi;
pub(crate) mod view;
