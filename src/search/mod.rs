//! Negamax for any game: iterative deepening, the transposition table, move ordering, limits and parallel splits.

mod analysis;
mod aspiration;
pub(crate) mod moves;
pub(crate) mod negamax;
mod pv;
mod root;
mod split;
pub(crate) mod table;
pub(crate) mod tree;
mod types;
pub(crate) mod worker;

pub use analysis::{Analysis, Line};
pub(crate) use root::{Iteration, Job, Progress, deepen};
