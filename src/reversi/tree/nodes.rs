//! The tree's nodes and their static scores.

use std::io;

use crate::game::Score;
use crate::reversi::board::Board;
use crate::reversi::eval::Evaluator;
use crate::reversi::kernel::Kernel;
use crate::reversi::rules::Rules;
use crate::reversi::solver::Caches;
use crate::reversi::square::{Bits, CORNERS, Move, Square, Squares, with_neighbours};
use crate::search::eval_cache::EvalCache;
use crate::search::table::hash;
use crate::search::tree::Tree;
use crate::search::worker::Worker;

pub(crate) struct ReversiTree<'a, K, E> {
    pub(super) kernel: K,
    pub(super) evaluator: &'a E,
    pub(super) rules: Rules,
    pub(super) memory: &'a Memory,
}

/// What each thread keeps for itself from one search to the next, with one evaluation.
pub(crate) struct Memory {
    pub(super) bounds: Caches,
    evaluations: EvalCache,
}

impl Memory {
    pub(crate) fn new(threads: usize) -> io::Result<Self> {
        Ok(Self { bounds: Caches::new(threads)?, evaluations: EvalCache::new(threads) })
    }

    /// The evaluations may stay, since they change neither a result nor a count of nodes.
    pub(crate) fn clear(&mut self) {
        self.bounds.clear();
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Node<S> {
    pub(super) board: Board,
    pub(super) state: S,
}

impl<'a, K: Kernel, E: Evaluator> ReversiTree<'a, K, E> {
    pub(crate) fn new(kernel: K, evaluator: &'a E, rules: Rules, memory: &'a Memory) -> Self {
        Self { kernel, evaluator, rules, memory }
    }

    pub(crate) fn node(&self, board: Board) -> Node<E::State> {
        Node { board, state: self.evaluator.state(board) }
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

    /// The static score of `board`. Its state is made only if the score is not remembered.
    #[inline(always)]
    pub(super) fn static_score(&self, worker: &Worker, board: Board, state: impl FnOnce() -> E::State) -> Score {
        let slot = self.memory.evaluations.slot(worker.thread, hash([board.own, board.opponent]) ^ self.rules as u64);
        if let Some(score) = slot.probe() {
            return score;
        }
        let (node, moves) = (Node { board, state: state() }, self.legal_squares(board));
        let score = match moves {
            0 => self.static_score_without_moves(worker, &node),
            _ => self.evaluator.evaluate(self.kernel, &node.state, board, moves),
        };
        slot.store(score);
        score
    }

    /// The board after a move on `square`, and its static score for the side that moved.
    #[inline(always)]
    pub(super) fn evaluate_move(&self, worker: &mut Worker, node: &Node<E::State>, square: Square) -> (Board, Score) {
        worker.nodes += 1;
        let flips = self.kernel.legal_flips(node.board, square, self.rules);
        let board = node.board.played(square, flips);
        (
            board,
            -self.static_score(
                worker,
                board,
                #[inline(always)]
                || self.evaluator.played(&node.state, square, flips),
            ),
        )
    }

    #[cold]
    fn static_score_without_moves(&self, worker: &Worker, node: &Node<E::State>) -> Score {
        match self.legal_squares(node.board.passed()) {
            0 => self.final_score(node),
            _ => -self.evaluate(worker, &self.play(node, Move::Pass)),
        }
    }

    /// One ply above the horizon the table and move ordering cost more than they save.
    #[inline(always)]
    pub(super) fn best_leaf(&self, worker: &mut Worker, node: &Node<E::State>, moves: Bits, beta: Score) -> Score {
        let mut best = -Score::INFINITY;
        for square in ByKind(moves) {
            best = best.max(self.evaluate_move(worker, node, square).1);
            if best >= beta {
                break;
            }
        }
        best
    }
}

const BESIDE_CORNERS: Bits = with_neighbours(CORNERS) & !CORNERS;

/// Corners first, and the squares beside them last.
struct ByKind(Bits);

impl Iterator for ByKind {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        let (corners, safe) = (self.0 & CORNERS, self.0 & !BESIDE_CORNERS);
        let safe = if safe != 0 { safe } else { self.0 };
        let square = Squares(if corners != 0 { corners } else { safe }).next()?;
        self.0 ^= square.bit();
        Some(square)
    }
}
