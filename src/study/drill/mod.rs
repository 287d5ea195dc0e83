//! Puzzles against the engine's best defence, with failures that come back.

mod aim;
mod attempt;
mod composer;
mod examiner;
mod progress;
mod supply;
mod trainer;

pub(crate) use attempt::Stage;
pub(crate) use examiner::MOST_EMPTIES;
pub(crate) use progress::Progress;
pub(crate) use supply::{Course, Supply};
pub(crate) use trainer::Trainer;
