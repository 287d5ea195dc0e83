//! A game in progress: its history, its players, their clocks, and saving.

pub(crate) mod advice;
pub(crate) mod choices;
mod draughts;
pub(crate) mod entry;
pub(crate) mod folders;
pub(crate) mod history;
mod reversi;
pub(crate) mod saved;
pub(crate) mod session;
pub(crate) mod sitting;
pub(crate) mod starts;
pub(crate) mod store;
pub(crate) mod thinker;
pub(crate) mod view;
