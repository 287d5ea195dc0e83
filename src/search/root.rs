//! The root: aspiration windows and several best moves.

use std::time::Instant;

use super::analysis::{Analysis, Line};
use super::aspiration::Aspiration;
use super::entry::TableEntry;
use super::iteration::Iteration;
use super::moves::{Best, MoveList};
use super::negamax::Frame;
use super::pv;
use super::table::Table;
use super::tree::{Depth, Tree};
use super::worker::{Stopped, Worker};
use crate::game::{Certainty, Score, Value};

/// Below this depth a full window costs no more than a narrow one that fails.
const FIRST_ASPIRATION_DEPTH: Depth = 5;

/// A move at the root, with the latest that is known about it.
struct RootMove<M> {
    legal_move: M,
    /// Its place in `Tree::moves`.
    index: u8,
    score: Option<Score>,
    certainty: Certainty,
    /// The depth of the search after the move.
    depth: Depth,
    proven_line: Vec<M>,
}

impl<M> RootMove<M> {
    fn is_exact(&self) -> bool {
        self.certainty == Certainty::Exact
    }
}

pub(super) struct Root<'a, T: Tree> {
    tree: &'a T,
    node: &'a T::Node,
    /// As in `Job`.
    lines: usize,
    also: Option<T::Move>,
    /// The best come first; only `lines` of them, and `also`, have true scores.
    root_moves: Vec<RootMove<T::Move>>,
    pub(super) completed: Option<Iteration>,
    began: Instant,
}

/// What a search of `node` has shown of the `score` that it found. Unless `is_answer`, it failed high.
fn certainty<T: Tree>(tree: &T, node: &T::Node, iteration: Iteration, score: Score, is_answer: bool) -> Certainty {
    let (reaches_end, is_decided) = (tree.reaches_end(node, iteration.depth), tree.is_decided(score));
    let is_proof = (reaches_end || is_decided) && tree.proves(score, iteration.depth, iteration.selectivity);
    if is_proof && is_answer && iteration.of_interest.contains(score) {
        Certainty::Exact
    } else if is_proof && reaches_end {
        if score <= iteration.of_interest.alpha { Certainty::AtMost } else { Certainty::AtLeast }
    } else if is_decided && score > Score::ZERO {
        Certainty::AtLeast
    } else if is_decided && is_answer {
        Certainty::AtMost
    } else {
        Certainty::Estimate
    }
}

impl<'a, T: Tree> Root<'a, T> {
    pub(super) fn new(tree: &'a T, node: &'a T::Node, table: &Table, lines: usize, also: Option<T::Move>) -> Self {
        let mut list = pv::moves_of(tree, node);
        let table_move = table.probe(tree.key(node)).and_then(TableEntry::best_move);
        let mut root_moves: Vec<_> = (list.remaining().iter())
            .map(|listed| RootMove {
                legal_move: listed.legal_move,
                index: listed.index,
                score: None,
                certainty: Certainty::Estimate,
                depth: 0,
                proven_line: Vec::new(),
            })
            .collect();
        root_moves.sort_by_key(|root_move| Some(root_move.index) != table_move);
        Self { tree, node, lines, also, root_moves, completed: None, began: Instant::now() }
    }

    /// The places of the root moves that the job asks about.
    fn wanted(&self) -> Vec<usize> {
        let is_wanted = |&at: &usize| at < self.lines.max(1) || Some(self.root_moves[at].legal_move) == self.also;
        (0..self.root_moves.len()).filter(is_wanted).collect()
    }

    pub(super) fn best_move(&self) -> Option<T::Move> {
        self.root_moves.first().map(|root_move| root_move.legal_move)
    }

    pub(super) fn is_settled(&self) -> bool {
        self.wanted().into_iter().all(|at| self.root_moves[at].is_exact())
    }

    pub(super) fn run(&mut self, worker: &mut Worker, iteration: Iteration) -> Result<(), Stopped> {
        let count = self.root_moves.len();
        let contested = if self.lines >= count { 0 } else { self.lines.max(1) };
        for place in 0..contested {
            self.find_best(worker, place..count, iteration)?;
        }
        for place in self.wanted().into_iter().filter(|&place| place >= contested) {
            // A selective iteration must not turn a proven win back into an estimate.
            if !self.root_moves[place].is_exact() {
                self.find_best(worker, place..place + 1, iteration)?;
            }
        }
        self.root_moves[..self.lines.min(count)].sort_by_key(|root_move| std::cmp::Reverse(root_move.score));
        if let [first, ..] = &self.root_moves[..]
            && let Some(score) = first.score
        {
            let best = Best { score, index: first.index };
            Frame::new(self.tree, self.node, iteration.depth).store(
                worker,
                self.tree.key(self.node),
                best,
                iteration.of_interest,
            );
        }
        self.completed = Some(iteration);
        Ok(())
    }

