//! The history heuristic: a move that has refuted others is tried early.

use std::sync::atomic::AtomicU16;
use std::sync::atomic::Ordering::Relaxed;

use super::board::{Board, Step};
use super::variant::Variant;

const BITS: usize = u64::BITS as usize;
const CERTAIN: u16 = 1 << 12;
/// Each result moves a rate by this fraction of the way, so old ones fade.
const INERTIA: u16 = 32;

/// For each colour and pair of squares, how often that step has lately caused a
/// cut-off when tried. Each thread has its own; it is atomic only because the tree is shared.
pub(super) struct History([AtomicU16; 2 * BITS * BITS]);

impl History {
    pub(super) fn new() -> Self {
        Self([const { AtomicU16::new(CERTAIN / 2) }; _])
    }

    #[inline(always)]
    pub(super) fn rate<V: Variant>(&self, board: &Board<V>, step: Step<V>) -> i32 {
        self.entry(board, step).load(Relaxed).into()
    }

    #[inline(always)]
    pub(super) fn note<V: Variant>(&self, board: &Board<V>, step: Step<V>, cut_off: bool) {
        let entry = self.entry(board, step);
        let rate = entry.load(Relaxed);
        entry.store(if cut_off { rate + (CERTAIN - rate) / INERTIA } else { rate - rate / INERTIA }, Relaxed);
    }

    #[inline(always)]
    fn entry<V: Variant>(&self, board: &Board<V>, step: Step<V>) -> &AtomicU16 {
        &self.0[(board.to_move as usize * BITS + step.from.index()) * BITS + step.to.index()]
    }
}
