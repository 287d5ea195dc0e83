//! Many cores on a machine that has few. Only a build for tuning has this.
//!
//! Each thread has a clock that counts its nodes, and only the one that is furthest behind runs. So the threads
//! meet each other's splits, cut-offs and table entries as on cores of their own. What is left out is the
//! cost of sharing memory.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

/// A thread runs until it is this many nodes ahead of the last.
const LEAD: u64 = 512;
/// What a look for work costs, in nodes.
const LOOK: u64 = 64;

/// Whether searches begun from now on are simulated.
static SIMULATING: AtomicBool = AtomicBool::new(false);
/// The length of all simulated searches so far, in nodes of one thread.
static ELAPSED: AtomicU64 = AtomicU64::new(0);

/// Runs `search` with each of its threads on a simulated core, and gives its length in nodes of one thread.
pub fn simulated_time<R>(search: impl FnOnce() -> R) -> (R, u64) {
    SIMULATING.store(true, Relaxed);
    let result = search();
    SIMULATING.store(false, Relaxed);
    (result, ELAPSED.swap(0, Relaxed))
}

pub(super) struct SimulatedCores {
    state: Mutex<State>,
    turns: Box<[Condvar]>,
}

struct State {
    clocks: Vec<u64>,
    /// `None` while the search is on one thread.
    running: Option<usize>,
}

impl SimulatedCores {
    pub(super) fn if_asked_for(threads: usize) -> Option<Self> {
        SIMULATING.load(Relaxed).then(|| Self {
            state: Mutex::new(State { clocks: vec![0; threads], running: None }),
            turns: (0..threads).map(|_| Condvar::new()).collect(),
        })
    }

    pub(super) fn start(&self) {
        let mut state = self.lock();
        let now = state.clocks[0];
        state.clocks.fill(now);
        state.running = Some(0);
    }

    pub(super) fn stop(&self) {
        self.lock().running = None;
        self.turns.iter().for_each(Condvar::notify_one);
    }

    pub(super) fn idle(&self, thread: usize) {
        self.advance(thread, LOOK);
    }

    pub(super) fn advance(&self, thread: usize, nodes: u64) {
        let mut state = self.lock();
        state.clocks[thread] += nodes;
        let last = (0..state.clocks.len()).min_by_key(|&other| state.clocks[other]).unwrap_or(thread);
        if state.running.is_some() && state.clocks[thread] > state.clocks[last] + LEAD {
            state.running = Some(last);
            drop(state);
            self.turns[last].notify_one();
            self.wait_for_turn(thread);
        }
    }

    pub(super) fn wait_for_turn(&self, thread: usize) {
        drop(
            self.turns[thread].wait_while(self.lock(), |state| state.running.is_some_and(|running| running != thread)),
        );
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for SimulatedCores {
    fn drop(&mut self) {
        ELAPSED.fetch_add(self.lock().clocks[0], Relaxed);
    }
}