    /// Brings the best move in `places` to the front of them, with its score.
    fn find_best(
        &mut self,
        worker: &mut Worker,
        places: std::ops::Range<usize>,
        iteration: Iteration,
    ) -> Result<(), Stopped> {
        let mut frame = Frame::new(self.tree, self.node, iteration.depth);
        frame.choices = self.root_moves.len();
        let root_moves = &mut self.root_moves[places];
        let guess = root_moves[0].score.filter(|_| iteration.depth >= FIRST_ASPIRATION_DEPTH);
        let mut aspiration = Aspiration::new(guess, iteration.aspiration, iteration.of_interest, frame.granularity);
        loop {
            let mut list = MoveList::new();
            root_moves.iter().for_each(|root_move| list.push(root_move.legal_move));
            let window = aspiration.window;
            let best = pv::search_among(&frame, worker, &mut list, Some(0), window)?;
            let answer = aspiration.answer(best.score);
            // A move that fails high is kept at once, in case the search is stopped.
            if best.score > window.alpha {
                root_moves[..=usize::from(best.index)].rotate_right(1);
            } else if answer.is_none() {
                continue;
            }
            let front = &mut root_moves[0];
            front.score = Some(best.score);
            front.depth = self.tree.depth_after(front.legal_move, frame.choices, iteration.depth);
            front.certainty = certainty(self.tree, self.node, iteration, best.score, answer.is_some());
            if answer.is_some() {
                return Ok(());
            }
        }
    }

    pub(super) fn prove_lines(&mut self, worker: &mut Worker) -> Result<(), Stopped> {
        for place in self.wanted() {
            let root_move = &mut self.root_moves[place];
            let child = self.tree.play(self.node, root_move.legal_move);
            if let (Some(score), true) = (root_move.score, root_move.is_exact()) {
                root_move.proven_line.push(root_move.legal_move);
                pv::extend_with_proof(self.tree, worker, child, root_move.depth, -score, &mut root_move.proven_line)?;
            }
        }
        Ok(())
    }

    fn line(&self, worker: &Worker, root_move: &RootMove<T::Move>) -> Option<Line<T::Move>> {
        let mut moves = root_move.proven_line.clone();
        if moves.is_empty() {
            moves.push(root_move.legal_move);
            let child = self.tree.play(self.node, root_move.legal_move);
            // Unproven moves must not pass for the line of an exact score.
            if !(root_move.is_exact() && self.tree.reaches_end(&child, root_move.depth)) {
                pv::extend_from_table(self.tree, worker, child, root_move.depth, &mut moves);
            }
        }
        Some(Line::new(moves, Value { score: root_move.score?, certainty: root_move.certainty }))
    }

    pub(super) fn analysis(&self, worker: &Worker) -> Analysis<T::Move> {
        let mut lines: Vec<_> =
            self.wanted().into_iter().filter_map(|at| self.line(worker, &self.root_moves[at])).collect();
        lines.sort_by_key(|line| std::cmp::Reverse(line.score));
        let is_over = self.root_moves.is_empty();
        let score = match lines.first() {
            Some(best) => best.score,
            None if is_over => self.tree.final_score(self.node),
            // No iteration was asked for.
            None => self.tree.evaluate(worker, self.node),
        };
        // When every move has a line, the best is proven only if none of the others can overtake it.
        let exact = lines.first().map_or(is_over, |first| {
            first.exact && (self.tree.is_decided(first.score) || lines.iter().all(|line| line.exact))
        });
        Analysis {
            lines,
            score,
            exact,
            depth: self.completed.map_or(0, |iteration| iteration.depth as u32),
            nodes: worker.total_nodes(),
            elapsed: self.began.elapsed(),
            confidence: self.completed.and_then(|iteration| iteration.confidence),
            from_book: false,
        }
    }
}
