//! Negamax for any game: deepening, the table, move ordering, limits and parallel splits.

mod analysis;
mod line;
pub(crate) mod moves;
pub(crate) mod negamax;
mod root;
mod split;
pub(crate) mod table;
pub(crate) mod tree;
pub(crate) mod worker;

pub use analysis::{Analysis, Line};
pub(crate) use root::{Job, Pass, Progress, deepen};
