//! Move ordering above the specialised solver.

use arrayvec::ArrayVec;

use super::forecast::Forecaster;
use super::history::MAX_HISTORY;
use super::nodes::{Node, ReversiTree};
use crate::game::Score;
use crate::reversi::board::Board;
use crate::reversi::eval::Evaluator;
use crate::reversi::kernel::Kernel;
use crate::reversi::kernel::children::Child;
use crate::reversi::square::{CORNERS, Move, Square, Squares};
use crate::reversi::tuning::*;
use crate::search::eval_cache::Estimate;
use crate::search::moves::{ListedMove, MoveList};
use crate::search::negamax::negamax;
use crate::search::tree::{Depth, Tree, Window};
use crate::search::worker::{Stopped, Worker};

/// Orders the moves by score minus an estimate of their subtree's cost: the cheapest refutation matters more than the
/// best one.
#[inline(always)]
pub(super) fn order<K: Kernel, E: Evaluator>(
    tree: &ReversiTree<K, E>,
    worker: &mut Worker,
    node: &Node<E::State>,
    list: &mut MoveList<Move>,
    depth: Depth,
    window: Window,
) -> Result<(), Stopped> {
    if depth < MIN_EVAL_ORDERING_DEPTH {
        order_by_mobility(tree, worker, node.board, list);
        return Ok(());
    }
    let solving = tree.reaches_end(node, depth);
    let (costs, scores) = (ArrayVec::new(), ArrayVec::new());
    let mut ordering = Ordering { tree, node, moves: list.remaining(), costs, scores, window, solving };
    let highest =
        if solving { ordering.evaluate_for_endgame(worker, depth) } else { ordering.evaluate_for_midgame(worker) };
    let plies = ordering_depth(depth, solving);
    // If every move is going to fail low, their order makes no difference.
    if plies > 0 && highest >= window.alpha - ordering_margin(plies) {
        ordering.shallow_search(worker, plies)?;
    }
    if solving && depth >= FORECAST_EMPTIES && highest >= ordering.goal() - FORECAST_NODE_MARGIN {
        Forecaster { tree, goal: ordering.goal() }.order(worker, node, ordering.moves, &ordering.scores);
    }
    Ok(())
}

struct Ordering<'a, K, E: Evaluator> {
    tree: &'a ReversiTree<'a, K, E>,
    node: &'a Node<E::State>,
    moves: &'a mut [ListedMove<Move>],
    /// `costs` and `scores` are parallel to `moves`.
    costs: ArrayVec<Score, 64>,
    scores: ArrayVec<Score, 64>,
    window: Window,
    solving: bool,
}

