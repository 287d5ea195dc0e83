//! The transposition table, shared between threads without locks.

use std::io;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, AtomicUsize, fence};

use bytemuck::{Pod, Zeroable};

use super::types::{Depth, Key, Selectivity, Window};
use crate::game::Score;
use crate::memory::{HugeSlice, prefetch};

/// What is known about a position: bounds on its score, and the search that found them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct TableEntry {
    lower: i16,
    upper: i16,
    depth: u8,
    selectivity: u8,
    best: u8,
    age: u8,
}

impl TableEntry {
    const NO_MOVE: u8 = u8::MAX;

    /// `best` is the move's place in `Tree::moves`.
    #[inline(always)]
    pub(crate) fn new(lower: Score, upper: Score, depth: Depth, selectivity: Selectivity, best: Option<u8>) -> Self {
        debug_assert!(
            -Score::INFINITY <= lower && lower <= upper && upper <= Score::INFINITY,
            "{lower:?} to {upper:?}"
        );
        debug_assert!(u8::try_from(depth).is_ok() && best != Some(Self::NO_MOVE));
        let (lower, upper, best) = (lower.0 as i16, upper.0 as i16, best.unwrap_or(Self::NO_MOVE));
        Self { lower, upper, depth: depth as u8, selectivity: selectivity.0, best, age: 0 }
    }

    #[inline(always)]
    pub(crate) fn bounds(self) -> Window {
        Window { alpha: Score(self.lower.into()), beta: Score(self.upper.into()) }
    }

    #[inline(always)]
    pub(crate) fn depth(self) -> Depth {
        self.depth.into()
    }

    #[inline(always)]
    pub(crate) fn best_move(self) -> Option<u8> {
        (self.best != Self::NO_MOVE).then_some(self.best)
    }

    /// Whether the bounds come from a search as deep and as safe as the one asked for.
    #[inline(always)]
    pub(crate) fn covers(self, depth: Depth, selectivity: Selectivity) -> bool {
        self.depth() >= depth && self.selectivity >= selectivity.0
    }

    /// What is known after `newer` has been learned about the same position.
    #[inline(always)]
    fn updated(self, mut newer: Self) -> Self {
        let (old_effort, new_effort) = ((self.depth, self.selectivity), (newer.depth, newer.selectivity));
        if new_effort < old_effort {
            return Self { age: newer.age, ..self };
        }
        // Selective searches can contradict each other; then the later one stands.
        if new_effort == old_effort && self.lower <= newer.upper && newer.lower <= self.upper {
            if newer.lower < self.lower {
                newer.best = self.best;
            }
            newer.lower = newer.lower.max(self.lower);
            newer.upper = newer.upper.min(self.upper);
        }
        Self { best: newer.best_move().unwrap_or(self.best), ..newer }
    }
}

/// Keeps the whole key instead of a hash of it. That costs 16 bytes, but one
/// false match would make a result that we call exact wrong.
#[derive(Zeroable)]
struct Slot {
    key: [AtomicU64; 2],
    entry: AtomicU64,
    /// The table's epoch in the high half. The low half counts writes twice, and
    /// is odd during one, so that a reader can tell a torn read.
    guard: AtomicU64,
}

impl Slot {
    #[inline(always)]
    fn holds(&self, key: Key) -> bool {
        (self.key[0].load(Relaxed) ^ key[0]) | (self.key[1].load(Relaxed) ^ key[1]) == 0
    }

    #[inline(always)]
    fn entry(&self) -> TableEntry {
        bytemuck::cast(self.entry.load(Relaxed))
    }
}

/// One cache line.
#[derive(Zeroable)]
#[repr(align(64))]
struct Bucket([Slot; 2]);

/// 512 KiB.
const FIRST_BUCKETS: usize = 1 << 13;

pub(crate) struct Table {
    buckets: HugeSlice<Bucket>,
    /// How many of them are in use. Memory costs time when it is first touched, more
    /// than a short search has, so the table begins small and grows with the work.
    used: AtomicUsize,
    /// Slots of any other epoch count as empty, which makes `clear` free.
    epoch: u32,
    /// Counts searches, so that what old ones left gives way first.
    age: u8,
}

impl Table {
    pub(crate) fn new(mebibytes: usize) -> io::Result<Self> {
        let buckets = HugeSlice::zeroed(mebibytes.saturating_mul((1 << 20) / size_of::<Bucket>()))?;
        Ok(Self::of(buckets))
    }

    fn of(buckets: HugeSlice<Bucket>) -> Self {
        Self { used: FIRST_BUCKETS.min(buckets.len()).into(), buckets, epoch: 1, age: 0 }
    }

    pub(crate) fn clear(&mut self) {
        self.age = 0;
        self.used = FIRST_BUCKETS.min(self.buckets.len()).into();
        self.epoch = self.epoch.checked_add(1).unwrap_or_else(|| {
            self.buckets.fill_with(Bucket::zeroed);
            1
        });
    }

    pub(crate) fn begin_search(&mut self) {
        self.age = self.age.wrapping_add(1);
    }

    /// Puts about `bytes` to use, if there are so many, and keeps the entries. No thread may be searching.
    pub(crate) fn grow_to(&self, bytes: u64) {
        let wanted = (bytes / size_of::<Bucket>() as u64).checked_ilog2().map_or(0, |bits| 1u64 << bits);
        let wanted = wanted.min(self.buckets.len() as u64) as usize;
        let old = self.used.fetch_max(wanted, Relaxed);
        if wanted <= old {
            return;
        }
        // An entry only moves up, so from the top down each is moved once.
        for bucket in self.buckets[..old].iter().rev() {
            let taken = bucket.0.each_ref().map(|slot| {
                let key = slot.key.each_ref().map(|word| word.load(Relaxed));
                self.is_current(slot.guard.swap(0, Relaxed)).then(|| (key, slot.entry()))
            });
            taken.into_iter().flatten().for_each(|(key, entry)| self.store(key, entry));
        }
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, key: Key) {
        prefetch(self.bucket(key));
    }

