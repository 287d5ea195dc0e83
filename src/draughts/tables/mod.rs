//! Endgame tablebases: for every position with a few pieces, who wins and in how many plies. The largest
//! tables keep only who wins.
//!
//! - Contents: `value` (one entry), `material` (which table), `index` (where in the table), `totals`.
//! - Generation: `retrograde`, and `audit`, which checks it.
//! - Storage: `table` (the file formats), `runs` (the compression), `blocks` (the block cache), `store` (a folder of
//!   tables), `shared` (the process-wide tablebases and their background builder).
//! - Use: `probe` (in the search), `root` (scoring the root moves without a search).

#[cfg(any(test, feature = "internals"))]
pub(crate) mod audit;
mod blocks;
mod index;
mod material;
mod probe;
mod retrograde;
mod root;
mod runs;
mod shared;
mod store;
mod table;
#[cfg(test)]
mod tests;
mod totals;
mod value;

pub(crate) use probe::Probe;
pub(super) use probe::Verdict;
pub(crate) use shared::{AUTO_BUILD_PIECES, Config, Tablebases, configure, default_max_pieces};
pub(crate) use store::{Condition, Store};
pub(crate) use table::stop_saving;
pub(crate) use totals::Totals;
