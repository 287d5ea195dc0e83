//! Which squares have lately refuted a move. Near the horizon that is all the ordering that pays.

use std::sync::atomic::AtomicI16;
use std::sync::atomic::Ordering::Relaxed;

use bytemuck::Zeroable;

use crate::reversi::board::Board;
use crate::reversi::square::{Bits, Square, Squares};
use crate::reversi::tuning::{HISTORY_SHIFT, HISTORY_SQUARE_WEIGHT, SQUARE_COSTS};

/// The merit of a square that always refutes, and negated of one that never does.
pub(super) const FULL_MERIT: i32 = 1024;

/// One thread's record, for each side.
#[derive(Zeroable)]
#[repr(align(128))]
pub(super) struct History([Merits; 2]);

/// A running mean for each square.
#[derive(Zeroable)]
pub(super) struct Merits([AtomicI16; 64]);

impl History {
    /// The count of empties tells the sides apart, but for passes.
    #[inline(always)]
    pub(super) fn of(&self, board: Board) -> &Merits {
        &self.0[board.empties() as usize % 2]
    }
}

impl Merits {
    #[inline(always)]
    pub(super) fn get(&self, square: Square) -> i32 {
        self.0[square.index()].load(Relaxed).into()
    }

    #[inline(always)]
    pub(super) fn note(&self, square: Square, refuted: bool) {
        let (old, new) = (self.get(square), if refuted { FULL_MERIT } else { -FULL_MERIT });
        self.0[square.index()].store((old + ((new - old) >> HISTORY_SHIFT)) as i16, Relaxed);
    }

    /// The likeliest refutation among `moves`, which are not none.
    #[inline(always)]
    pub(super) fn best_of(&self, moves: Bits) -> Square {
        let key = |square: Square| {
            (self.get(square) - HISTORY_SQUARE_WEIGHT * i32::from(SQUARE_COSTS[square.index()])) << 6
                | square.index() as i32
        };
        Square::from_index(Squares(moves).map(key).fold(i32::MIN, i32::max) as usize % 64)
    }
}
