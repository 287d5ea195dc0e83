//! Iterative deepening within the limits.

use std::time::Instant;

use super::analysis::Analysis;
use super::root::Root;
use super::table::Table;
use super::time_manager::{PreparationTime, TimeManager};
use super::tree::{Depth, Selectivity, Tree, Window};
use super::worker::{Limits, Shared, Worker};
use crate::game::Score;

/// An iteration gets this many bytes of transposition table for each node that the iterations before it searched.
const TABLE_BYTES_PER_NODE: u64 = 32;
/// Caps the table by the time left. First touching 32 MB of memory takes 0.1 s at worst.
const TABLE_BYTES_PER_SECOND: f64 = 32e6;

/// One iteration of iterative deepening. It leaves table moves, and a centre for the next aspiration window.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Iteration {
    pub(crate) depth: Depth,
    pub(crate) selectivity: Selectivity,
    /// The widest root window. For a score outside it a bound is enough, as in a win/loss/draw search.
    pub(crate) of_interest: Window,
    /// Half the width of the first aspiration window, which is centred on the last iteration's score.
    pub(crate) aspiration: Score,
    /// PV extension: a PV node 1 ply above the horizon is solved if the game ends within this many plies of it.
    pub(crate) pv_solve_depth: Option<Depth>,
    /// See `Analysis::confidence`.
    pub(crate) confidence: Option<u8>,
    /// The table size that this iteration needs, where the node counts of the iterations before it are no guide.
    pub(crate) table_bytes: Option<u64>,
}

impl Iteration {
    pub(crate) fn new(depth: Depth, selectivity: Selectivity, aspiration: Score) -> Self {
        Self {
            depth,
            selectivity,
            of_interest: Window::FULL,
            aspiration,
            pv_solve_depth: None,
            confidence: None,
            table_bytes: None,
        }
    }

    /// The table size for this iteration in bytes, given the `nodes` searched so far.
    fn table_to_use(self, nodes: u64, deadline: Option<Instant>) -> u64 {
        let wanted = self.table_bytes.unwrap_or(nodes.saturating_mul(TABLE_BYTES_PER_NODE));
        let left = deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        left.map_or(wanted, |left| wanted.min((left.as_secs_f64() * TABLE_BYTES_PER_SECOND) as u64))
    }
}

/// A callback for the result of each completed iteration.
pub(crate) type Progress<'a, M> = dyn Fn(&Analysis<M>) + Sync + 'a;

/// Runs `search`, and passes its result and each of its reports to `progress` through `finish`.
pub(crate) fn finishing<M: Clone>(
    finish: impl Fn(Analysis<M>) -> Analysis<M> + Sync,
    progress: Option<&Progress<M>>,
    search: impl FnOnce(Option<&Progress<M>>) -> Analysis<M>,
) -> Analysis<M> {
    let finish = &finish;
    let report = progress.map(|report| move |so_far: &Analysis<M>| report(&finish(so_far.clone())));
    finish(search(report.as_ref().map(|report| report as &Progress<M>)))
}

/// What the engine wants from a search, whatever the game.
pub(crate) struct Job<'a, M> {
    pub(crate) table: &'a mut Table,
    pub(crate) limits: Limits<'a>,
    /// Whether the search runs inside a thread pool of its own.
    pub(crate) parallel: bool,
    /// Multi-PV: how many of the best moves get a true score.
    pub(crate) lines: usize,
    /// A further move that gets a true score, whatever its rank.
    pub(crate) also: Option<M>,
    /// Whether an exact score must come with its line to the end of the game.
    pub(crate) prove_lines: bool,
    /// Whether a search under a limit must try odd and even depths by turns, although one kind alone plays better.
    pub(crate) both_parities: bool,
    pub(crate) progress: Option<&'a Progress<'a, M>>,
}

impl<'a, M> Job<'a, M> {
    /// The best move alone, on one thread and without limits.
    #[cfg(test)]
    pub(crate) fn plain(table: &'a mut Table) -> Self {
        let limits = Limits::default();
        Self {
            table,
            limits,
            parallel: false,
            lines: 1,
            also: None,
            prove_lines: false,
            both_parities: false,
            progress: None,
        }
    }
}

/// Runs the iterations until the last is done, the position is solved or a limit is reached. The first iteration
/// ignores the limits, so that there is always a move.
pub(crate) fn deepen<T: Tree>(
    tree: &T,
    node: &T::Node,
    iterations: impl IntoIterator<Item = Iteration>,
    job: Job<T::Move>,
) -> Analysis<T::Move> {
    let Job { table, limits, parallel, lines, also, prove_lines, progress, .. } = job;
    let shared = Shared::new(limits, parallel);
    let mut root = Root::new(tree, node, table, lines, also);
    let mut worker = Worker::new(&shared, table, Selectivity::NONE);
    worker.nodes = 1;
    let (mut time, mut preparation) = (TimeManager::new(limits.soft_deadline), PreparationTime::new(limits));
    for iteration in iterations {
        let has_answer = root.completed.is_some();
        if root.is_solved() || has_answer && (worker.poll().is_err() || time.has_run_out()) {
            break;
        }
        // The table can grow only while no worker holds it.
        let bytes = iteration.table_to_use(worker.total_nodes(), limits.deadline);
        drop(worker);
        preparation.spend(|must_stop| table.grow_to(bytes, must_stop));
        worker = Worker::new(&shared, table, iteration.selectivity);
        worker.pv_solve_depth = iteration.pv_solve_depth;
        if has_answer {
            worker.obey_limits();
        }
        let mut run = || root.run(&mut worker, iteration);
        let outcome = if tree.worth_splitting(node, iteration.depth) { shared.with_helpers(run) } else { run() };
        if outcome.is_err() {
            break;
        }
        worker.obey_limits();
        time.record_best_move(root.best_move());
        if let Some(progress) = progress {
            progress(&root.analysis(&worker));
        }
    }
    if prove_lines {
        // A limit only cuts the lines short.
        let _ = shared.with_helpers(|| root.prove_lines(&mut worker));
    }
    root.analysis(&worker)
}
