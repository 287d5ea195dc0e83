//! The perfect-information solver: negamax over one sampled deal between two sides.

use super::aim::Aim;
use super::policy;
use super::position::Position;
use super::turn::Turn;
use crate::game::Score;
use crate::search::moves::MoveList;
use crate::search::negamax::negamax;
use crate::search::tree::{Depth, Key, Tree, Window};
use crate::search::worker::{Stopped, Worker};

/// Move-ordering penalty for each tile that the next player could reply with.
const REPLY_PENALTY: i32 = 8;

/// Transposition-table entries are valid for one aim and one rule set; clear the table when either changes. Scores are
/// in the units of `Aim::worth`.
pub(super) struct Solver {
    pub(super) aim: Aim,
}

impl Solver {
    /// The worth of `position` for the side to play, if every seat saw every tile.
    pub(super) fn solve(&self, worker: &mut Worker, position: &Position) -> Result<i32, Stopped> {
        // The depth is the number of tiles held, so depth-preferred replacement keeps the largest subtrees.
        negamax(self, worker, position, position.held().len() as Depth, Window::FULL).map(|score| score.0)
    }
}

impl Tree for Solver {
    type Node = Position;
    type Move = Turn;

    /// The whole position: which tiles are held, two bits for the seat of each, and the board.
    #[inline(always)]
    fn key(&self, node: &Position) -> Key {
        let (hands, board) = (node.hands(), &node.board);
        let rest = u32::from_le_bytes([board.ends.key(), board.mover() as u8, board.marked[0], board.marked[1]]);
        let join = |high: u32, low: u32| u64::from(high) << 32 | u64::from(low);
        [join(node.held().0, (hands[1] | hands[3]).0), join((hands[2] | hands[3]).0, rest)]
    }

    #[inline(always)]
    fn moves(&self, node: &Position, list: &mut MoveList<Turn>) {
        node.turns().into_iter().for_each(|turn| list.push(turn));
    }

    #[inline(always)]
    fn play(&self, node: &Position, turn: Turn) -> Position {
        node.after(turn)
    }

    fn final_score(&self, node: &Position) -> Score {
        let worth = |settlement| self.aim.worth(node.board.rules, &settlement, node.board.mover() % 2);
        Score(node.settlement().map_or(0, worth))
    }

    /// The search always reaches the end of the hand, so there is no heuristic evaluation.
    fn evaluate(&self, _worker: &Worker, node: &Position) -> Score {
        self.final_score(node)
    }

    #[inline(always)]
    fn shortcut(
        &self,
        _worker: &mut Worker,
        node: &Position,
        _depth: Depth,
        _window: Window,
    ) -> Result<Option<Score>, Stopped> {
        Ok(node.is_over().then(|| self.final_score(node)))
    }

    /// Turns that leave the next player few replies go first: they are often best, and their trees are small.
    #[inline(always)]
    fn order_moves(
        &self,
        _worker: &mut Worker,
        node: &Position,
        list: &mut MoveList<Turn>,
        _depth: Depth,
        _window: Window,
    ) -> Result<(), Stopped> {
        let board = &node.board;
        let next = node.hands()[board.rules.after(board.mover())];
        for listed in list.remaining() {
            let replies = next & board.preview(listed.legal_move).0.fitting();
            listed.priority = policy::heuristic_score(board, node.own_hand(), listed.legal_move)
                - REPLY_PENALTY * replies.len() as i32;
        }
        Ok(())
    }

    #[inline(always)]
    fn depth_after(&self, turn: Turn, _choices: usize, depth: Depth) -> Depth {
        depth - turn.tiles().len() as Depth
    }

    /// Never split: the threads work on separate deals instead.
    fn worth_splitting(&self, _node: &Position, _depth: Depth) -> bool {
        false
    }
}
