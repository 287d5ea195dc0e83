//! Iterative deepening within the limits.

use super::analysis::Analysis;
use super::iteration::Iteration;
use super::root::Root;
use super::table::Table;
use super::time_manager::{PreparationTime, TimeManager};
use super::tree::{Selectivity, Tree};
use super::worker::{Limits, Shared, Worker};

pub(crate) type Progress<'a, M> = dyn Fn(&Analysis<M>) + Sync + 'a;

/// What the engine wants from a search, whatever the game.
pub(crate) struct Job<'a, M> {
    pub(crate) table: &'a mut Table,
    pub(crate) limits: Limits<'a>,
    /// Whether the search runs inside a thread pool of its own.
    pub(crate) parallel: bool,
    /// How many of the best moves get a true score.
    pub(crate) lines: usize,
    /// A move that gets one too.
    pub(crate) also: Option<M>,
    /// Whether an exact score must come with its line to the end of the game.
    pub(crate) prove_lines: bool,
    pub(crate) progress: Option<&'a Progress<'a, M>>,
}

/// Runs the iterations until they or the limits end. The first one is always completed.
pub(crate) fn deepen<T: Tree>(
    tree: &T,
    node: &T::Node,
    iterations: impl IntoIterator<Item = Iteration>,
    job: Job<T::Move>,
) -> Analysis<T::Move> {
    let Job { table, limits, parallel, lines, also, prove_lines, progress } = job;
    let shared = Shared::new(limits, parallel);
    let mut root = Root::new(tree, node, table, lines, also);
    let mut worker = Worker::new(&shared, table, Selectivity::NONE);
    worker.nodes = 1;
    let (mut time, mut preparation) = (TimeManager::new(limits.last_start), PreparationTime::new(limits));
    for iteration in iterations {
        let has_answer = root.completed.is_some();
        if root.is_settled() || has_answer && (worker.poll().is_err() || time.has_run_out()) {
            break;
        }
        // The table can grow only while no worker holds it.
        let bytes = iteration.table_to_use(worker.total_nodes(), limits.deadline);
        drop(worker);
        preparation.spend(|must_stop| table.grow_to(bytes, must_stop));
        worker = Worker::new(&shared, table, iteration.selectivity);
        worker.main_line_depth = iteration.main_line_depth;
        if has_answer {
            worker.obey_limits();
        }
        let mut run = || root.run(&mut worker, iteration);
        let outcome = if tree.worth_splitting(node, iteration.depth) { shared.with_helpers(run) } else { run() };
        if outcome.is_err() {
            break;
        }
        worker.obey_limits();
        time.note(root.best_move());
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