    #[inline(always)]
    pub(crate) fn probe(&self, key: Key) -> Option<TableEntry> {
        for slot in &self.bucket(key).0 {
            let guard = slot.guard.load(Acquire);
            if slot.holds(key) && self.is_current(guard) {
                let entry = slot.entry();
                fence(Acquire);
                return (guard & 1 == 0 && slot.guard.load(Relaxed) == guard).then_some(entry);
            }
        }
        None
    }

    /// A write that meets another thread's is dropped.
    #[inline(always)]
    pub(crate) fn store(&self, key: Key, entry: TableEntry) {
        let [first, second] = &self.bucket(key).0;
        let slot = if self.keep_priority(second, key) < self.keep_priority(first, key) { second } else { first };
        let guard = slot.guard.load(Relaxed);
        if guard & 1 != 0 || slot.guard.compare_exchange(guard, guard | 1, Acquire, Relaxed).is_err() {
            return;
        }
        fence(Release);
        let entry = TableEntry { age: self.age, ..entry };
        let entry = if slot.holds(key) && self.is_current(guard) { slot.entry().updated(entry) } else { entry };
        slot.key[0].store(key[0], Relaxed);
        slot.key[1].store(key[1], Relaxed);
        slot.entry.store(bytemuck::cast(entry), Relaxed);
        slot.guard.store(u64::from(self.epoch) << 32 | u64::from((guard as u32).wrapping_add(2)), Release);
    }

    /// The slot of lowest priority is the one to write `key` to.
    #[inline(always)]
    fn keep_priority(&self, slot: &Slot, key: Key) -> i32 {
        const PLIES_LOST_EACH_SEARCH: i32 = 4;
        let entry = slot.entry();
        if !self.is_current(slot.guard.load(Relaxed)) {
            i32::MIN + 1
        } else if slot.holds(key) {
            i32::MIN
        } else {
            entry.depth() - PLIES_LOST_EACH_SEARCH * i32::from(self.age.wrapping_sub(entry.age))
        }
    }

    #[inline(always)]
    fn is_current(&self, guard: u64) -> bool {
        (guard >> 32) as u32 == self.epoch
    }

    #[inline(always)]
    fn bucket(&self, key: Key) -> &Bucket {
        // The high half of the product is an even spread over any number of buckets.
        &self.buckets[((u128::from(hash(key)) * self.used.load(Relaxed) as u128) >> 64) as usize]
    }
}

/// Spreads a key over the high bits of a word, in the same way on every CPU.
#[inline(always)]
pub(crate) fn hash(key: Key) -> u64 {
    let product = u128::from(key[0] ^ 0x9e37_79b9_7f4a_7c15) * u128::from(key[1] ^ 0xc2b2_ae3d_27d4_eb4f);
    product as u64 ^ (product >> 64) as u64
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entry(lower: i32, upper: i32, depth: Depth, best: Option<u8>) -> TableEntry {
        TableEntry::new(Score(lower), Score(upper), depth, Selectivity::NONE, best)
    }

    #[test]
    fn bounds_of_equal_searches_close_in_and_a_shallower_one_is_ignored() {
        let table = Table::new(1).unwrap();
        table.store([1, 2], entry(-5, 900, 9, Some(3)));
        table.store([1, 2], entry(-900, 7, 9, None));
        table.store([1, 2], entry(50, 50, 8, Some(1)));
        assert_eq!(table.probe([1, 2]), Some(entry(-5, 7, 9, Some(3))));
        assert_eq!(table.probe([2, 1]), None);
    }

    #[test]
    fn clearing_forgets_everything_even_when_the_epoch_wraps() {
        let mut table = Table::new(1).unwrap();
        assert_eq!(table.probe([0, 0]), None);
        table.store([1, 2], entry(0, 0, 1, None));
        table.clear();
        assert_eq!(table.probe([1, 2]), None);
        table.epoch = u32::MAX;
        table.clear();
        assert_eq!(table.probe([1, 2]), None);
    }

    #[test]
    fn growing_keeps_every_entry_and_stops_at_the_size_given() {
        let table = Table::new(3).unwrap();
        (0..20_000).for_each(|number| table.store([number as u64, 7], entry(number, number, 1, None)));
        let contents = || (0..20_000).map(|number| table.probe([number, 7])).collect::<Vec<_>>();
        let before = contents();
        for (bytes, mebibytes) in [(1 << 20, 1), (0, 1), (1 << 40, 3)] {
            table.grow_to(bytes);
            assert_eq!(table.used.load(Relaxed) * size_of::<Bucket>(), mebibytes << 20);
            assert!(contents() == before);
        }
    }

    #[test]
    fn racing_writers_never_show_one_position_with_anothers_score() {
        let table = Table::of(HugeSlice::zeroed(1).unwrap());
        std::thread::scope(|scope| {
            for thread in 0..4 {
                let table = &table;
                scope.spawn(move || {
                    for round in 0..100_000 {
                        let (written, read) = ((round + thread) % 5, round % 3);
                        table.store([written as u64; 2], entry(written, written, 1, None));
                        let found = table.probe([read as u64; 2]);
                        assert!(found.is_none_or(|found| found == entry(read, read, 1, None)));
                    }
                });
            }
        });
    }
}
