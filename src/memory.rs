//! Large tables: zeroed on first touch, on huge pages where the system has them.

#![allow(unsafe_code)]

use std::io;
use std::ops::{Deref, DerefMut};

use bytemuck::Zeroable;
use memmap2::MmapMut;

pub(crate) const HUGE_PAGE: usize = 2 << 20;

/// A zeroed slice in a mapping of its own. Random look-ups in it miss the TLB far less than on the heap.
pub(crate) struct HugeSlice<T> {
    /// Derived once from a mutable borrow of the mapping. Atomics are written through a shared borrow of the slice,
    /// which a pointer derived from `&[u8]` would not allow.
    elements: *mut [T],
    /// Never borrowed again, since that would invalidate `elements`.
    _map: MmapMut,
}

// SAFETY: the slice owns its elements, as a `Box<[T]>` does.
unsafe impl<T: Send> Send for HugeSlice<T> {}
// SAFETY: a shared borrow gives only `&[T]`.
unsafe impl<T: Sync> Sync for HugeSlice<T> {}

impl<T: Zeroable> HugeSlice<T> {
    pub(crate) fn zeroed(len: usize) -> io::Result<Self> {
        const { assert!(align_of::<T>() <= HUGE_PAGE && !std::mem::needs_drop::<T>()) };
        let bytes = len.checked_mul(size_of::<T>()).and_then(|bytes| bytes.checked_add(2 * HUGE_PAGE));
        let mut map = MmapMut::map_anon(bytes.ok_or(io::ErrorKind::OutOfMemory)?)?;
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage); // Only speed is lost by a refusal.
        let base = map.as_mut_ptr();
        let start = base.map_addr(|address| address.next_multiple_of(HUGE_PAGE));
        Ok(Self { elements: std::ptr::slice_from_raw_parts_mut(start.cast(), len), _map: map })
    }
}

impl<T: Zeroable> Deref for HugeSlice<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: the mapping holds the elements, aligned, for as long as `self` lives, and all zeros is a valid `T`.
        unsafe { &*self.elements }
    }
}

impl<T: Zeroable> DerefMut for HugeSlice<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as in `deref`, and the borrow is exclusive.
        unsafe { &mut *self.elements }
    }
}

/// Prefetches the cache line of `place`, so that other work can go on while it loads.
#[inline(always)]
pub(crate) fn prefetch<T>(place: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 CPU has the instruction, and it reads nothing.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(std::ptr::from_ref(place).cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: every 64-bit ARM CPU has the instruction, and it changes nothing. Rust has no stable intrinsic for it.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) place, options(nostack, readonly, preserves_flags));
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let _ = place;
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicU64;
    use std::sync::atomic::Ordering::Relaxed;

    use super::*;

    #[test]
    fn shared_and_exclusive_writes_meet_in_one_zeroed_aligned_slice() {
        let mut slice = HugeSlice::<AtomicU64>::zeroed(1000).unwrap();
        assert_eq!((slice.len(), slice.as_ptr().addr() % HUGE_PAGE), (1000, 0));
        *slice[999].get_mut() = 5;
        std::thread::scope(|scope| drop(scope.spawn(|| slice[999].fetch_add(2, Relaxed))));
        let moved = Box::new(slice);
        assert_eq!(moved.iter().map(|element| element.load(Relaxed)).sum::<u64>(), 7);
        assert!(HugeSlice::<AtomicU64>::zeroed(usize::MAX).is_err());
    }
}
