//! Making the evaluations from nothing but the engine's own play.

pub(crate) mod chances;
pub(crate) mod data;
mod draughts;
pub(crate) mod fitting;
mod floats;
pub(crate) mod learner;
pub(crate) mod recipe;
pub(crate) mod reversi;
pub(crate) mod self_play;
pub(crate) mod sets;
pub(crate) mod tune;
pub(crate) mod watch;
