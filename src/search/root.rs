//! The root: iterative deepening, aspiration windows and several best moves.

use std::time::Instant;

use super::analysis::{Analysis, Line};
use super::aspiration::Aspiration;
use super::moves::{Best, MoveList};
use super::negamax::Frame;
use super::pv;
use super::table::{Table, TableEntry};
use super::tree::{Depth, Selectivity, Tree, Window};
use super::worker::{Limits, Shared, Stopped, Worker};
use crate::game::Score;

/// Below this depth a full window costs no more than a narrow one that fails.
const FIRST_ASPIRATION_DEPTH: Depth = 5;
/// The table that an iteration gets for each node of the iterations before it.
const TABLE_BYTES_PER_NODE: u64 = 32;
/// Touching this much new memory takes a tenth of a second at worst.
const TABLE_BYTES_PER_SECOND: f64 = 32e6;

pub(crate) type Progress<'a, M> = dyn Fn(&Analysis<M>) + Sync + 'a;

/// One search of the root. Each leaves moves in the table and a centre for the next one's window.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Iteration {
    pub(crate) depth: Depth,
    pub(crate) selectivity: Selectivity,
    /// Scores outside this need only be known to lie outside it.
    pub(crate) of_interest: Window,
    /// Half the width of the first window, around the last iteration's score.
    pub(crate) aspiration: Score,
    /// See `Analysis::confidence`.
    pub(crate) confidence: Option<u8>,
    /// The table that it needs, where the iterations before it are no guide.
    pub(crate) table_bytes: u64,
}

impl Iteration {
    pub(crate) fn new(depth: Depth, selectivity: Selectivity, aspiration: Score) -> Self {
        Self { depth, selectivity, of_interest: Window::FULL, aspiration, confidence: None, table_bytes: 0 }
    }
}

/// What the engine wants from a search, whatever the game.
pub(crate) struct Job<'a, M> {
    pub(crate) table: &'a Table,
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
    job: &Job<T::Move>,
) -> Analysis<T::Move> {
    let shared = Shared::new(job.table, job.limits, job.parallel);
    let mut root = Root::new(tree, node, job, &shared);
    for (number, iteration) in iterations.into_iter().enumerate() {
        let out_of_time = || job.limits.last_start.is_some_and(|last| Instant::now() >= last);
        if root.is_settled() || number > 0 && (root.worker.poll().is_err() || out_of_time()) {
            break;
        }
        if root.run(iteration).is_err() {
            break;
        }
        root.worker.obey_limits();
        if let Some(progress) = job.progress {
            progress(&root.analysis());
        }
    }
    if job.prove_lines {
        // A limit only cuts the lines short.
        let _ = root.prove_lines();
    }
    root.analysis()
}

/// A move at the root, with the latest that is known about it.
struct RootMove<M> {
    legal_move: M,
    /// Its place in `Tree::moves`.
    index: u8,
    score: Option<Score>,
    exact: bool,
    /// The depth of the search after the move.
    depth: Depth,
    proven_line: Vec<M>,
}

struct Root<'a, T: Tree> {
    tree: &'a T,
    node: &'a T::Node,
    job: &'a Job<'a, T::Move>,
    worker: Worker<'a>,
    /// The best come first; only `job.lines` of them, and `job.also`, have true scores.
    root_moves: Vec<RootMove<T::Move>>,
    completed: Option<Iteration>,
    began: Instant,
}

impl<'a, T: Tree> Root<'a, T> {
    fn new(tree: &'a T, node: &'a T::Node, job: &'a Job<'a, T::Move>, shared: &'a Shared<'a>) -> Self {
        let mut list = MoveList::new();
        tree.moves(node, &mut list);
        let table_move = job.table.probe(tree.key(node)).and_then(TableEntry::best_move);
        let mut root_moves: Vec<_> = (list.remaining().iter())
            .map(|listed| RootMove {
                legal_move: listed.legal_move,
                index: listed.index,
                score: None,
                exact: false,
                depth: 0,
                proven_line: Vec::new(),
            })
            .collect();
        root_moves.sort_by_key(|root_move| Some(root_move.index) != table_move);
        let mut worker = Worker::new(shared, Selectivity::NONE);
        worker.nodes = 1;
        Self { tree, node, job, worker, root_moves, completed: None, began: Instant::now() }
    }

    /// The places of the root moves that the job asks about.
    fn wanted(&self) -> Vec<usize> {
        let is_wanted =
            |&at: &usize| at < self.job.lines.max(1) || Some(self.root_moves[at].legal_move) == self.job.also;
        (0..self.root_moves.len()).filter(is_wanted).collect()
    }

    fn is_settled(&self) -> bool {
        self.wanted().into_iter().all(|at| self.root_moves[at].exact)
    }

    fn grow_table(&self, iteration: Iteration) {
        let wanted = iteration.table_bytes.max(self.worker.total_nodes().saturating_mul(TABLE_BYTES_PER_NODE));
        let left = self.job.limits.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        let affordable = left.map_or(u64::MAX, |left| (left.as_secs_f64() * TABLE_BYTES_PER_SECOND) as u64);
        self.job.table.grow_to(wanted.min(affordable));
    }

