//! A thread's search state, and the limits that stop a search.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Instant;

use super::scheduler::Scheduler;
use super::split::CutFlag;
use super::table::Table;
use super::types::{Depth, Selectivity};

/// The limits are polled at this interval: about 0.2 ms at most, at which reading the clock costs nothing measurable.
const NODES_BETWEEN_POLLS: u64 = 1024;

/// The search was aborted, by a limit or by a cut-off at a split point above. The error propagates through `?`, so a
/// partial result is never stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stopped;

#[derive(Clone, Copy, Default)]
pub(crate) struct Limits<'a> {
    /// The hard time limit: the search is aborted at this time.
    pub(crate) deadline: Option<Instant>,
    /// The soft time limit: no new iteration begins after it. `TimeManager` scales it by the best move's stability.
    pub(crate) soft_deadline: Option<Instant>,
    pub(crate) nodes: Option<u64>,
    pub(crate) stop: Option<&'a AtomicBool>,
}

impl Limits<'_> {
    /// Whether the search was told to stop, or its time is up.
    pub(crate) fn is_interrupted(&self) -> bool {
        self.stop.is_some_and(|stop| stop.load(Relaxed))
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

/// What all the threads of one search have in common.
pub(crate) struct Shared<'a> {
    limits: Limits<'a>,
    /// `None` on one thread.
    scheduler: Option<Scheduler>,
    nodes: AtomicU64,
}

impl<'a> Shared<'a> {
    /// A `parallel` search must run inside a rayon thread pool of its own.
    pub(crate) fn new(limits: Limits<'a>, parallel: bool) -> Self {
        Self {
            limits,
            scheduler: parallel.then(|| Scheduler::new(rayon::current_num_threads())),
            nodes: AtomicU64::new(0),
        }
    }

    /// Runs `search`, with the pool's other threads as helpers if the search is parallel.
    pub(super) fn with_helpers<R>(&self, search: impl FnOnce() -> R) -> R {
        match &self.scheduler {
            Some(scheduler) => scheduler.run(search),
            None => search(),
        }
    }
}

/// The search state of one thread. A thread makes a further worker for each move that it claims at a split point.
pub(crate) struct Worker<'a> {
    /// Positions visited and not yet added to the shared count.
    pub(crate) nodes: u64,
    pub(crate) selectivity: Selectivity,
    /// See `Iteration::pv_solve_depth`.
    pub(super) pv_solve_depth: Option<Depth>,
    /// Which of the search's threads this is, from 0.
    pub(crate) thread: usize,
    pub(crate) table: &'a Table,
    /// The flag of the nearest split point above.
    pub(super) cut: Option<&'a CutFlag<'a>>,
    /// The risk that a cut-off wastes this worker's search, summed over the split points above.
    pub(super) risk: u32,
    /// The limits are polled when `nodes` reaches this. `u64::MAX` while they are ignored.
    poll_at: u64,
    shared: &'a Shared<'a>,
}

impl<'a> Worker<'a> {
    /// A worker that ignores the limits until `obey_limits`, so that the first iteration always yields a move.
    pub(crate) fn new(shared: &'a Shared<'a>, table: &'a Table, selectivity: Selectivity) -> Self {
        Self {
            nodes: 0,
            selectivity,
            pv_solve_depth: None,
            thread: 0,
            table,
            cut: None,
            risk: 0,
            poll_at: u64::MAX,
            shared,
        }
    }

    pub(crate) fn obey_limits(&mut self) {
        self.poll_at = NODES_BETWEEN_POLLS;
    }

    /// A worker for `thread`, to search a move of the split point that `cut` belongs to.
    pub(super) fn for_split<'b>(&'b self, cut: &'b CutFlag<'b>, thread: usize) -> Worker<'b> {
        let mut worker = Worker::new(self.shared, self.table, self.selectivity);
        (worker.cut, worker.thread) = (Some(cut), thread);
        (worker.pv_solve_depth, worker.risk, worker.poll_at) = (self.pv_solve_depth, self.risk, self.poll_at);
        worker
    }

    #[inline(always)]
    pub(super) fn scheduler(&self) -> Option<&'a Scheduler> {
        self.shared.scheduler.as_ref()
    }

    /// Runs `search` without forward pruning.
    pub(super) fn at_full_width<R>(&mut self, search: impl FnOnce(&mut Self) -> R) -> R {
        let usual = std::mem::replace(&mut self.selectivity, Selectivity::NONE);
        let result = search(self);
        self.selectivity = usual;
        result
    }

    /// The nodes searched so far, except those that other workers have not yet flushed.
    pub(crate) fn total_nodes(&self) -> u64 {
        self.shared.nodes.load(Relaxed) + self.nodes
    }

    /// `check`, but polls the limits at once: one move of a split point often ends before a poll is due.
    pub(super) fn check_now(&mut self) -> Result<(), Stopped> {
        self.check()?;
        if self.poll_at == u64::MAX { Ok(()) } else { self.poll() }
    }

    /// Fails if a split point above has been aborted, or if a poll is due and finds a limit reached.
    #[inline(always)]
    pub(crate) fn check(&mut self) -> Result<(), Stopped> {
        let mut cut = self.cut;
        while let Some(flag) = cut {
            if flag.raised.load(Relaxed) {
                return Err(Stopped);
            }
            cut = flag.above;
        }
        if self.nodes >= self.poll_at { self.poll() } else { Ok(()) }
    }

    #[cold]
    pub(super) fn poll(&mut self) -> Result<(), Stopped> {
        let total = self.flush_nodes();
        let limits = &self.shared.limits;
        let reached = limits.nodes.is_some_and(|most| total >= most) || limits.is_interrupted();
        if reached { Err(Stopped) } else { Ok(()) }
    }

    /// Adds this worker's nodes to the shared count, and returns the new total.
    fn flush_nodes(&mut self) -> u64 {
        let nodes = std::mem::take(&mut self.nodes);
        #[cfg(feature = "tuning")]
        self.scheduler()
            .iter()
            .flat_map(|scheduler| &scheduler.cores)
            .for_each(|cores| cores.advance(self.thread, nodes));
        self.shared.nodes.fetch_add(nodes, Relaxed) + nodes
    }
}

impl Drop for Worker<'_> {
    fn drop(&mut self) {
        self.flush_nodes();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shares_that_are_too_short_to_poll_still_end_at_the_limit() {
        let (shared, table) = (Shared::new(Limits { nodes: Some(5000), ..Limits::default() }, false), Table::new(1));
        let mut owner = Worker::new(&shared, table.as_ref().unwrap(), Selectivity::NONE);
        owner.obey_limits();
        let cut = CutFlag { raised: AtomicBool::new(false), above: None };
        let begun = (0..1000).take_while(|_| {
            let mut helper = owner.for_split(&cut, 1);
            helper.check_now().inspect(|()| helper.nodes += 100).is_ok()
        });
        assert_eq!(begun.count(), 50);
    }
}
