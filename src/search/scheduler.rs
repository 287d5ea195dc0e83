//! The YBWC scheduler: idle threads join the most valuable open split point.
//!
//! rayon's own stealing would hand a waiting thread any job, however long, and an idle one the oldest job
//! instead of the best. So its threads each run one loop here, and choose among the open split points.

#![allow(unsafe_code)]

use std::sync::PoisonError;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::primitives::{AtomicBool, AtomicU32, Mutex, MutexGuard, spin_loop, yield_now};
use crate::search::cut_flag::CutFlag;

/// An idle thread looks for work this often before it lets other programs have its core in between.
const SPINS_BEFORE_YIELDING: u32 = 200;

/// Work that several threads can do together.
pub(super) trait Task: Sync {
    /// How much one more thread would be worth. 0 if nothing.
    fn priority(&self) -> u32;

    /// Does one part. False if none was left to begin.
    fn step(&self, thread: usize) -> bool;

    fn cut(&self) -> &CutFlag<'_>;
}

/// A task, and the count of other threads that are in it. Both live in a frame of `Scheduler::share`.
#[derive(Clone, Copy)]
struct Split {
    task: &'static dyn Task,
    helpers: &'static AtomicU32,
}

/// One thread's splits, outermost first.
#[derive(Default)]
#[repr(align(128))]
struct SplitStack {
    splits: Mutex<Vec<Split>>,
    /// False if none wants help, so that idle threads need not take the lock.
    open: AtomicBool,
}

impl SplitStack {
    fn lock(&self) -> MutexGuard<'_, Vec<Split>> {
        self.splits.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Hands the split of highest priority `within` another to `then`, while it can't be withdrawn.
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

    /// Runs `search` as thread 0, while the other threads of the current pool take up what it shares.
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

    /// Works on `task` with any threads that come to help, until all have left it.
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
            // By its address, and not from the top: safety must not rest on each caller having its own `thread`.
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
        // Only what the helpers share in turn is sure to end before this task does.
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

    /// Does a step of the task of highest priority `within` a split, if there is one.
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
