//! The root search: multi-PV, aspiration windows, and distance proofs.
//!
//! A "forced end" is a forced win or loss whose score carries a distance, like a mate score. Pruning can hide a quicker
//! one, so a "distance proof" searches for it at full width. A move's "place" is its rank in `root_moves`.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use super::analysis::{Analysis, Line};
use super::aspiration::Aspiration;
use super::deepening::Iteration;
use super::entry::TableEntry;
use super::moves::{Best, MoveList};
use super::negamax::Frame;
use super::table::Table;
use super::tree::{Depth, Selectivity, Tree, Window};
use super::worker::{Stopped, Worker};
use super::{pv, split};
use crate::game::{Certainty, Score, Value};
use crate::sort::SortFew;

/// Below this depth a full window costs no more than a narrow one that fails.
const FIRST_ASPIRATION_DEPTH: Depth = 5;
/// Distance proofs get at least this many nodes, or as many as the rest of the search has used if that is more.
const MIN_PROOF_NODES: f64 = 20_000.0;
/// Once every reported line is a forced end, each ply of depth multiplies `MIN_PROOF_NODES` by this. Iterations are
/// then cheap, and the last one should leave the proofs some seconds. A full-width search costs too much to be limited
/// by depth alone.
const PROOF_NODES_GROWTH: f64 = 1.15;

/// A root move with its latest search result.
#[derive(Clone)]
struct RootMove<M> {
    legal_move: M,
    /// The move's index in `Tree::moves`.
    index: u8,
    score: Option<Score>,
    certainty: Certainty,
    /// The depth of the search after the move.
    depth: Depth,
    /// The line behind a proven score, from this move on. If empty, the line is read from the table.
    proven_line: Vec<M>,
    /// If the score is a forced end: the depth to which a full-width search has found no quicker one.
    proof_depth: Depth,
}

impl<M> RootMove<M> {
    fn is_exact(&self) -> bool {
        self.certainty == Certainty::Exact
    }
}

pub(super) struct Root<'a, T: Tree> {
    tree: &'a T,
    node: &'a T::Node,
    /// See `Job::lines` and `Job::also`.
    lines: usize,
    also: Option<T::Move>,
    /// How many legal moves the node has.
    move_count: usize,
    /// Best first. Only the first `lines` moves, and `also`, have true scores.
    root_moves: Vec<RootMove<T::Move>>,
    /// The last iteration that was completed.
    pub(super) completed: Option<Iteration>,
    /// The nodes spent on distance proofs.
    proof_nodes: u64,
    began: Instant,
}

