//! The transposition table, shared between threads without locks.

use std::io;

use bytemuck::Zeroable;

use super::entry::TableEntry;
use super::slot::Slot;
use super::types::{Depth, Key, Selectivity, Window};
use crate::game::Score;
use crate::memory::{HUGE_PAGE, HugeSlice, prefetch};

/// One cache line.
#[derive(Zeroable)]
#[repr(align(64))]
struct Bucket([Slot; 2]);

/// 512 KiB.
const INITIAL_BUCKETS: usize = 1 << 13;

/// Rehashing polls for a stop after this many buckets, which take well under 1 ms.
const BUCKETS_BETWEEN_POLLS: usize = 1 << 12;

pub(crate) struct Table {
    buckets: HugeSlice<Bucket>,
    /// How many buckets are in use. The first touch of a page costs time, more in all than a short search has, so the
    /// table begins small and grows with the search.
    used: usize,
    /// The buckets below this index may hold entries that an interrupted `grow_to` has not yet rehashed. A probe misses
    /// such entries.
    to_rehash: usize,
    /// Slots of any other epoch count as empty, which makes `clear` free.
    epoch: u32,
    /// Counts searches, so that the entries of old searches are replaced first.
    age: u8,
}

impl Table {
    pub(crate) fn new(mebibytes: usize) -> io::Result<Self> {
        let buckets = HugeSlice::zeroed(mebibytes.saturating_mul((1 << 20) / size_of::<Bucket>()))?;
        Ok(Self::of(buckets))
    }

    fn of(buckets: HugeSlice<Bucket>) -> Self {
        Self { used: INITIAL_BUCKETS.min(buckets.len()), to_rehash: 0, buckets, epoch: 1, age: 0 }
    }

    pub(crate) fn clear(&mut self) {
        (self.age, self.to_rehash) = (0, 0);
        self.used = INITIAL_BUCKETS.min(self.buckets.len());
        self.epoch = self.epoch.checked_add(1).unwrap_or_else(|| {
            self.buckets.fill_with(Bucket::zeroed);
            1
        });
    }

    pub(crate) fn begin_search(&mut self) {
        self.age = self.age.wrapping_add(1);
    }

    /// Grows the part in use to `bytes`, rounded down to a power of 2 and capped at the allocation, and keeps the
    /// entries. If `must_stop` interrupts it, the table is still usable, and the next call resumes the work.
    pub(crate) fn grow_to(&mut self, bytes: u64, must_stop: &dyn Fn() -> bool) {
        let wanted = (bytes / size_of::<Bucket>() as u64).checked_ilog2().map_or(0, |bits| 1u64 << bits);
        let wanted = wanted.min(self.buckets.len() as u64) as usize;
        self.rehash(must_stop);
        if wanted <= self.used || self.to_rehash > 0 {
            return;
        }
        // Touch the new pages now. The first write to a huge page can take milliseconds, and a search would meet
        // hundreds of them between two polls of its limits.
        for first in (self.used..wanted).step_by(HUGE_PAGE / size_of::<Bucket>()) {
            if must_stop() {
                return;
            }
            self.buckets[first] = Bucket::zeroed();
        }
        self.to_rehash = std::mem::replace(&mut self.used, wanted);
        self.rehash(must_stop);
    }

    /// Moves entries to their buckets in the grown table. Growth never lowers an entry's bucket index, so going from
    /// the top down moves each entry once.
    fn rehash(&mut self, must_stop: &dyn Fn() -> bool) {
        while self.to_rehash > 0 && !must_stop() {
            let first = self.to_rehash.saturating_sub(BUCKETS_BETWEEN_POLLS);
            for bucket in self.buckets[first..self.to_rehash].iter().rev() {
                let taken = bucket.0.each_ref().map(|slot| slot.take(self.epoch));
                taken.into_iter().flatten().for_each(|(key, entry)| self.store(key, entry));
            }
            self.to_rehash = first;
        }
    }

    /// Every entry, with its key. No search may be running.
    pub(crate) fn entries(&self) -> impl Iterator<Item = (Key, TableEntry)> {
        self.buckets[..self.used].iter().flat_map(|bucket| &bucket.0).filter_map(|slot| slot.contents(self.epoch))
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, key: Key) {
        prefetch(self.bucket(key));
    }

    #[inline(always)]
    pub(crate) fn probe(&self, key: Key) -> Option<TableEntry> {
        let [first, second] = &self.bucket(key).0;
        first.read(key, self.epoch).or_else(|| second.read(key, self.epoch))
    }

    /// Stores `entry`, unless another thread is writing the same slot.
    #[inline(always)]
    pub(crate) fn store(&self, key: Key, mut entry: TableEntry) {
        let [first, second] = &self.bucket(key).0;
        let slot = if self.keep_priority(second, key) < self.keep_priority(first, key) { second } else { first };
        entry.age = self.age;
        slot.write(key, entry, self.epoch);
    }

