//! The solver's transposition tables: 2 per thread, small enough to stay in the CPU's caches.

use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};

use bytemuck::Zeroable;

use crate::memory::{HugeSlice, prefetch};
use crate::reversi::board::Board;
use crate::reversi::tuning::{DEEP_CACHE_BITS, SHALLOW_CACHE_BITS};
use crate::search::table::hash;

/// A final lead in discs for the side to move.
pub(super) type Margin = i32;

const SLOTS: usize = (1 << SHALLOW_CACHE_BITS) + (1 << DEEP_CACHE_BITS);

/// The latest bounds found for a board.
#[derive(Clone, Copy, Zeroable)]
struct Slot {
    key: [u64; 2],
    /// Slots of any other epoch count as empty, which makes `clear` free.
    epoch: u32,
    lower: i8,
    upper: i8,
}

/// The index of a board's slot.
#[derive(Clone, Copy)]
pub(super) struct SlotIndex(usize);

/// One thread's cache, borrowed for one call of the solver.
pub(super) struct Cache<'a> {
    slots: &'a mut [Slot; SLOTS],
    epoch: u32,
}

impl Cache<'_> {
    /// The deep and shallow stages have separate tables, so that the many small subtrees don't evict the few large
    /// ones.
    #[inline(always)]
    pub(super) fn index<const DEEP: bool>(&self, board: Board) -> SlotIndex {
        let (first, bits) = if DEEP { (1 << SHALLOW_CACHE_BITS, DEEP_CACHE_BITS) } else { (0, SHALLOW_CACHE_BITS) };
        SlotIndex(first + (hash([board.own, board.opponent]) >> (64 - bits)) as usize)
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, board: Board) {
        prefetch(&self.slots[self.index::<true>(board).0]);
    }

    /// The stored bound for `board`, if it gives a cut-off at `alpha`.
    #[inline(always)]
    pub(super) fn probe(&self, index: SlotIndex, board: Board, alpha: Margin) -> Option<Margin> {
        let slot = &self.slots[index.0];
        if (slot.key[0] ^ board.own) | (slot.key[1] ^ board.opponent) != 0 || slot.epoch != self.epoch {
            return None;
        }
        let (lower, upper) = (Margin::from(slot.lower), Margin::from(slot.upper));
        if lower > alpha { Some(lower) } else { (upper <= alpha).then_some(upper) }
    }

    #[inline(always)]
    pub(super) fn store(&mut self, index: SlotIndex, board: Board, alpha: Margin, found: Margin) {
        let (lower, upper) = if found > alpha { (found as i8, 64) } else { (-64, found as i8) };
        self.slots[index.0] = Slot { key: [board.own, board.opponent], epoch: self.epoch, lower, upper };
    }
}

/// One thread's slots. The alignment prevents false sharing between the locks.
#[repr(align(128))]
struct ThreadSlots(Mutex<HugeSlice<[Slot; SLOTS]>>);

/// A cache for each thread. The locks are never contended; they only make mutable access safe.
pub(crate) struct Caches {
    threads: Vec<ThreadSlots>,
    epoch: u32,
}

impl Caches {
    pub(crate) fn new(threads: usize) -> io::Result<Self> {
        let threads =
            (0..threads).map(|_| Ok(ThreadSlots(Mutex::new(HugeSlice::zeroed(1)?)))).collect::<io::Result<_>>()?;
        Ok(Self { threads, epoch: 1 })
    }

    pub(crate) fn clear(&mut self) {
        self.epoch = self.epoch.checked_add(1).unwrap_or_else(|| {
            (0..self.threads.len()).for_each(|thread| bytemuck::fill_zeroes(&mut self.lock(thread)[0]));
            1
        });
    }

    /// The lower bounds in thread 0's cache, for fitting the move ordering.
    pub(crate) fn lower_bounds(&self) -> Vec<(Board, Margin)> {
        let bound = |&Slot { key: [own, opponent], lower, .. }: &Slot| (Board { own, opponent }, lower.into());
        self.lock(0)[0].iter().filter(|slot| slot.epoch == self.epoch).map(bound).collect()
    }

    #[inline(always)]
    pub(super) fn with<R>(&self, thread: usize, solve: impl FnOnce(Cache) -> R) -> R {
        solve(Cache { slots: &mut self.lock(thread)[0], epoch: self.epoch })
    }

    #[inline(always)]
    fn lock(&self, thread: usize) -> MutexGuard<'_, HugeSlice<[Slot; SLOTS]>> {
        self.threads[thread].0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
