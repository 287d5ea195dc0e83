//! Simulates many cores on a machine that has few. Only built with the `tuning` feature.
//!
//! Each thread has a virtual clock that counts its nodes, and only the thread that is furthest behind runs. So the
//! threads meet each other's splits, cut-offs and table entries as they would on cores of their own. The cost of
//! sharing memory is not modelled.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

/// A thread runs until its clock is this many nodes ahead of the slowest thread's.
const MAX_LEAD_NODES: u64 = 512;
/// What an idle thread's look for work costs, in nodes.
const IDLE_LOOK_NODES: u64 = 64;

/// Whether searches begun from now on are simulated.
static SIMULATING: AtomicBool = AtomicBool::new(false);
/// The duration of all simulated searches so far, in nodes on thread 0's clock.
static ELAPSED: AtomicU64 = AtomicU64::new(0);

/// Runs `search` with each of its threads on a simulated core. Also returns its duration, in nodes on thread 0's clock.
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
    /// The one thread that may run. `None` while the search is on one thread.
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
        self.advance(thread, IDLE_LOOK_NODES);
    }

    pub(super) fn advance(&self, thread: usize, nodes: u64) {
        let mut state = self.lock();
        state.clocks[thread] += nodes;
        let slowest = (0..state.clocks.len()).min_by_key(|&other| state.clocks[other]).unwrap_or(thread);
        if state.running.is_some() && state.clocks[thread] > state.clocks[slowest] + MAX_LEAD_NODES {
            state.running = Some(slowest);
            drop(state);
            self.turns[slowest].notify_one();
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
