//! One step of iterative deepening.

use std::time::Instant;

use super::types::{Depth, Selectivity, Window};
use crate::game::Score;

/// The table that an iteration gets for each node of the iterations before it.
const TABLE_BYTES_PER_NODE: u64 = 32;
/// Touching this much new memory takes a tenth of a second at worst.
const TABLE_BYTES_PER_SECOND: f64 = 32e6;

/// One search of the root. Each leaves moves in the table and a centre for the next one's window.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Iteration {
    pub(crate) depth: Depth,
    pub(crate) selectivity: Selectivity,
    /// Scores outside this need only be known to lie outside it.
    pub(crate) of_interest: Window,
    /// Half the width of the first window, around the last iteration's score.
    pub(crate) aspiration: Score,
    /// One ply above the horizon, a main line that would end within so many plies is searched to its end.
    pub(crate) main_line_depth: Option<Depth>,
    /// See `Analysis::confidence`.
    pub(crate) confidence: Option<u8>,
    /// The table that it needs, where the iterations before it are no guide.
    pub(crate) table_bytes: Option<u64>,
}

impl Iteration {
    pub(crate) fn new(depth: Depth, selectivity: Selectivity, aspiration: Score) -> Self {
        Self {
            depth,
            selectivity,
            of_interest: Window::FULL,
            aspiration,
            main_line_depth: None,
            confidence: None,
            table_bytes: None,
        }
    }

    /// In bytes, after `nodes` in the iterations before.
    pub(super) fn table_to_use(self, nodes: u64, deadline: Option<Instant>) -> u64 {
        let wanted = self.table_bytes.unwrap_or(nodes.saturating_mul(TABLE_BYTES_PER_NODE));
        let left = deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        left.map_or(wanted, |left| wanted.min((left.as_secs_f64() * TABLE_BYTES_PER_SECOND) as u64))
    }
}
