//! Training the draughts network, and tuning the classic evaluation (`tune`).

mod calibrate;
mod fit;
mod learner;
mod model;
mod samples;
mod self_play;
pub(crate) mod tune;