impl<K: Kernel, E: Evaluator> Ordering<'_, K, E> {
    /// Orders by the static scores, and returns the highest.
    #[inline(always)]
    fn evaluate_for_midgame(&mut self, worker: &mut Worker) -> Score {
        let (pruning, history) = (self.tree.pruning, self.tree.history(worker, self.node.board));
        let mut highest = -Score::INFINITY;
        for at in 0..self.moves.len() {
            let square = self.square(at);
            let (child, Estimate { score, uncertainty }) = self.tree.evaluate_move(worker, self.node, square);
            let replies = self.tree.kernel.moves(child);
            worker.table.prefetch([child.own, child.opponent]);
            let reply_count = replies.count_ones() + (replies & CORNERS).count_ones();
            let bonus = Score(pruning.history_bonus * history.get(square) / MAX_HISTORY);
            self.weigh_next(pruning.move_cost(reply_count, uncertainty) - bonus, score);
            highest = highest.max(score);
        }
        highest
    }

    /// Like `evaluate_for_midgame`, but lazy: it evaluates the cheapest moves first, because in the endgame the costs
    /// alone often settle the order.
    #[inline(always)]
    fn evaluate_for_endgame(&mut self, worker: &mut Worker, depth: Depth) -> Score {
        let own = self.tree.evaluate(worker, self.node);
        for at in 0..self.moves.len() {
            self.weigh_next(
                endgame_cost(self.tree.kernel, self.node.board, self.square(at)),
                own - UNEVALUATED_MOVE_LOSS,
            );
            self.moves[at].risk = risk(own - Score(UNEVALUATED_MOVE_LOSS.0 / 2) - self.window.alpha);
        }
        let (mut highest, mut best) = (-Score::INFINITY, -Score::INFINITY);
        if own < self.window.alpha - ALL_NODE_MARGIN {
            return highest;
        }
        let mut unseen = !0 >> (64 - self.moves.len());
        while let Some(at) = Squares(unseen).map(Square::index).min_by_key(|&at| self.costs[at]) {
            // A move seldom scores more than the node itself.
            if highest > self.window.alpha + lazy_ordering_margin(depth) && own - self.costs[at] < best {
                break;
            }
            unseen ^= 1 << at;
            let score = self.tree.evaluate_move(worker, self.node, self.square(at)).1.score;
            self.set_score(at, score);
            (highest, best) = (highest.max(score), best.max(score - self.costs[at]));
        }
        highest
    }

    /// Searches the moves `plies` deep in order of priority, until the rest are too far behind to come first.
    #[inline(always)]
    fn shallow_search(&mut self, worker: &mut Worker, plies: Depth) -> Result<(), Stopped> {
        let mut unseen = !0 >> (64 - self.moves.len());
        let mut best = -Score::INFINITY;
        while let Some(at) = Squares(unseen).map(Square::index).max_by_key(|&at| self.moves[at].priority)
            && Score(self.moves[at].priority) >= best - ordering_margin(plies)
        {
            unseen ^= 1 << at;
            let alpha = (self.window.alpha - ORDERING_BELOW_ALPHA).max(best + self.costs[at] - ORDERING_BEHIND_BEST);
            let beta = self.window.beta.max(alpha) + ORDERING_ABOVE_BETA;
            let near = Window { alpha: alpha.max(-Score::INFINITY), beta: beta.min(Score::INFINITY) };
            let child = self.tree.play(self.node, self.moves[at].legal_move);
            let score = -negamax(self.tree, worker, &child, plies, near.flipped())?;
            self.set_score(at, score);
            best = best.max(score - self.costs[at]);
        }
        Ok(())
    }

    /// The score to beat in an endgame search: `alpha + 1`, midway between the even margins that fail low and high.
    #[inline(always)]
    fn goal(&self) -> Score {
        self.window.alpha + Score::whole(1)
    }

    #[inline(always)]
    fn square(&self, at: usize) -> Square {
        let Move::Place(square) = self.moves[at].legal_move else { unreachable!("a pass has no rival") };
        square
    }

    #[inline(always)]
    fn weigh_next(&mut self, cost: Score, score: Score) {
        self.costs.push(cost);
        self.scores.push(score);
        self.set_score(self.costs.len() - 1, score);
    }

    #[inline(always)]
    fn set_score(&mut self, at: usize, score: Score) {
        let worth =
            if self.solving { self.goal() - self.tree.cost_model.of_move.at(score - self.goal()) } else { score };
        self.scores[at] = score;
        self.moves[at].priority = (worth - self.costs[at]).0;
        self.moves[at].risk = risk(score - self.window.alpha);
    }
}

/// The cut-off risk (`ListedMove::risk`) of a move whose score is `lead` above alpha.
#[inline(always)]
fn risk(lead: Score) -> u8 {
    let above_safe = (lead + SAFE_SPLIT_MARGIN).0.clamp(0, 16 * Score::UNIT);
    (above_safe * above_safe / (Score::UNIT * Score::UNIT + 1)) as u8
}

#[inline(always)]
fn endgame_cost(kernel: impl Kernel, parent: Board, square: Square) -> Score {
    let child = parent.played(square, kernel.flips(parent, square));
    let made = Child { placed: square.bit(), mover: child.opponent, other: child.own, replies: kernel.moves(child) };
    Score(ENDGAME_COST_UNIT.0 * made.cost_given(kernel.moves(child.passed()), parent, 0, &ENDGAME_ORDERING) as i32)
}

#[inline(always)]
fn order_by_mobility<K: Kernel, E: Evaluator>(
    tree: &ReversiTree<K, E>,
    worker: &Worker,
    board: Board,
    list: &mut MoveList<Move>,
) {
    let history = tree.history(worker, board);
    for listed in list.remaining() {
        let Move::Place(square) = listed.legal_move else { continue };
        let replies = tree.kernel.moves(board.played(square, tree.kernel.flips(board, square)));
        let reply_count = replies.count_ones() + 2 * (replies & CORNERS).count_ones();
        let cost = SHALLOW_MOBILITY_COST * reply_count + u32::from(SQUARE_COSTS[square.index()]);
        listed.priority = SHALLOW_HISTORY_WEIGHT * history.get(square) / MAX_HISTORY - cost as i32;
    }
}
