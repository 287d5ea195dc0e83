//! Negamax for any game: iterative deepening, the transposition table, move ordering, limits and parallel splits.

mod analysis;
mod aspiration;
mod cut_flag;
mod deepening;
mod entry;
pub(crate) mod eval_cache;
mod iteration;
pub(crate) mod moves;
pub(crate) mod negamax;
mod pv;
mod root;
mod scheduler;
#[cfg(feature = "tuning")]
pub(crate) mod simulation;
mod slot;
mod split;
pub(crate) mod table;
#[cfg(test)]
mod tests;
pub(crate) mod time_manager;
pub(crate) mod tree;
mod types;
pub(crate) mod worker;

pub use analysis::{Analysis, Line};
pub(crate) use deepening::{Job, Progress, deepen};
pub(crate) use iteration::Iteration;

/// What the scheduler synchronises with. Its tests put loom's in their place.
mod primitives {
    pub(super) use std::hint::spin_loop;
    pub(super) use std::sync::atomic::{AtomicBool, AtomicU32};
    pub(super) use std::sync::{Mutex, MutexGuard};
    pub(super) use std::thread::yield_now;
}
