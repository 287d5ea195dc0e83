//! The exact search of the last empties, where most nodes are.
//!
//! It answers one question, whether the margin is above `alpha`, with a
//! fail-soft bound. Margins and `alpha` are even numbers of discs. The stages,
//! from the top: fastest-first with a cache, the last five squares by parity,
//! and the last three in the kernel.

mod cache;
mod fastest_first;
mod last_squares;
mod stages;

pub(crate) use cache::Caches;
pub(crate) use stages::odd_quadrants;
pub(super) use stages::{solve, stability_cut};