    /// Caches a game's own exact null-window search: returns a stored bound that settles `window`, or else runs `prove`
    /// and stores its result.
    #[inline(always)]
    pub(crate) fn proof(&self, key: Key, depth: Depth, window: Window, prove: impl FnOnce() -> Score) -> Score {
        let known = self.probe(key).filter(|entry| entry.covers(depth, Selectivity::NONE)).map(TableEntry::bounds);
        if let Some(score) = known.and_then(|known| window.missed_by(known.alpha, known.beta)) {
            return score;
        }
        let score = prove();
        self.store(key, TableEntry::proven(score, window, depth));
        score
    }

    /// The replacement policy. `key` is written to the slot of lowest priority: the slot that already holds it, then an
    /// empty slot, then the shallower entry, with 4 plies off for each search of age.
    #[inline(always)]
    fn keep_priority(&self, slot: &Slot, key: Key) -> i32 {
        const AGE_PENALTY_PLIES: i32 = 4;
        let entry = slot.peek();
        if !slot.has_epoch(self.epoch) {
            i32::MIN + 1
        } else if slot.holds(key) {
            i32::MIN
        } else {
            entry.depth() - AGE_PENALTY_PLIES * i32::from(self.age.wrapping_sub(entry.age))
        }
    }

    #[inline(always)]
    fn bucket(&self, key: Key) -> &Bucket {
        // The high half of the product is an even spread over any number of buckets.
        &self.buckets[((u128::from(hash(key)) * self.used as u128) >> 64) as usize]
    }
}

/// Hashes a key so that the high bits are well mixed. The result is the same on every CPU.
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
    fn a_proof_is_made_again_only_for_a_window_that_it_does_not_answer() {
        let table = Table::new(1).unwrap();
        let ask = |alpha, found| table.proof([1, 2], 9, Window::null(Score(alpha)), || Score(found)).0;
        table.store([1, 2], TableEntry::new(Score(90), Score(90), 9, Selectivity(0), None));
        assert_eq!([ask(0, 4), ask(3, 99), ask(8, 6), ask(6, -99), ask(4, 5)], [4, 4, 6, 6, 5]);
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
        let mut table = Table::new(3).unwrap();
        (0..20_000).for_each(|number| table.store([number as u64, 7], entry(number, number, 1, None)));
        let contents = |table: &Table| (0..20_000).map(|number| table.probe([number, 7])).collect::<Vec<_>>();
        let before = contents(&table);
        for (bytes, mebibytes) in [(1 << 20, 1), (0, 1), (1 << 40, 3)] {
            table.grow_to(bytes, &|| false);
            assert_eq!(table.used * size_of::<Bucket>(), mebibytes << 20);
            assert!(contents(&table) == before);
        }
    }

    #[test]
    fn growth_can_be_stopped_at_any_step_and_is_finished_later() {
        let contents = |table: &Table| (0..20_000).map(|number| table.probe([number, 7])).collect::<Vec<_>>();
        // The growth takes 6 steps: it touches 4 huge pages, and rehashes 2 runs of buckets.
        for steps in 0..6 {
            let mut table = Table::new(8).unwrap();
            (0..20_000).for_each(|number| table.store([number as u64, 7], entry(number, number, 1, None)));
            let (before, polls) = (contents(&table), std::cell::Cell::new(0));
            table.grow_to(u64::MAX, &|| polls.replace(polls.get() + 1) >= steps);
            assert!(table.used < table.buckets.len() || table.to_rehash > 0, "it was not stopped after {steps} steps");
            assert!(contents(&table).iter().zip(&before).all(|(now, before)| now.is_none() || now == before));
            table.grow_to(u64::MAX, &|| false);
            assert!(table.used == table.buckets.len() && contents(&table) == before);
        }
    }

    #[test]
    fn racing_writers_never_show_one_position_with_anothers_score_nor_leave_a_slot_locked() {
        let table = Table::of(HugeSlice::zeroed(1).unwrap());
        let store = |number: i32| table.store([number as u64; 2], entry(number, number, 1, None));
        let is_found = |number: i32| {
            let found = table.probe([number as u64; 2]);
            found.inspect(|&found| assert_eq!(found, entry(number, number, 1, None))).is_some()
        };
        let race = |thread: i32| {
            for round in 0..100_000 {
                store((round + thread) % 5);
                is_found(round % 3);
            }
        };
        std::thread::scope(|scope| (0..4).for_each(|thread| drop(scope.spawn(move || race(thread)))));
        for number in 0..5 {
            store(number);
            assert!(is_found(number));
        }
    }
}
