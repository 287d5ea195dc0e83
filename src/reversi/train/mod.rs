//! Making the learned evaluation of Reversi.

pub(crate) mod accuracy;
mod calibrate;
mod descent;
mod fit;
mod head;
mod learner;
mod model;
pub(crate) mod ordering;
mod repeats;
mod samples;
mod self_play;
