//! Making the learned evaluations of draughts.

mod calibrate;
mod fit;
mod learner;
mod model;
mod samples;
mod self_play;
pub(crate) mod tune;
