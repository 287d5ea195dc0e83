//! The history heuristic: which squares have recently caused cut-offs. At depth 1 no costlier ordering pays.

use std::sync::atomic::AtomicI16;
use std::sync::atomic::Ordering::Relaxed;

use bytemuck::Zeroable;

use crate::reversi::board::Board;
use crate::reversi::square::{Bits, Square, Squares};
use crate::reversi::tuning::{HISTORY_SHIFT, HISTORY_SQUARE_WEIGHT, SQUARE_COSTS};

/// The score of a square that always cuts off. One that never does tends to `-MAX_HISTORY`.
pub(super) const MAX_HISTORY: i32 = 1024;

/// One thread's history tables, one for each side.
#[derive(Zeroable)]
#[repr(align(128))]
pub(super) struct History([HistoryTable; 2]);

/// For each square, an exponential moving average of its cut-off results.
#[derive(Zeroable)]
pub(super) struct HistoryTable([AtomicI16; 64]);

impl History {
    /// The table of the side to move. The parity of the empties tells the sides apart, except after a pass.
    #[inline(always)]
    pub(super) fn of(&self, board: Board) -> &HistoryTable {
        &self.0[board.empties() as usize % 2]
    }
}

impl HistoryTable {
    #[inline(always)]
    pub(super) fn get(&self, square: Square) -> i32 {
        self.0[square.index()].load(Relaxed).into()
    }

    #[inline(always)]
    pub(super) fn update(&self, square: Square, refuted: bool) {
        let (old, new) = (self.get(square), if refuted { MAX_HISTORY } else { -MAX_HISTORY });
        self.0[square.index()].store((old + ((new - old) >> HISTORY_SHIFT)) as i16, Relaxed);
    }

    /// The move most likely to cut off, by history score and square cost. `moves` must not be empty.
    #[inline(always)]
    pub(super) fn best_of(&self, moves: Bits) -> Square {
        let key = |square: Square| {
            (self.get(square) - HISTORY_SQUARE_WEIGHT * i32::from(SQUARE_COSTS[square.index()])) << 6
                | square.index() as i32
        };
        Square::from_index(Squares(moves).map(key).fold(i32::MIN, i32::max) as usize % 64)
    }
}
