//! Ranking moves above the specialised solver.

use super::{Node, ReversiTree};
use crate::game::Score;
use crate::reversi::board::Board;
use crate::reversi::eval::Evaluator;
use crate::reversi::kernel::Kernel;
use crate::reversi::square::{Bits, CORNERS, Move, Square, Squares, with_neighbours};
use crate::reversi::tuning::*;
use crate::search::moves::MoveList;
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

/// Ranks each move by a look at its score, less a toll for each reply that it leaves:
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
    let look_ahead = ranking_depth(depth, solving);
    let toll = if solving { SOLVING_REPLY_TOLL } else { MIDGAME_REPLY_TOLL };
    let near = Window {
        alpha: (window.alpha - RANKED_BELOW).max(-Score::INFINITY),
        beta: (window.beta + RANKED_ABOVE).min(Score::INFINITY),
    };
    for ranked in list.remaining() {
        let child = tree.play(node, ranked.legal_move);
        let replies = tree.legal_squares(child.board);
        let score = -if look_ahead == 0 {
            worker.nodes += 1;
            tree.estimate(&child, replies)
        } else {
            negamax(tree, worker, &child, look_ahead, near.flipped())?
        };
        let surplus = if solving { (score - window.beta - CLEAR_LEAD).max(Score::ZERO) } else { Score::ZERO };
        ranked.rank =
            score.0 - surplus.0 / 2 - toll.0 * (replies.count_ones() + (replies & CORNERS).count_ones()) as i32;
    }
    Ok(())
}

#[inline(always)]
fn rank_by_replies<K: Kernel, E: Evaluator>(tree: &ReversiTree<K, E>, board: Board, list: &mut MoveList<Move>) {
    for ranked in list.remaining() {
        let Move::Place(square) = ranked.legal_move else { continue };
        let replies = tree.kernel.moves(board.played(square, tree.kernel.flips(board, square)));
        let reply_count = replies.count_ones() + 2 * (replies & CORNERS).count_ones();
        ranked.rank = -((TOLLS.reply * reply_count + 2 * u32::from(TOLLS.squares[square.index()])) as i32);
    }
}