    fn run(&mut self, iteration: Iteration) -> Result<(), Stopped> {
        self.grow_table(iteration);
        self.worker.selectivity = iteration.selectivity;
        let count = self.root_moves.len();
        let contested = if self.job.lines >= count { 0 } else { self.job.lines.max(1) };
        for place in 0..contested {
            self.find_best(place..count, iteration)?;
        }
        for place in self.wanted().into_iter().filter(|&place| place >= contested) {
            // A selective iteration must not turn a proven win back into an estimate.
            if !self.root_moves[place].exact {
                self.find_best(place..place + 1, iteration)?;
            }
        }
        self.root_moves[..self.job.lines.min(count)].sort_by_key(|root_move| std::cmp::Reverse(root_move.score));
        if let [first, ..] = &self.root_moves[..]
            && let Some(score) = first.score
        {
            let best = Best { score, index: first.index };
            Frame::new(self.tree, self.node, iteration.depth).store(
                &self.worker,
                self.tree.key(self.node),
                best,
                iteration.of_interest,
            );
        }
        self.completed = Some(iteration);
        Ok(())
    }

    /// Brings the best move in `places` to the front of them, with its score.
    fn find_best(&mut self, places: std::ops::Range<usize>, iteration: Iteration) -> Result<(), Stopped> {
        let mut frame = Frame::new(self.tree, self.node, iteration.depth);
        frame.choices = self.root_moves.len();
        let root_moves = &mut self.root_moves[places];
        let guess = root_moves[0].score.filter(|_| iteration.depth >= FIRST_ASPIRATION_DEPTH);
        let mut aspiration = Aspiration::new(guess, iteration.aspiration, iteration.of_interest, frame.granularity);
        loop {
            let mut list = MoveList::new();
            root_moves.iter().for_each(|root_move| list.push(root_move.legal_move));
            let window = aspiration.window;
            let best = pv::search_among(&frame, &mut self.worker, &mut list, Some(0), window)?;
            let answer = aspiration.answer(best.score);
            // A move that fails high is kept at once, in case the search is stopped.
            if best.score > window.alpha {
                root_moves[..=usize::from(best.index)].rotate_right(1);
            } else if answer.is_none() {
                continue;
            }
            let front = &mut root_moves[0];
            front.score = Some(answer.unwrap_or(best.score));
            front.depth = self.tree.depth_after(front.legal_move, frame.choices, iteration.depth);
            front.exact = answer.is_some_and(|score| {
                let final_word = self.tree.reaches_end(self.node, iteration.depth) || self.tree.is_decided(score);
                final_word
                    && self.tree.proves(score, iteration.depth, iteration.selectivity)
                    && iteration.of_interest.contains(score)
            });
            if answer.is_some() {
                return Ok(());
            }
        }
    }

    fn prove_lines(&mut self) -> Result<(), Stopped> {
        for place in self.wanted() {
            let root_move = &mut self.root_moves[place];
            let child = self.tree.play(self.node, root_move.legal_move);
            if let (Some(score), true) = (root_move.score, root_move.exact) {
                root_move.proven_line.push(root_move.legal_move);
                pv::extend_with_proof(
                    self.tree,
                    &mut self.worker,
                    child,
                    root_move.depth,
                    -score,
                    &mut root_move.proven_line,
                )?;
            }
        }
        Ok(())
    }

    fn line(&self, root_move: &RootMove<T::Move>) -> Option<Line<T::Move>> {
        let mut moves = root_move.proven_line.clone();
        if moves.is_empty() {
            moves.push(root_move.legal_move);
            let child = self.tree.play(self.node, root_move.legal_move);
            // Unproven moves must not pass for the line of an exact score.
            if !(root_move.exact && self.tree.reaches_end(&child, root_move.depth)) {
                pv::extend_from_table(self.tree, &self.worker, child, root_move.depth, &mut moves);
            }
        }
        Some(Line { moves, score: root_move.score?, exact: root_move.exact })
    }

    fn analysis(&self) -> Analysis<T::Move> {
        let mut lines: Vec<_> = self.wanted().into_iter().filter_map(|at| self.line(&self.root_moves[at])).collect();
        lines.sort_by_key(|line| std::cmp::Reverse(line.score));
        let score = lines.first().map_or_else(|| self.tree.final_score(self.node), |line| line.score);
        // When every move has a line, the best is proven only if none of the others can overtake it.
        let exact = lines.first().is_none_or(|first| {
            first.exact && (self.tree.is_decided(first.score) || lines.iter().all(|line| line.exact))
        });
        Analysis {
            lines,
            score,
            exact,
            depth: self.completed.map_or(0, |iteration| iteration.depth as u32),
            nodes: self.worker.total_nodes(),
            elapsed: self.began.elapsed(),
            confidence: self.completed.and_then(|iteration| iteration.confidence),
            from_book: false,
        }
    }
}