/// Whether the `score` that `iteration` found at `node` is exact, a bound or an estimate. If `is_resolved` is false,
/// the score failed high on the aspiration window and awaits its re-search.
fn certainty<T: Tree>(tree: &T, node: &T::Node, iteration: Iteration, score: Score, is_resolved: bool) -> Certainty {
    let (reaches_end, is_decided) = (tree.reaches_end(node, iteration.depth), tree.is_decided(score));
    // A forced end is not exact until a distance proof has confirmed it.
    let is_final = reaches_end || is_decided && tree.plies_to_end(score).is_none();
    let is_proof = is_final && iteration.selectivity == Selectivity::NONE;
    if is_proof && is_resolved && iteration.of_interest.contains(score) {
        Certainty::Exact
    } else if is_proof && reaches_end {
        if score <= iteration.of_interest.alpha { Certainty::AtMost } else { Certainty::AtLeast }
    } else if is_decided && score > Score::ZERO {
        Certainty::AtLeast
    } else if is_decided && is_resolved {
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
                proof_depth: 0,
            })
            .collect();
        root_moves.sort_few_by_key(|root_move| Some(root_move.index) != table_move);
        Self {
            tree,
            node,
            lines,
            also,
            move_count: root_moves.len(),
            root_moves,
            completed: None,
            proof_nodes: 0,
            began: Instant::now(),
        }
    }

    /// The places of the moves that get a line in the analysis: the first `lines`, and that of `also`.
    fn reported(&self) -> Vec<usize> {
        let is_reported = |&at: &usize| at < self.lines.max(1) || Some(self.root_moves[at].legal_move) == self.also;
        (0..self.root_moves.len()).filter(is_reported).collect()
    }

    pub(super) fn best_move(&self) -> Option<T::Move> {
        self.root_moves.first().map(|root_move| root_move.legal_move)
    }

    /// Whether every reported move has an exact score, or a proven one beyond the window of interest, so that no further
    /// iteration is needed.
    pub(super) fn is_solved(&self) -> bool {
        let of_interest = self.completed.map_or(Window::FULL, |iteration| iteration.of_interest);
        let is_beyond = |at: usize| self.root_moves[at].score.is_some_and(|score| !of_interest.contains(score));
        let is_settled = |at: usize| self.root_moves[at].is_exact() || self.forced_plies(at).is_some() && is_beyond(at);
        self.reported().into_iter().all(is_settled)
    }

    /// How many places are filled as in multi-PV, each by a search for the best of the remaining moves. 0 if every move
    /// is reported: each move is then searched alone.
    fn multi_pv_places(&self) -> usize {
        if self.lines >= self.root_moves.len() { 0 } else { self.lines.max(1) }
    }

    /// The plies to the forced end that the move at `place` is proven to lead to.
    fn forced_plies(&self, place: usize) -> Option<Depth> {
        let root_move = &self.root_moves[place];
        self.tree.plies_to_end(root_move.score.filter(|_| root_move.certainty != Certainty::Estimate)?)
    }

    fn sort(&mut self) {
        let count = self.lines.min(self.root_moves.len());
        self.root_moves[..count].sort_few_by_key(|root_move| std::cmp::Reverse(root_move.score));
    }

    /// Searches one iteration, and stores the root's result in the table.
    pub(super) fn run(&mut self, worker: &mut Worker, iteration: Iteration) -> Result<(), Stopped> {
        let (count, multi_pv_places) = (self.root_moves.len(), self.multi_pv_places());
        for place in 0..multi_pv_places {
            self.find_best_keeping_proofs(worker, place..count, iteration)?;
        }
        let others: Vec<_> = self.reported().into_iter().filter(|&place| place >= multi_pv_places).collect();
        self.score_each(worker, &others, iteration)?;
        self.sort();
        if iteration.of_interest == Window::FULL {
            self.shorten_forced_ends(worker, iteration.depth)?;
        }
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

    /// Scores the move at each of `places` as the only move of a root of its own, so that threads can share them out.
    fn score_each(&mut self, worker: &mut Worker, places: &[usize], iteration: Iteration) -> Result<(), Stopped> {
        let alone = |&place: &usize| Mutex::new(Self { root_moves: vec![self.root_moves[place].clone()], ..*self });
        let roots: Vec<_> = places.iter().map(alone).collect();
        let root = |number: usize| roots[number].lock().unwrap_or_else(PoisonError::into_inner);
        let outcome = split::for_each(worker, places.len(), iteration.depth, &|worker, number| {
            root(number).find_best_keeping_proofs(worker, 0..1, iteration)
        });
        for (number, &place) in places.iter().enumerate() {
            std::mem::swap(&mut self.root_moves[place], &mut root(number).root_moves[0]);
        }
        outcome
    }

    /// `find_best`, unless that would replace a proof by an estimate, or a forced end by a slower one.
    fn find_best_keeping_proofs(
        &mut self,
        worker: &mut Worker,
        places: Range<usize>,
        iteration: Iteration,
    ) -> Result<(), Stopped> {
        let place = places.start;
        let Some(known_plies) = self.forced_plies(place) else {
            let is_known = places.len() == 1 && self.root_moves[place].is_exact();
            return if is_known { Ok(()) } else { self.find_best(worker, places, iteration) };
        };
        if self.root_moves[place].is_exact() {
            return Ok(());
        }
        // Save the line now, because the search will overwrite it in the table.
        self.root_moves[place].proven_line = self.line_of(worker, &self.root_moves[place]);
        let mut known = self.root_moves.clone();
        let outcome = self.find_best(worker, places, iteration);
        if self.forced_plies(place) == Some(known_plies) {
            // A shallow iteration can see the end through captures and tables, but leaves only the start of the line.
            let line = self.line_of(worker, &self.root_moves[place]);
            if line.starts_with(&known[place].proven_line) {
                known[place].proven_line = line;
            }
        }
        if self.forced_plies(place).is_none_or(|plies| plies >= known_plies) {
            self.root_moves = known;
        }
        outcome
    }

    /// The aspiration loop: finds the best move in `places`, and moves it to the first of them with its score.
    fn find_best(&mut self, worker: &mut Worker, places: Range<usize>, iteration: Iteration) -> Result<(), Stopped> {
        let mut frame = Frame::new(self.tree, self.node, iteration.depth);
        frame.move_count = self.move_count;
        let root_moves = &mut self.root_moves[places];
        let guess = root_moves[0].score.filter(|_| iteration.depth >= FIRST_ASPIRATION_DEPTH);
        let mut aspiration = Aspiration::new(guess, iteration.aspiration, iteration.of_interest, frame.granularity);
        loop {
            let mut list = MoveList::new();
            root_moves.iter().for_each(|root_move| list.push(root_move.legal_move));
            let window = aspiration.window;
            let best = pv::search_among(&frame, worker, &mut list, Some(0), window)?;
            let resolved = aspiration.resolve(best.score);
            // A move that fails high is kept at once, in case the search is stopped.
            if best.score > window.alpha {
                root_moves[..=usize::from(best.index)].rotate_right(1);
            } else if resolved.is_none() {
                continue;
            }
            let front = &mut root_moves[0];
            front.score = Some(best.score);
            front.depth = self.tree.depth_after(front.legal_move, frame.move_count, iteration.depth);
            (front.proven_line, front.proof_depth) = (Vec::new(), 0);
            front.certainty = certainty(self.tree, self.node, iteration, best.score, resolved.is_some());
            if resolved.is_some() {
                return Ok(());
            }
        }
    }

    /// Runs distance proofs, up to `max_depth` and within a node budget, for the reported moves that are forced ends.
    fn shorten_forced_ends(&mut self, worker: &mut Worker, max_depth: Depth) -> Result<(), Stopped> {
        let reported = self.reported();
        let forced = reported.iter().filter(|&&place| self.forced_plies(place).is_some()).count();
        let Some(prover) = (forced > 0).then(|| self.tree.for_distance_proofs()).flatten() else { return Ok(()) };
        let mut node_budget = MIN_PROOF_NODES.max((worker.total_nodes() - self.proof_nodes) as f64);
        if forced == reported.len() {
            node_budget = node_budget.max(MIN_PROOF_NODES * PROOF_NODES_GROWTH.powi(max_depth));
        }
        while (self.proof_nodes as f64) < node_budget {
            let is_open = |&place: &usize| {
                let root_move = &self.root_moves[place];
                self.forced_plies(place).is_some() && !root_move.is_exact() && root_move.proof_depth < max_depth
            };
            let open = self.reported().into_iter().filter(is_open);
            let Some(place) = open.min_by_key(|&place| self.root_moves[place].proof_depth) else { break };
            let before = worker.total_nodes();
            let outcome = worker.at_full_width(|worker| self.shorten(&prover, worker, place, max_depth));
            self.proof_nodes += worker.total_nodes() - before;
            self.sort();
            outcome?;
        }
        Ok(())
    }

    /// One step of a distance proof: searches up to 2 plies deeper than the last step for a quicker end than that of
    /// the move at `place`.
    fn shorten(&mut self, prover: &T, worker: &mut Worker, place: usize, max_depth: Depth) -> Result<(), Stopped> {
        let RootMove { score, proof_depth, .. } = self.root_moves[place];
        let (Some(score), Some(plies)) = (score, self.forced_plies(place)) else { return Ok(()) };
        // The same side wins, so a quicker end is quicker by at least 2 plies.
        let (wins, last_depth, count) = (score > Score::ZERO, plies - 2, self.root_moves.len());
        let depth = (proof_depth + 2).min(max_depth).min(last_depth).max(1);
        // A win in the first line is the position's score, so every move is a candidate to beat it.
        let candidates_end = if place < self.multi_pv_places() || place == 0 && wins { count } else { place + 1 };
        let candidates = &mut self.root_moves[place..candidates_end];
        let mut list = MoveList::new();
        candidates.iter().for_each(|candidate| list.push(candidate.legal_move));
        let mut frame = Frame::new(prover, self.node, depth);
        frame.move_count = count;
        let window = Window::null(if wins { score } else { score - Score::STEP });
        let best = pv::search_among(&frame, worker, &mut list, Some(0), window)?;

        let is_nearer = (best.score > window.alpha) == wins;
        // In a lost position, another move may hold out for longer than the first.
        let has_new_line = is_nearer || !wins && best.index > 0;
        if has_new_line {
            candidates[..=usize::from(best.index)].rotate_right(1);
        }
        let front = &mut candidates[0];
        let score = if is_nearer { best.score } else { score };
        (front.score, front.proof_depth) = (Some(score), if is_nearer { proof_depth } else { depth });
        front.certainty = match wins {
            _ if !is_nearer && depth >= last_depth => Certainty::Exact,
            true => Certainty::AtLeast,
            false => Certainty::AtMost,
        };
        if !has_new_line {
            return Ok(());
        }
        front.proven_line = vec![front.legal_move];
        let child = prover.play(self.node, front.legal_move);
        let depth = prover.depth_after(front.legal_move, count, depth);
        pv::extend_with_proof(prover, worker, child, depth, -score, &mut front.proven_line)
    }

    /// Extends the line of each reported move with an exact score to the end of the game.
    pub(super) fn prove_lines(&mut self, worker: &mut Worker) -> Result<(), Stopped> {
        let prover = self.tree.for_distance_proofs();
        let tree = prover.as_ref().unwrap_or(self.tree);
        for place in self.reported() {
            let root_move = &mut self.root_moves[place];
            let child = tree.play(self.node, root_move.legal_move);
            if let (Some(score), true) = (root_move.score, root_move.is_exact()) {
                let (depth, mut line) =
                    (tree.plies_to_end(score).unwrap_or(root_move.depth), vec![root_move.legal_move]);
                let outcome =
                    worker.at_full_width(|worker| pv::extend_with_proof(tree, worker, child, depth, -score, &mut line));
                if outcome.is_ok() || line.len() > root_move.proven_line.len().max(1) {
                    root_move.proven_line = line;
                }
                outcome?;
            }
        }
        Ok(())
    }

    /// The principal variation that begins with `root_move`.
    fn line_of(&self, worker: &Worker, root_move: &RootMove<T::Move>) -> Vec<T::Move> {
        let mut moves = root_move.proven_line.clone();
        if moves.is_empty() {
            moves.push(root_move.legal_move);
            let child = self.tree.play(self.node, root_move.legal_move);
            // The table's moves are unproven, so they must not be shown as the line of an exact score.
            if !(root_move.is_exact() && self.tree.reaches_end(&child, root_move.depth)) {
                pv::extend_from_table(self.tree, worker, child, root_move.depth, &mut moves);
            }
        }
        moves
    }

    pub(super) fn analysis(&self, worker: &Worker) -> Analysis<T::Move> {
        let line = |root_move: &RootMove<T::Move>| {
            let value = Value { score: root_move.score?, certainty: root_move.certainty };
            Some(Line::new(self.line_of(worker, root_move), value))
        };
        let mut lines: Vec<_> = self.reported().into_iter().filter_map(|at| line(&self.root_moves[at])).collect();
        lines.sort_few_by_key(|line| std::cmp::Reverse(line.score));
        let is_over = self.root_moves.is_empty();
        let score = match lines.first() {
            Some(best) => best.score,
            None if is_over => self.tree.final_score(self.node),
            // No iteration was asked for.
            None => self.tree.evaluate(worker, self.node),
        };
        // When every move has a line, the best is proven only if none of the others can overtake it.
        let exact = lines.first().map_or(is_over, |first| {
            first.exact && (self.tree.is_decided(score) || lines.iter().all(|line| line.is_at_most(score)))
        });
        Analysis {
            lines,
            score,
            exact,
            depth: self.completed.map_or(0, |iteration| iteration.depth as u32),
            nodes: worker.total_nodes(),
            elapsed: self.began.elapsed(),
            confidence: self.completed.and_then(|iteration| iteration.confidence),
        }
    }
}
