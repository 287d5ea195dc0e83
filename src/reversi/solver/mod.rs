//! The exact search of the last empties, where most nodes are.
//!
//! It answers one question, whether the margin is above `alpha`, with a
//! fail-soft bound. Margins and `alpha` are even numbers of discs. The stages,
//! from the top: fastest-first with a cache, five squares by parity, and the
//! last four unrolled.

mod cache;
mod fastest_first;
mod last_five;
mod last_four;
mod stages;

pub(crate) use cache::Caches;
#[cfg(any(test, feature = "internals"))]
pub(crate) use last_four::solve_four;
pub(crate) use stages::{flipped, odd_quadrants};
pub(super) use stages::{solve, stability_cut};
