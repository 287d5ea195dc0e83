//! One slot of the transposition table, guarded by a seqlock. Nobody waits: a contended read misses, and a contended
//! write is dropped.

use std::sync::atomic::Ordering::{self, Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, fence};

use bytemuck::Zeroable;

use super::entry::TableEntry;
use super::types::Key;

/// An atomic `u64`. The tests substitute loom's, to explore the memory orderings.
pub(super) trait AtomicWord {
    fn load(&self, order: Ordering) -> u64;
    fn store(&self, value: u64, order: Ordering);
    /// Compare-and-swap from `old` to `new`, with acquire ordering on success. Returns whether it succeeded.
    fn claim(&self, old: u64, new: u64) -> bool;
    fn fence(order: Ordering);
}

macro_rules! impl_word {
    ($atomic:ty, $fence:path) => {
        impl AtomicWord for $atomic {
            #[inline(always)]
            fn load(&self, order: Ordering) -> u64 {
                <$atomic>::load(self, order)
            }

            #[inline(always)]
            fn store(&self, value: u64, order: Ordering) {
                <$atomic>::store(self, value, order);
            }

            #[inline(always)]
            fn claim(&self, old: u64, new: u64) -> bool {
                self.compare_exchange(old, new, Acquire, Relaxed).is_ok()
            }

            #[inline(always)]
            fn fence(order: Ordering) {
                $fence(order);
            }
        }
    };
}

impl_word!(AtomicU64, fence);

/// Keeps the whole key instead of a hash of it. That costs 16 bytes, but one
/// false match would make a result that we call exact wrong.
#[derive(Default, Zeroable)]
pub(super) struct Slot<W = AtomicU64> {
    key: [W; 2],
    entry: W,
    /// The high half is the table's epoch. The low half is the seqlock's counter: odd during a write and 2 greater
    /// after it, so that a reader can detect a torn read.
    sequence: W,
}

#[inline(always)]
fn epoch_of(sequence: u64) -> u32 {
    (sequence >> 32) as u32
}

impl<W: AtomicWord> Slot<W> {
    /// The entry for `key`, unless a write is under way.
    #[inline(always)]
    pub(super) fn read(&self, key: Key, epoch: u32) -> Option<TableEntry> {
        let sequence = self.sequence.load(Acquire);
        if !self.holds(key) || epoch_of(sequence) != epoch {
            return None;
        }
        let entry = self.peek();
        W::fence(Acquire);
        (sequence & 1 == 0 && self.sequence.load(Relaxed) == sequence).then_some(entry)
    }

    /// Stores `entry`, merged with the slot's entry if that is for the same key. Dropped if another thread is writing.
    #[inline(always)]
    pub(super) fn write(&self, key: Key, entry: TableEntry, epoch: u32) {
        let sequence = self.sequence.load(Relaxed);
        if sequence & 1 != 0 || !self.sequence.claim(sequence, sequence | 1) {
            return;
        }
        W::fence(Release);
        let entry = if self.holds(key) && epoch_of(sequence) == epoch { self.peek().updated(entry) } else { entry };
        self.key[0].store(key[0], Relaxed);
        self.key[1].store(key[1], Relaxed);
        self.entry.store(bytemuck::cast(entry), Relaxed);
        self.sequence.store(u64::from(epoch) << 32 | u64::from((sequence as u32).wrapping_add(2)), Release);
    }

    /// The slot's key and entry, unless it is empty. No other thread may be using the slot.
    pub(super) fn contents(&self, epoch: u32) -> Option<(Key, TableEntry)> {
        self.has_epoch(epoch).then(|| (self.key.each_ref().map(|word| word.load(Relaxed)), self.peek()))
    }

    /// Empties the slot, and returns its `contents`.
    pub(super) fn take(&self, epoch: u32) -> Option<(Key, TableEntry)> {
        let held = self.contents(epoch);
        self.sequence.store(0, Relaxed);
        held
    }

    // These three bypass the seqlock and may see half of a write. Alone, they are good only for choosing a slot.

    #[inline(always)]
    pub(super) fn has_epoch(&self, epoch: u32) -> bool {
        epoch_of(self.sequence.load(Relaxed)) == epoch
    }

    #[inline(always)]
    pub(super) fn holds(&self, key: Key) -> bool {
        (self.key[0].load(Relaxed) ^ key[0]) | (self.key[1].load(Relaxed) ^ key[1]) == 0
    }

    #[inline(always)]
    pub(super) fn peek(&self) -> TableEntry {
        bytemuck::cast(self.entry.load(Relaxed))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::sync::{Arc, Mutex};

    use super::*;
    use crate::game::Score;
    use crate::search::types::Selectivity;

    impl_word!(loom::sync::atomic::AtomicU64, loom::sync::atomic::fence);

    const EPOCH: u32 = 1;

    fn entry_for(key: Key) -> TableEntry {
        let score = Score((10 * key[0] + key[1]) as i32);
        TableEntry::new(score, score, 1, Selectivity::NONE, None)
    }

    /// Starts from a slot that holds `[1, 1]`, and tries every interleaving of the `writes` and a read of `wanted`.
    /// Returns the outcomes that occurred: false for a miss, true for a hit.
    fn outcomes(writes: &'static [Key], wanted: Key) -> Vec<bool> {
        let seen = Arc::new(Mutex::new(BTreeSet::new()));
        let noted = seen.clone();
        loom::model(move || {
            let slot = Arc::new(Slot::<loom::sync::atomic::AtomicU64>::default());
            slot.write([1, 1], entry_for([1, 1]), EPOCH);
            let reader = slot.clone();
            let reader = loom::thread::spawn(move || reader.read(wanted, EPOCH));
            let spawn_writer = |&key| {
                let slot = slot.clone();
                loom::thread::spawn(move || slot.write(key, entry_for(key), EPOCH))
            };
            let others: Vec<_> = writes[1..].iter().map(spawn_writer).collect();
            slot.write(writes[0], entry_for(writes[0]), EPOCH);
            let found = reader.join().unwrap();
            assert!(found.is_none_or(|found| found == entry_for(wanted)), "{found:?} for {wanted:?}");
            noted.lock().unwrap().insert(found.is_some());

            others.into_iter().for_each(|writer| writer.join().unwrap());
            let (key, entry) = slot.take(EPOCH).unwrap();
            assert!(writes.contains(&key) && entry == entry_for(key), "{entry:?} left for {key:?}");
        });
        seen.lock().unwrap().iter().copied().collect()
    }

    #[test]
    fn under_every_memory_order_a_read_is_whole_or_a_miss() {
        assert_eq!(outcomes(&[[2, 2]], [1, 1]), [false, true]);
        assert_eq!(outcomes(&[[2, 2]], [2, 2]), [false, true]);
        assert_eq!(outcomes(&[[2, 2]], [2, 1]), [false]);
    }

    #[test]
    fn under_every_memory_order_two_writers_never_mix() {
        assert_eq!(outcomes(&[[2, 2], [3, 3]], [3, 3]), [false, true]);
    }
}
