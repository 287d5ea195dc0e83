//! A game in progress: its history, its players, their clocks, and saving.

pub(crate) mod advice;
pub(crate) mod choices;
pub(crate) mod dominoes;
pub(crate) mod entry;
pub(crate) mod folders;
pub(crate) mod game_match;
pub(crate) mod history;
pub(crate) mod lead;
pub(crate) mod notice;
pub(crate) mod numbering;
mod opponent;
pub(crate) mod options;
pub(crate) mod saved;
pub(crate) mod score_words;
pub(crate) mod seating;
pub(crate) mod series;
pub(crate) mod session;
pub(crate) mod store;
