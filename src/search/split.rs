//! Sharing a node's younger moves among threads, at the root and below it.
//!
//! rayon can't cancel a job, so a cut-off raises a flag that the nodes below
//! look at. A thread that waits in `join` runs other jobs, so no lock is held
//! across a search.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::moves::{Best, MoveList};
use super::tree::{Tree, Window};
use super::worker::{CutFlag, Stopped, Worker};
use crate::game::Score;

/// Searches a move, given how many came before it and what is left of the window.
pub(super) trait SearchMove<M>: Fn(&mut Worker, M, usize, Window) -> Result<Score, Stopped> + Sync {}

impl<M, F: Fn(&mut Worker, M, usize, Window) -> Result<Score, Stopped> + Sync> SearchMove<M> for F {}

/// A node whose moves any thread may claim. It lives on its owner's stack.
struct SplitPoint<'a, T: Tree, S> {
    tree: &'a T,
    search_move: S,
    owner: &'a Worker<'a>,
    window: Window,
    cut: CutFlag<'a>,
    progress: Mutex<Progress<'a, T::Move>>,
}

struct Progress<'a, M> {
    list: &'a mut MoveList<M>,
    best: Best,
}

/// Finishes the search of a node whose remaining moves are ordered.
pub(super) fn share<T: Tree>(
    tree: &T,
    worker: &Worker,
    list: &mut MoveList<T::Move>,
    best: Best,
    window: Window,
    search_move: impl SearchMove<T::Move>,
) -> Result<Best, Stopped> {
    debug_assert!(list.taken() > 0 && best.score < window.beta, "the eldest move must have failed to cut");
    let cut = CutFlag { raised: AtomicBool::new(false), above: worker.cut };
    let split =
        SplitPoint { tree, search_move, owner: worker, window, cut, progress: Mutex::new(Progress { list, best }) };
    split.work_and_offer();
    let best = split.lock().best;
    // The flag means a cut-off if there is one, and otherwise that some move was left unfinished.
    if best.score < window.beta && split.cut.raised.load(Relaxed) { Err(Stopped) } else { Ok(best) }
}

impl<'a, T: Tree, S: SearchMove<T::Move>> SplitPoint<'a, T, S> {
    /// Works through the moves and offers to let one more thread do the same. An
    /// offer that nobody took finds nothing left, and costs little.
    fn work_and_offer(&self) {
        let left = self.lock().list.remaining().len();
        match left {
            _ if self.cut.raised.load(Relaxed) => {}
            0 => {}
            1 => self.work(),
            _ => drop(rayon::join(|| self.work(), || self.work_and_offer())),
        }
    }

    fn work(&self) {
        let mut worker = self.owner.below(&self.cut);
        let finished = self.tree.run(
            #[inline(always)]
            || loop {
                let mut progress = self.lock();
                let Some(next) = progress.list.take_best() else { return true };
                let (tried, window) = (progress.list.taken() - 1, progress.best.narrow(self.window));
                drop(progress);
                if window.alpha >= window.beta || worker.check().is_err() {
                    return false;
                }
                let Ok(score) = (self.search_move)(&mut worker, next.legal_move, tried, window) else {
                    return false;
                };
                self.lock().best.offer(next.index, score);
                if score >= window.beta {
                    return false;
                }
            },
        );
        if !finished {
            self.cut.raised.store(true, Relaxed);
        }
    }

    fn lock(&self) -> MutexGuard<'_, Progress<'a, T::Move>> {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
