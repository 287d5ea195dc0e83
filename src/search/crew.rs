//! The threads of one search, and how they find each other's work.
//!
//! rayon's own stealing would hand a waiting thread any job, however long, and an idle one the oldest job
//! instead of the best. So its threads each run one loop here, and choose among the splits on offer.

#![allow(unsafe_code)]

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::cut_flag::CutFlag;

/// An idle thread looks for work this often before it lets other programs have its core in between.
const EAGER_LOOKS: u32 = 200;

/// Work that several threads can do together.
pub(super) trait Task: Sync {
    /// How much one more thread would be worth. 0 if nothing.
    fn appeal(&self) -> u32;

    /// Does one part. False if none was left to begin.
    fn step(&self, thread: usize) -> bool;

    fn cut(&self) -> &CutFlag<'_>;
}

/// A task, and the count of other threads that are in it. Both live on their owner's stack.
#[derive(Clone, Copy)]
struct Offer {
    task: &'static dyn Task,
    helpers: &'static AtomicU32,
}

/// One thread's offers, outermost first.
#[derive(Default)]
#[repr(align(128))]
struct Desk {
    offers: Mutex<Vec<Offer>>,
    /// False if none has any appeal, so that idle threads need not take the lock.
    open: AtomicBool,
}

impl Desk {
    fn lock(&self) -> MutexGuard<'_, Vec<Offer>> {
        self.offers.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Hands the most appealing offer `within` a split to `then`, while it can't be withdrawn.
    fn with_best<R>(&self, within: Option<&CutFlag>, then: impl FnOnce(u32, Offer) -> R) -> Option<R> {
        let offers = self.open.load(Relaxed).then(|| self.lock())?;
        let mut open =
            offers.iter().map(|&offer| (offer.task.appeal(), offer)).filter(|&(appeal, _)| appeal > 0).peekable();
        if open.peek().is_none() {
            self.open.store(false, Relaxed);
        }
        let allowed = open.filter(|(_, offer)| within.is_none_or(|split| offer.task.cut().is_below(split)));
        allowed.max_by_key(|&(appeal, _)| appeal).map(|(appeal, offer)| then(appeal, offer))
    }
}

pub(super) struct Crew {
    desks: Box<[Desk]>,
    dismissed: AtomicBool,
    #[cfg(feature = "tuning")]
    pub(super) cores: Option<super::simulation::SimulatedCores>,
}

/// Runs its closure when dropped, so also when a panic unwinds.
struct Finally<F: FnMut()>(F);

impl<F: FnMut()> Drop for Finally<F> {
    fn drop(&mut self) {
        (self.0)();
    }
}

impl Crew {
    pub(super) fn new(threads: usize) -> Self {
        Self {
            desks: (0..threads).map(|_| Desk::default()).collect(),
            dismissed: AtomicBool::new(false),
            #[cfg(feature = "tuning")]
            cores: super::simulation::SimulatedCores::if_asked_for(threads),
        }
    }

    /// Runs `search` as thread 0, while the other threads of the current pool take up what it offers.
    pub(super) fn attend<R>(&self, search: impl FnOnce() -> R) -> R {
        self.dismissed.store(false, Relaxed);
        #[cfg(feature = "tuning")]
        self.cores.iter().for_each(|cores| cores.start());
        rayon::in_place_scope(|scope| {
            for thread in 1..self.desks.len() {
                scope.spawn(move |_| {
                    #[cfg(feature = "tuning")]
                    self.cores.iter().for_each(|cores| cores.wait_for_turn(thread));
                    self.help_until(thread, None, || self.dismissed.load(Relaxed));
                });
            }
            let _dismissal = Finally(|| {
                self.dismissed.store(true, Relaxed);
                #[cfg(feature = "tuning")]
                self.cores.iter().for_each(|cores| cores.stop());
            });
            search()
        })
    }

    /// Works on `task` with any threads that come to help, until all have left it.
    pub(super) fn share(&self, thread: usize, task: &dyn Task) {
        let (desk, helpers) = (&self.desks[thread], AtomicU32::new(0));
        // SAFETY: other threads reach the offer only under the desk's lock, or while they are counted in
        // `helpers`. Before this frame ends, `_withdrawal` takes it off the desk and waits for that count.
        let offer = unsafe {
            Offer {
                task: std::mem::transmute::<&dyn Task, &'static dyn Task>(task),
                helpers: std::mem::transmute::<&AtomicU32, &'static AtomicU32>(&helpers),
            }
        };
        let mut offers = desk.lock();
        offers.push(offer);
        desk.open.store(true, Relaxed);
        drop(offers);
        let all_left = || helpers.load(Acquire) == 0;
        let _withdrawal = Finally(|| {
            desk.lock().pop();
            while !all_left() {
                std::thread::yield_now();
            }
        });
        while task.step(thread) {}
        // Only what the helpers offer in turn is sure to end before this task does.
        self.help_until(thread, Some(task.cut()), all_left);
    }

    fn help_until(&self, thread: usize, within: Option<&CutFlag>, is_done: impl Fn() -> bool) {
        let mut looks = 0;
        while !is_done() {
            looks = if self.help(thread, within).is_some() { 0 } else { EAGER_LOOKS.min(looks + 1) };
            #[cfg(feature = "tuning")]
            if let Some(cores) = &self.cores {
                cores.idle(thread);
                continue;
            }
            match looks {
                0 => {}
                EAGER_LOOKS => std::thread::yield_now(),
                _ => std::hint::spin_loop(),
            }
        }
    }

    /// Works on the most appealing offer, if there is one.
    fn help(&self, thread: usize, within: Option<&CutFlag>) -> Option<()> {
        let appeals = self.desks.iter().filter_map(|desk| desk.with_best(within, |appeal, _| (appeal, desk)));
        let (_, desk) = appeals.max_by_key(|&(appeal, _)| appeal)?;
        let join = |_, offer: Offer| {
            offer.helpers.fetch_add(1, Relaxed);
            offer
        };
        let Offer { task, helpers } = desk.with_best(within, join)?;
        let _leaving = Finally(|| _ = helpers.fetch_sub(1, Release));
        task.step(thread);
        Some(())
    }
}
