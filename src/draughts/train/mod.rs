//! Training the draughts network, and tuning the classic evaluation (`tune`) and the search (`pruning`).

mod calibrate;
mod fit;
mod learner;
mod model;
mod pruning;
mod samples;
mod self_play;
pub(crate) mod tune;
