//! The exact endgame solver for the last 12 empties, where most nodes are.
//!
//! It is a fail-soft null-window search: is the final margin above `alpha`? Margins and `alpha` are even numbers of
//! discs. The stages are fastest-first ordering with a cache from 6 empties up, parity ordering at 5, and unrolled
//! code for the last 4.

mod cache;
mod fastest_first;
mod last_five;
mod last_four;
mod stages;

pub(crate) use cache::Caches;
#[cfg(any(test, feature = "internals"))]
pub(crate) use last_four::solve_four;
pub(crate) use stages::{child_alpha, odd_quadrants};
pub(super) use stages::{solve, stability_cut};
