//! Making the evaluations from nothing but the engine's own play.

pub(crate) mod accuracy;
pub(crate) mod calibrate;
pub(crate) mod chances;
pub(crate) mod data;
mod descent;
pub(crate) mod fit;
mod floats;
mod head;
mod model;
pub(crate) mod recipe;
pub(crate) mod samples;
pub(crate) mod self_play;
pub(crate) mod tune;
pub(crate) mod watch;
