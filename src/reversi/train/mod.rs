//! Trains Reversi's learned evaluation, and fits its ProbCut margins, pruning and move ordering.

pub(crate) mod accuracy;
mod calibrate;
mod descent;
mod fit;
mod head;
mod learner;
mod model;
pub(crate) mod ordering;
mod pruning;
mod samples;
mod self_play;
