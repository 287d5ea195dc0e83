//! Ranking moves above the specialised solver.

use super::{Node, ReversiTree};
use crate::game::Score;
use crate::reversi::board::Board;
use crate::reversi::eval::Evaluator;
use crate::reversi::kernel::Kernel;
use crate::reversi::kernel::children::Child;
use crate::reversi::square::{Bits, CORNERS, Move, Square, Squares, with_neighbours};
use crate::reversi::tuning::*;
use crate::search::moves::{ListedMove, MoveList};
use crate::search::negamax::negamax;
use crate::search::tree::{Depth, Tree, Window};
use crate::search::worker::{Stopped, Worker};

const BESIDE_CORNERS: Bits = with_neighbours(CORNERS) & !CORNERS;

/// Corners first, and the squares beside them last.
#[inline(always)]
pub(super) fn by_kind(moves: Bits) -> impl Iterator<Item = Square> {
    ByKind(moves)
}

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

/// Ranks each move by its score, less a toll for the work that it leaves:
/// the cheapest refutation matters more than the best one.
#[inline(always)]
pub(super) fn rank<K: Kernel, E: Evaluator>(
    tree: &ReversiTree<K, E>,
    worker: &mut Worker,
    node: &Node<E::State>,
    list: &mut MoveList<Move>,
    depth: Depth,
    window: Window,
) -> Result<(), Stopped> {
    if depth < FIRST_EVALUATED_RANKING {
        rank_by_replies(tree, node.board, list);
        return Ok(());
    }
    let solving = tree.reaches_end(node, depth);
    let mut ranking = Ranking { tree, node, moves: list.remaining(), tolls: [Score::ZERO; 64], window, solving };
    let highest = if solving { ranking.glance_for_proof(worker, depth) } else { ranking.glance_at_all(worker) };
    let plies = ranking_depth(depth, solving);
    // Where every move will fail, their order makes no difference.
    if plies > 0 && highest >= window.alpha - doubt(plies) {
        ranking.look_ahead(worker, plies)?;
    }
    Ok(())
}

struct Ranking<'a, K, E: Evaluator> {
    tree: &'a ReversiTree<'a, K, E>,
    node: &'a Node<E::State>,
    moves: &'a mut [ListedMove<Move>],
    /// In the order of `moves`.
    tolls: [Score; 64],
    window: Window,
    solving: bool,
}

impl<K: Kernel, E: Evaluator> Ranking<'_, K, E> {
    /// Ranks by the static scores, and returns the highest.
    #[inline(always)]
    fn glance_at_all(&mut self, worker: &mut Worker) -> Score {
        let mut highest = -Score::INFINITY;
        for at in 0..self.moves.len() {
            let Move::Place(square) = self.moves[at].legal_move else { continue };
            let (child, score) = self.tree.glance(worker, self.node, square);
            let replies = self.tree.kernel.moves(child);
            worker.table.prefetch([child.own, child.opponent]);
            self.tolls[at] =
                Score(MIDGAME_REPLY_TOLL.0 * (replies.count_ones() + (replies & CORNERS).count_ones()) as i32);
            self.set_score(at, score);
            highest = highest.max(score);
        }
        highest
    }

    /// `glance_at_all` on the way to the end, where the tolls alone often settle the order.
    #[inline(always)]
    fn glance_for_proof(&mut self, worker: &mut Worker, depth: Depth) -> Score {
        let own = self.tree.evaluate(worker, self.node);
        for at in 0..self.moves.len() {
            let Move::Place(square) = self.moves[at].legal_move else { continue };
            self.tolls[at] = proof_toll(self.tree.kernel, self.node.board, square);
            self.set_score(at, own - UNSEEN_MOVE_LOSS);
        }
        let (mut highest, mut best) = (-Score::INFINITY, -Score::INFINITY);
        if own < self.window.alpha - HOPELESS_BELOW {
            return highest;
        }
        let mut unseen = !0 >> (64 - self.moves.len());
        while let Some(at) = Squares(unseen).map(Square::index).min_by_key(|&at| self.tolls[at]) {
            // A move seldom scores more than the node itself.
            if depth <= LAZY_EMPTIES && highest > self.window.alpha + LAZY_LEAD && own - self.tolls[at] < best {
                break;
            }
            unseen ^= 1 << at;
            let Move::Place(square) = self.moves[at].legal_move else { continue };
            let (_, score) = self.tree.glance(worker, self.node, square);
            self.set_score(at, score);
            (highest, best) = (highest.max(score), best.max(score - self.tolls[at]));
        }
        highest
    }

    /// Searches the moves `plies` deep, from the top down, until the rest are too far behind to come first.
    #[inline(always)]
    fn look_ahead(&mut self, worker: &mut Worker, plies: Depth) -> Result<(), Stopped> {
        let mut unseen = !0 >> (64 - self.moves.len());
        let mut best = -Score::INFINITY;
        while let Some(at) = Squares(unseen).map(Square::index).max_by_key(|&at| self.moves[at].priority)
            && Score(self.moves[at].priority) >= best - doubt(plies)
        {
            unseen ^= 1 << at;
            let alpha = (self.window.alpha - RANKED_BELOW).max(best + self.tolls[at] - RANKED_BEHIND);
            let beta = self.window.beta.max(alpha) + RANKED_ABOVE;
            let near = Window { alpha: alpha.max(-Score::INFINITY), beta: beta.min(Score::INFINITY) };
            let child = self.tree.play(self.node, self.moves[at].legal_move);
            let score = -negamax(self.tree, worker, &child, plies, near.flipped())?;
            self.set_score(at, score);
            best = best.max(score - self.tolls[at]);
        }
        Ok(())
    }

    #[inline(always)]
    fn set_score(&mut self, at: usize, score: Score) {
        self.moves[at].priority = (score - self.tolls[at]).0;
        // A midgame tree is too narrow to keep threads busy if they wait.
        self.moves[at].hopeful = self.solving && score > self.window.alpha;
    }
}

#[inline(always)]
fn proof_toll(kernel: impl Kernel, parent: Board, square: Square) -> Score {
    let child = parent.played(square, kernel.flips(parent, square));
    let made = Child { placed: square.bit(), mover: child.opponent, other: child.own, replies: kernel.moves(child) };
    Score(PROOF_TOLL_UNIT.0 * made.cost_given(kernel.moves(child.passed()), parent, 0, &PROOF_TOLLS) as i32)
}

#[inline(always)]
fn rank_by_replies<K: Kernel, E: Evaluator>(tree: &ReversiTree<K, E>, board: Board, list: &mut MoveList<Move>) {
    for ranked in list.remaining() {
        let Move::Place(square) = ranked.legal_move else { continue };
        let replies = tree.kernel.moves(board.played(square, tree.kernel.flips(board, square)));
        let reply_count = replies.count_ones() + 2 * (replies & CORNERS).count_ones();
        ranked.priority = -((SHALLOW_REPLY_TOLL * reply_count + u32::from(SQUARE_TOLLS[square.index()])) as i32);
    }
}
