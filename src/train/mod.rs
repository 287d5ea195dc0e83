//! Making the evaluations from nothing but the engine's own play.

pub(crate) mod chances;
pub(crate) mod data;
mod draughts;
mod floats;
pub(crate) mod learner;
pub(crate) mod recipe;
pub(crate) mod reversi;
pub(crate) mod self_play;
mod sets;
pub(crate) mod tune;
pub(crate) mod watch;
