//! Search nodes, their cached static evaluation, and the depth-1 search.

use std::io;

use super::history::{History, HistoryTable};
use crate::game::Score;
use crate::reversi::board::Board;
use crate::reversi::eval::Evaluator;
use crate::reversi::kernel::{Kernel, stage};
use crate::reversi::proof_cost::ProofCostModel;
use crate::reversi::pruning::Pruning;
use crate::reversi::rules::Rules;
use crate::reversi::solver::Caches;
use crate::reversi::square::{Bits, Move, Square};
use crate::reversi::tuning::PROOF_COST_MODEL;
use crate::search::eval_cache::{Estimate, EvalCache};
use crate::search::table::hash;
use crate::search::tree::Tree;
use crate::search::worker::Worker;

pub(crate) struct ReversiTree<'a, K, E> {
    pub(super) kernel: K,
    pub(super) evaluator: &'a E,
    pub(super) rules: Rules,
    pub(super) memory: &'a Memory,
    pub(super) cost_model: &'a ProofCostModel,
    pub(super) pruning: &'a Pruning,
}

/// Per-thread state that outlives a search: solver caches, evaluation caches and history tables. It is valid for one
/// evaluator only.
pub(crate) struct Memory {
    pub(super) bounds: Caches,
    evaluations: EvalCache,
    histories: Box<[History]>,
}

impl Memory {
    pub(crate) fn new(threads: usize) -> io::Result<Self> {
        Ok(Self {
            bounds: Caches::new(threads)?,
            evaluations: EvalCache::new(threads),
            histories: bytemuck::zeroed_slice_box(threads),
        })
    }

    /// The lower bounds in thread 0's solver cache.
    pub(crate) fn lower_bounds(&self) -> impl Iterator<Item = (Board, Score)> {
        self.bounds.lower_bounds().into_iter().map(|(board, margin)| (board, Score::whole(margin)))
    }

    /// Keeps the evaluation cache, which affects neither results nor node counts.
    pub(crate) fn clear(&mut self) {
        self.bounds.clear();
        bytemuck::fill_zeroes(&mut self.histories);
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Node<S> {
    pub(super) board: Board,
    pub(super) state: S,
}

impl<'a, K: Kernel, E: Evaluator> ReversiTree<'a, K, E> {
    pub(crate) fn new(kernel: K, evaluator: &'a E, rules: Rules, memory: &'a Memory) -> Self {
        Self { kernel, evaluator, rules, memory, cost_model: &PROOF_COST_MODEL, pruning: &Pruning::PLAIN }
    }

    pub(crate) fn with_pruning(self, pruning: &'a Pruning) -> Self {
        Self { pruning, ..self }
    }

    /// The same tree with another proof-cost model, for the fitter.
    pub(crate) fn with_cost_model(&self, cost_model: &'a ProofCostModel) -> Self {
        Self { cost_model, ..*self }
    }

    pub(crate) fn node(&self, board: Board) -> Node<E::State> {
        Node { board, state: self.evaluator.state(board) }
    }

    /// The static score, for use outside a search.
    pub(crate) fn static_score(&self, board: Board) -> Score {
        self.estimate(0, &self.node(board)).score
    }

    #[inline(always)]
    pub(super) fn legal_squares(&self, board: Board) -> Bits {
        self.kernel.legal_squares(board, self.rules)
    }

    #[inline(always)]
    pub(super) fn after_disc(&self, node: &Node<E::State>, square: Square) -> Node<E::State> {
        let flips = self.kernel.legal_flips(node.board, square, self.rules);
        Node { board: node.board.played(square, flips), state: self.evaluator.played(&node.state, square, flips) }
    }

    /// The static score of `board`. `state` is called only on a miss in the evaluation cache.
    #[inline(always)]
    fn estimate_board(&self, thread: usize, board: Board, state: impl FnOnce() -> E::State) -> Estimate {
        let slot = self.memory.evaluations.slot(thread, hash([board.own, board.opponent]) ^ self.rules as u64);
        if let Some(estimate) = slot.probe() {
            return estimate;
        }
        let (state, moves) = (state(), self.legal_squares(board));
        let estimate = match moves {
            0 => self.estimate_without_moves(thread, &Node { board, state }),
            _ => self.evaluator.estimate(self.kernel, &state, board, moves),
        };
        slot.store(estimate);
        estimate
    }

    pub(super) fn estimate(&self, thread: usize, node: &Node<E::State>) -> Estimate {
        self.kernel.run_as(
            stage::Estimate,
            #[inline(always)]
            || self.estimate_board(thread, node.board, || node.state),
        )
    }

    /// The board after a move on `square`, and its static score for the side that moved.
    #[inline(always)]
    pub(super) fn evaluate_move(
        &self,
        worker: &mut Worker,
        node: &Node<E::State>,
        square: Square,
    ) -> (Board, Estimate) {
        worker.nodes += 1;
        let flips = self.kernel.legal_flips(node.board, square, self.rules);
        let board = node.board.played(square, flips);
        let theirs = self.estimate_board(
            worker.thread,
            board,
            #[inline(always)]
            || self.evaluator.played(&node.state, square, flips),
        );
        (board, -theirs)
    }

    #[cold]
    fn estimate_without_moves(&self, thread: usize, node: &Node<E::State>) -> Estimate {
        match self.legal_squares(node.board.passed()) {
            0 => self.final_score(node).into(),
            _ => -self.estimate(thread, &self.play(node, Move::Pass)),
        }
    }

    #[inline(always)]
    pub(super) fn history(&self, worker: &Worker, board: Board) -> &'a HistoryTable {
        self.memory.histories[worker.thread].of(board)
    }

    /// The depth-1 search. It skips the transposition table, which costs more than it saves here.
    #[inline(always)]
    pub(super) fn best_leaf(&self, worker: &mut Worker, node: &Node<E::State>, mut moves: Bits, beta: Score) -> Score {
        let history = self.history(worker, node.board);
        let mut best = -Score::INFINITY;
        while moves != 0 && best < beta {
            let square = history.best_of(moves);
            moves ^= square.bit();
            best = best.max(self.evaluate_move(worker, node, square).1.score);
            history.update(square, best >= beta);
        }
        best
    }
}
