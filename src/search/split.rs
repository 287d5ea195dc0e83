//! Sharing a node's younger moves among threads, at the root and below it.
//!
//! A cut-off raises a flag that the nodes below look at. No lock is held across a search.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::cut_flag::CutFlag;
use super::moves::{Best, MoveList};
use super::scheduler::{Scheduler, Task};
use super::tree::{Depth, Window};
use super::worker::{Stopped, Worker};
use crate::game::Score;

/// A split that is one ply deeper is worth this much more risk.
const RISK_PER_PLY: u32 = 2;
/// Above any sum of risks that matters.
const FULL_PRIORITY: u32 = 1 << 16;

/// The node that is shared.
pub(super) trait Parent: Sync {
    type Move: Copy + Send;

    fn depth(&self) -> Depth;

    /// Searches a move, given how many came before it.
    fn search(
        &self,
        worker: &mut Worker,
        legal_move: Self::Move,
        tried: usize,
        window: Window,
    ) -> Result<Score, Stopped>;
}

/// A node whose moves any thread may claim. It lives on its owner's stack.
struct SplitPoint<'a, P: Parent> {
    parent: &'a P,
    owner: &'a Worker<'a>,
    window: Window,
    cut: CutFlag<'a>,
    priority: AtomicU32,
    progress: Mutex<Progress<'a, P::Move>>,
}

struct Progress<'a, M> {
    list: &'a mut MoveList<M>,
    best: Best,
    /// The summed risks of the moves being searched.
    risk: u32,
    /// A bit for the index of each move that was begun and has not failed the window.
    unrefuted: u128,
}

/// Searches the remaining moves, which are ordered, until one beats the null `window`. Any others that may beat it too
/// are left in the list.
pub(super) fn share<P: Parent>(
    parent: &P,
    scheduler: &Scheduler,
    worker: &Worker,
    list: &mut MoveList<P::Move>,
    best: Best,
    window: Window,
) -> Result<Best, Stopped> {
    debug_assert!(best.score < window.beta, "the node is settled");
    let cut = CutFlag { raised: AtomicBool::new(false), above: worker.cut };
    let (priority, progress) = (AtomicU32::new(1), Mutex::new(Progress { list, best, risk: 0, unrefuted: 0 }));
    let split = SplitPoint { parent, owner: worker, window, cut, priority, progress };
    scheduler.share(worker.thread, &split);
    let Progress { list, best, unrefuted, .. } = split.progress.into_inner().unwrap_or_else(PoisonError::into_inner);
    list.take_back(unrefuted & !(1 << best.index));
    // The flag means a cut-off if there is one, and otherwise that some move was left unfinished.
    if best.score < window.beta && split.cut.raised.load(Relaxed) { Err(Stopped) } else { Ok(best) }
}

impl<P: Parent> Task for SplitPoint<'_, P> {
    fn priority(&self) -> u32 {
        self.priority.load(Relaxed)
    }

    fn cut(&self) -> &CutFlag<'_> {
        &self.cut
    }

    fn step(&self, thread: usize) -> bool {
        let mut progress = self.lock();
        if self.cut.raised.load(Relaxed) {
            return false;
        }
        let Some(next) = progress.list.take_best() else { return false };
        let tried = progress.list.taken() - 1;
        let mut worker = self.owner.below(&self.cut, thread);
        worker.risk += progress.risk;
        // Each move that has failed makes it likelier that all will.
        let risk = u32::from(next.risk) * 2 / (2 + tried as u32);
        progress.risk += risk;
        self.advertise(progress);
        let found = worker.begin().and_then(|()| self.parent.search(&mut worker, next.legal_move, tried, self.window));
        drop(worker);
        let mut progress = self.lock();
        progress.risk -= risk;
        found.iter().for_each(|&score| progress.best.offer(next.index, score));
        if !found.is_ok_and(|score| score < self.window.beta) {
            progress.unrefuted |= 1 << next.index;
            self.cut.raised.store(true, Relaxed);
        }
        self.advertise(progress);
        true
    }
}

impl<'a, P: Parent> SplitPoint<'a, P> {
    /// Tells idle threads what the next move is worth: more if it is large, and less if it may not be needed.
    fn advertise(&self, mut progress: MutexGuard<Progress<P::Move>>) {
        let is_open = !progress.list.remaining().is_empty() && !self.cut.raised.load(Relaxed);
        let risk = (self.owner.risk + progress.risk).min(FULL_PRIORITY - 1);
        let priority = FULL_PRIORITY + self.parent.depth() as u32 * RISK_PER_PLY - risk;
        self.priority.store(if is_open { priority } else { 0 }, Relaxed);
    }

    fn lock(&self) -> MutexGuard<'_, Progress<'a, P::Move>> {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
