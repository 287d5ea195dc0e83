//! Puzzles against the engine's best defence, with spaced repetition of the failed ones.
//!
//! `trainer` runs a drill. `supply` picks each puzzle, from the `stock` that `composer` makes, the user's games, a problem
//! file, a repertoire, or the cards due in `progress`. In an `attempt`, a `puzzle` judges each move against its
//! `aim`, with scores from `examiner`, and a `recital` against the repertoire.

mod aim;
mod attempt;
mod combinations;
mod composer;
mod examiner;
mod progress;
mod puzzle;
mod recital;
mod stock;
mod supply;
mod trainer;

pub(crate) use attempt::Stage;
pub(crate) use composer::Theme;
pub(crate) use examiner::MAX_SOLVED_EMPTIES;
pub(crate) use progress::Progress;
pub(crate) use supply::{Course, PlayedGame, Supply};
pub(crate) use trainer::Trainer;
