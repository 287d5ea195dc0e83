//! The scheduler under loom, which explores thread interleavings and memory orderings.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use loom::cell::UnsafeCell;
use loom::sync::atomic::AtomicUsize;
use loom::thread;

use self::modelled::{Scheduler, Task};
use super::split::CutFlag;

/// The scheduler's own source, compiled a second time with loom's atomics and locks.
#[allow(dead_code, clippy::duplicate_mod, reason = "loom can't run the part that starts rayon's threads")]
#[path = "scheduler.rs"]
mod modelled;

mod primitives {
    pub(super) use loom::hint::spin_loop;
    pub(super) use loom::sync::atomic::{AtomicBool, AtomicU32};
    pub(super) use loom::sync::{Mutex, MutexGuard};
    pub(super) use loom::thread::yield_now;
}

/// A task whose parts each run `work`. Loom reports a data race if a helper still uses it after `share` returns.
struct Parts<'a> {
    work: &'a (dyn Fn(usize, &CutFlag) + Sync),
    next: AtomicUsize,
    /// The threads that did each part.
    done_by: Vec<UnsafeCell<Vec<usize>>>,
    is_shared: UnsafeCell<bool>,
    cut: CutFlag<'a>,
}

// SAFETY: loom fails the test at any access to a cell that is not ordered after the last write.
#[allow(unsafe_code)]
unsafe impl Sync for Parts<'_> {}

#[allow(unsafe_code)]
impl<'a> Parts<'a> {
    fn new(count: usize, above: Option<&'a CutFlag>, work: &'a (dyn Fn(usize, &CutFlag) + Sync)) -> Self {
        Self {
            work,
            next: AtomicUsize::new(0),
            done_by: (0..count).map(|_| UnsafeCell::new(Vec::new())).collect(),
            is_shared: UnsafeCell::new(true),
            cut: CutFlag { raised: AtomicBool::new(false), above },
        }
    }

    fn assert_shared(&self) {
        // SAFETY: loom checks the access.
        assert!(self.is_shared.with(|is_shared| unsafe { *is_shared }), "a task was used after `share` returned");
    }

    fn record(&self, part: usize, thread: usize) {
        // SAFETY: loom checks the access.
        self.done_by[part].with_mut(|threads| unsafe { (*threads).push(thread) });
    }

    /// Shares the task, and returns the one thread that did each part.
    fn share(self, scheduler: &Scheduler, thread: usize) -> Vec<usize> {
        // Never freed, so that a late helper fails an assertion instead of reading freed memory.
        let parts = Box::leak(Box::new(self));
        scheduler.share(thread, parts);
        // SAFETY: loom checks the access.
        parts.is_shared.with_mut(|is_shared| unsafe { *is_shared = false });
        // SAFETY: loom checks the access.
        let done_by = parts.done_by.iter().map(|cell| cell.with(|threads| unsafe { (*threads).clone() }));
        done_by.inspect(|threads| assert_eq!(threads.len(), 1, "a part is done once")).flatten().collect()
    }
}

impl Task for Parts<'_> {
    fn priority(&self) -> u32 {
        self.assert_shared();
        u32::from(self.next.load(Relaxed) < self.done_by.len())
    }

    fn step(&self, thread: usize) -> bool {
        self.assert_shared();
        let part = self.next.fetch_add(1, Relaxed);
        if part < self.done_by.len() {
            (self.work)(thread, &self.cut);
            self.record(part, thread);
        }
        part < self.done_by.len()
    }

    fn cut(&self) -> &CutFlag<'_> {
        &self.cut
    }
}

/// Runs `scenario` in every interleaving with at most `preemptions` preemptions. Returns whether it was true in any.
fn in_some_order(preemptions: usize, scenario: fn(&Arc<Scheduler>) -> bool) -> bool {
    let seen = Arc::new(AtomicBool::new(false));
    let noted = Arc::clone(&seen);
    let mut model = loom::model::Builder::new();
    model.preemption_bound = Some(preemptions);
    model.check(move || _ = noted.fetch_or(scenario(&Arc::new(Scheduler::new(2))), Relaxed));
    seen.load(Relaxed)
}

fn spawn<R: 'static>(scheduler: &Arc<Scheduler>, work: fn(&Scheduler) -> R) -> thread::JoinHandle<R> {
    let scheduler = Arc::clone(scheduler);
    thread::spawn(move || work(&scheduler))
}

#[test]
fn the_owner_sees_every_part_done_once_and_no_helper_outstays_it() {
    let was_helped = in_some_order(4, |scheduler| {
        let helper = spawn(scheduler, |scheduler| [scheduler.help(1, None), scheduler.help(1, None)]);
        let done_by = Parts::new(2, None, &|_, _| {}).share(scheduler, 0);
        helper.join().unwrap();
        done_by.contains(&1)
    });
    assert!(was_helped);
}

#[test]
fn two_owners_with_one_thread_number_each_withdraw_their_own_split() {
    let was_helped = in_some_order(2, |scheduler| {
        let twin = spawn(scheduler, |scheduler| Parts::new(1, None, &|_, _| {}).share(scheduler, 0));
        let done_by = Parts::new(1, None, &|_, _| {}).share(scheduler, 0);
        let helped = scheduler.help(1, None).is_some();
        assert_eq!((done_by, twin.join().unwrap().len()), (vec![0], 1));
        helped
    });
    assert!(was_helped);
}

#[test]
fn a_waiting_owner_helps_below_its_own_split() {
    let helped_its_helper = in_some_order(3, |scheduler| {
        let helped = AtomicBool::new(false);
        let helper = spawn(scheduler, |scheduler| scheduler.help(1, None));
        let split_again = |thread, cut: &CutFlag| {
            if thread == 1 {
                helped.store(Parts::new(1, Some(cut), &|_, _| {}).share(scheduler, 1) == [0], Relaxed);
            }
        };
        Parts::new(1, None, &split_again).share(scheduler, 0);
        helper.join().unwrap();
        helped.load(Relaxed)
    });
    assert!(helped_its_helper);
}

#[test]
fn a_waiting_owner_takes_no_work_from_outside_its_split() {
    let strayed = in_some_order(3, |scheduler| {
        let stranger = spawn(scheduler, |scheduler| Parts::new(2, None, &|_, _| {}).share(scheduler, 1));
        let helped = scheduler.help(0, Some(&CutFlag { raised: AtomicBool::new(false), above: None }));
        stranger.join().unwrap() != [1, 1] || helped.is_some()
    });
    assert!(!strayed);
}
