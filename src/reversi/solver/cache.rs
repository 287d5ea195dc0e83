//! Small tables of exact bounds, one for each thread, that stay in the CPU's own cache.

use std::sync::{Mutex, MutexGuard, PoisonError};

use bytemuck::Zeroable;

use super::Margin;
use crate::reversi::board::Board;
use crate::reversi::tuning::CACHE_BITS;
use crate::search::table::hash;

/// The latest bounds found for a board.
#[derive(Clone, Copy, Zeroable)]
pub(super) struct Slot {
    key: [u64; 2],
    lower: i8,
    upper: i8,
}

impl Slot {
    #[inline(always)]
    pub(super) fn new(board: Board, alpha: Margin, found: Margin) -> Self {
        let (lower, upper) = if found > alpha { (found as i8, 64) } else { (-64, found as i8) };
        Self { key: [board.own, board.opponent], lower, upper }
    }

    /// The stored bound, if it is about `board` and answers the question.
    #[inline(always)]
    pub(super) fn settles(&self, board: Board, alpha: Margin) -> Option<Margin> {
        let (lower, upper) = (Margin::from(self.lower), Margin::from(self.upper));
        // One branch instead of three.
        let settled = (self.key == [board.own, board.opponent]) & ((lower > alpha) | (upper <= alpha));
        settled.then_some(if lower > alpha { lower } else { upper })
    }
}

pub(super) struct Cache {
    slots: Box<[Slot; 1 << CACHE_BITS]>,
    used: bool,
}

impl Cache {
    #[inline(always)]
    pub(super) fn slot(&mut self, board: Board) -> &mut Slot {
        &mut self.slots[(hash([board.own, board.opponent]) >> (64 - CACHE_BITS)) as usize]
    }
}

/// A cache for each thread. The locks are never contended; they only prove that to the compiler.
pub(crate) struct Caches(Vec<Lonely>);

/// Keeps one thread's lock off the cache lines of the others'.
#[repr(align(128))]
struct Lonely(Mutex<Cache>);

impl Caches {
    pub(crate) fn new(threads: usize) -> Self {
        Self((0..threads).map(|_| Lonely(Mutex::new(Cache { slots: bytemuck::zeroed_box(), used: false }))).collect())
    }

    pub(crate) fn clear(&mut self) {
        for Lonely(cache) in &mut self.0 {
            let cache = cache.get_mut().unwrap_or_else(PoisonError::into_inner);
            if std::mem::take(&mut cache.used) {
                bytemuck::fill_zeroes(&mut cache.slots[..]);
            }
        }
    }

    #[inline(always)]
    pub(super) fn of_thread(&self, thread: usize) -> MutexGuard<'_, Cache> {
        let mut cache = self.0[thread].0.lock().unwrap_or_else(PoisonError::into_inner);
        cache.used = true;
        cache
    }
}
