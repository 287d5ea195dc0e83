//! Puzzles against the engine's best defence, with failures that come back.

mod attempt;
mod composer;
mod progress;
mod supply;
mod trainer;

pub(crate) use attempt::Stage;
pub(crate) use progress::Progress;
pub(crate) use supply::{Course, Supply};
pub(crate) use trainer::Trainer;
