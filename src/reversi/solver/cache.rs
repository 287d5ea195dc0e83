//! Small tables of exact bounds, one for each thread, that stay in the CPU's own cache.

use std::sync::{Mutex, MutexGuard, PoisonError};

use bytemuck::Zeroable;

use crate::reversi::board::Board;
use crate::search::table::hash;

const SLOT_BITS: u32 = 13;

/// The latest bounds found for a board.
#[derive(Clone, Copy, Zeroable)]
pub(super) struct Slot {
    pub(super) key: [u64; 2],
    pub(super) lower: i8,
    pub(super) upper: i8,
}

pub(super) struct Cache {
    slots: Box<[Slot; 1 << SLOT_BITS]>,
    used: bool,
}

impl Cache {
    #[inline(always)]
    pub(super) fn slot(&mut self, board: Board) -> &mut Slot {
        &mut self.slots[(hash([board.own, board.opponent]) >> (64 - SLOT_BITS)) as usize]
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
