//! Negamax for any game: iterative deepening, the transposition table, move ordering, limits and parallel splits.

mod analysis;
mod aspiration;
mod crew;
mod cut_flag;
pub(crate) mod deals;
mod deepening;
mod entry;
pub(crate) mod eval_cache;
mod iteration;
pub(crate) mod moves;
pub(crate) mod negamax;
mod patience;
mod pv;
mod root;
pub(crate) mod sampling;
#[cfg(feature = "tuning")]
pub(crate) mod simulation;
mod slot;
mod split;
pub(crate) mod table;
pub(crate) mod tree;
mod types;
pub(crate) mod worker;

pub use analysis::{Analysis, Line};
pub(crate) use deepening::{Job, Progress, deepen};
pub(crate) use iteration::Iteration;
