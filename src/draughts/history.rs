//! The history heuristic: moves that have caused cut-offs are tried early.

use std::sync::atomic::AtomicU16;
use std::sync::atomic::Ordering::Relaxed;

use super::board::{Board, Step};
use super::variant::Variant;

const BITS: usize = u64::BITS as usize;
const MAX_RATE: u16 = 1 << 12;
/// History decay: each update moves a rate 1/32 of the way to the new result.
const DECAY_DIVISOR: u16 = 32;

/// For each colour and from/to pair, the recent cut-off rate of that move when tried. Each thread has its own table;
/// the entries are atomic only because the tree that owns the tables is shared.
pub(super) struct History([AtomicU16; 2 * BITS * BITS]);

impl History {
    pub(super) fn new() -> Self {
        Self([const { AtomicU16::new(MAX_RATE / 2) }; _])
    }

    #[inline(always)]
    pub(super) fn rate<V: Variant>(&self, board: &Board<V>, step: Step<V>) -> i32 {
        self.entry(board, step).load(Relaxed).into()
    }

    #[inline(always)]
    pub(super) fn note<V: Variant>(&self, board: &Board<V>, step: Step<V>, cut_off: bool) {
        let entry = self.entry(board, step);
        let rate = entry.load(Relaxed);
        entry.store(
            if cut_off { rate + (MAX_RATE - rate) / DECAY_DIVISOR } else { rate - rate / DECAY_DIVISOR },
            Relaxed,
        );
    }

    #[inline(always)]
    fn entry<V: Variant>(&self, board: &Board<V>, step: Step<V>) -> &AtomicU16 {
        &self.0[(board.to_move as usize * BITS + step.from.index()) * BITS + step.to.index()]
    }
}
