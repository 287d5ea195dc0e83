//! Trains Reversi's learned evaluation, and fits its ProbCut margins and move ordering.

pub(crate) mod accuracy;
mod calibrate;
mod descent;
mod fit;
mod head;
mod learner;
mod model;
pub(crate) mod ordering;
mod samples;
mod self_play;
