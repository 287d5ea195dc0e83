//! The YBWC scheduler: idle threads join the open split point of highest priority.
//!
//! rayon's work stealing would give a waiting thread any job, however long, and an idle thread the oldest job instead
//! of the best. So each of rayon's threads runs one loop here, and chooses among the open split points.

#![allow(unsafe_code)]

use std::sync::PoisonError;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::primitives::{AtomicBool, AtomicU32, Mutex, MutexGuard, spin_loop, yield_now};
use crate::search::split::CutFlag;

/// After this many failed looks for work, an idle thread yields its core between looks instead of spinning.
const SPINS_BEFORE_YIELDING: u32 = 200;

/// Work that several threads can do together: a split point, or a stand-in in the tests.
pub(super) trait Task: Sync {
    /// How useful one more thread would be. 0 if no work is left to claim.
    fn priority(&self) -> u32;

    /// Claims and does one part: at a split point, one move. Returns false if no part was left to claim.
    fn step(&self, thread: usize) -> bool;

    fn cut(&self) -> &CutFlag<'_>;
}

/// A task, and the number of helper threads working on it. The references are not really `'static`: they are valid only
/// until `Scheduler::share` returns.
#[derive(Clone, Copy)]
struct Split {
    task: &'static dyn Task,
    helpers: &'static AtomicU32,
}

/// The split points that one thread owns, outermost first.
#[derive(Default)]
#[repr(align(128))]
struct SplitStack {
    splits: Mutex<Vec<Split>>,
    /// False if none of the split points has work left, so that idle threads need not take the lock.
    open: AtomicBool,
}

impl SplitStack {
    fn lock(&self) -> MutexGuard<'_, Vec<Split>> {
        self.splits.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Calls `then` with the open split point of highest priority, under the lock, so that the owner can't withdraw it
    /// meanwhile. With `within`, only split points nested inside that one count.
    fn with_best<R>(&self, within: Option<&CutFlag>, then: impl FnOnce(u32, Split) -> R) -> Option<R> {
        let splits = self.open.load(Relaxed).then(|| self.lock())?;
        let rated = splits.iter().map(|&split| (split.task.priority(), split));
        let mut open = rated.filter(|&(priority, _)| priority > 0).peekable();
        if open.peek().is_none() {
            self.open.store(false, Relaxed);
        }
        let allowed = open.filter(|(_, split)| within.is_none_or(|above| split.task.cut().is_below(above)));
        allowed.max_by_key(|&(priority, _)| priority).map(|(priority, split)| then(priority, split))
    }
}

pub(super) struct Scheduler {
    stacks: Box<[SplitStack]>,
    finished: AtomicBool,
    #[cfg(feature = "tuning")]
    pub(super) cores: Option<crate::search::simulation::SimulatedCores>,
}

/// Runs its closure when dropped, so also when a panic unwinds.
struct Finally<F: FnMut()>(F);

impl<F: FnMut()> Drop for Finally<F> {
    fn drop(&mut self) {
        (self.0)();
    }
}

impl Scheduler {
    pub(super) fn new(threads: usize) -> Self {
        Self {
            stacks: (0..threads).map(|_| SplitStack::default()).collect(),
            finished: AtomicBool::new(false),
            #[cfg(feature = "tuning")]
            cores: crate::search::simulation::SimulatedCores::if_asked_for(threads),
        }
    }

    /// Runs `search` as thread 0, while the other threads of the current rayon pool help at its split points.
    pub(super) fn run<R>(&self, search: impl FnOnce() -> R) -> R {
        self.finished.store(false, Relaxed);
        #[cfg(feature = "tuning")]
        self.cores.iter().for_each(|cores| cores.start());
        rayon::in_place_scope(|scope| {
            for thread in 1..self.stacks.len() {
                scope.spawn(move |_| {
                    #[cfg(feature = "tuning")]
                    self.cores.iter().for_each(|cores| cores.wait_for_turn(thread));
                    self.help_until(thread, None, || self.finished.load(Relaxed));
                });
            }
            let _finish = Finally(|| {
                self.finished.store(true, Relaxed);
                #[cfg(feature = "tuning")]
                self.cores.iter().for_each(|cores| cores.stop());
            });
            search()
        })
    }

    /// Publishes `task` on the split stack of `thread` and works on it. Returns when every helper has left the task.
    pub(super) fn share(&self, thread: usize, task: &dyn Task) {
        let (stack, helpers) = (&self.stacks[thread], AtomicU32::new(0));
        // SAFETY: other threads reach the split only under the stack's lock, or while they are counted in
        // `helpers`. Before this frame ends, `_withdrawal` takes it off the stack and waits for that count.
        let split = unsafe {
            Split {
                task: std::mem::transmute::<&dyn Task, &'static dyn Task>(task),
                helpers: std::mem::transmute::<&AtomicU32, &'static AtomicU32>(&helpers),
            }
        };
        let all_left = || helpers.load(Acquire) == 0;
        let _withdrawal = Finally(|| {
            // Remove by address instead of popping: safety must not rest on each caller having its own `thread`.
            stack.lock().retain(|other| !std::ptr::eq(other.helpers, &helpers));
            while !all_left() {
                yield_now();
            }
        });
        let mut splits = stack.lock();
        splits.push(split);
        stack.open.store(true, Relaxed);
        drop(splits);
        while task.step(thread) {}
        // While waiting, the owner helps only at split points nested inside this one. No other work is sure to end
        // before this task does.
        self.help_until(thread, Some(task.cut()), all_left);
    }

    fn help_until(&self, thread: usize, within: Option<&CutFlag>, is_done: impl Fn() -> bool) {
        let mut spins = 0;
        while !is_done() {
            spins = if self.help(thread, within).is_some() { 0 } else { SPINS_BEFORE_YIELDING.min(spins + 1) };
            #[cfg(feature = "tuning")]
            if let Some(cores) = &self.cores {
                cores.idle(thread);
                continue;
            }
            match spins {
                0 => {}
                SPINS_BEFORE_YIELDING => yield_now(),
                _ => spin_loop(),
            }
        }
    }

    /// Does one step of the open task of highest priority, or returns `None` if there is none. With `within`, only
    /// tasks nested inside that split point count.
    pub(super) fn help(&self, thread: usize, within: Option<&CutFlag>) -> Option<()> {
        let rated = self.stacks.iter().filter_map(|stack| stack.with_best(within, |priority, _| (priority, stack)));
        let (_, stack) = rated.max_by_key(|&(priority, _)| priority)?;
        let join = |_, split: Split| {
            split.helpers.fetch_add(1, Relaxed);
            split
        };
        let Split { task, helpers } = stack.with_best(within, join)?;
        let _leaving = Finally(|| _ = helpers.fetch_sub(1, Release));
        task.step(thread);
        Some(())
    }
}
