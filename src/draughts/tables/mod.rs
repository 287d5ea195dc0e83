//! Endgame tables: for every position with a few pieces, who wins and in how many plies.

mod answer;
mod blocks;
mod index;
mod material;
mod probe;
mod retrograde;
mod shelf;
mod standing;
mod store;
mod table;
#[cfg(test)]
mod tests;
mod verdict;

pub(crate) use probe::Probe;
pub(crate) use standing::{BUILT_UNASKED, Standing, announce_by, keep_in, usual_pieces};
pub(crate) use store::{Condition, Store, Totals};
pub(crate) use table::stop_saving;
