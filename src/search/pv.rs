//! The principal variation: the line of play behind a score.

use super::entry::TableEntry;
use super::moves::{Best, MoveList};
use super::negamax::Frame;
use super::tree::{Depth, Tree, Window};
use super::worker::{Stopped, Worker};
use crate::game::Score;

/// Caps a line read from the table. Forced moves cost no depth, so a repeating line might otherwise never end.
const MAX_LINE_PLIES: usize = 128;

/// The moves of `node`. For callers outside negamax, which are not yet inside `Tree::run`.
pub(super) fn moves_of<T: Tree>(tree: &T, node: &T::Node) -> MoveList<T::Move> {
    let mut list = MoveList::new();
    tree.run(
        #[inline(always)]
        || tree.moves(node, &mut list),
    );
    list
}

/// Searches `list`, some or all of the moves of `frame`. For callers that are not yet inside `Tree::run`.
pub(super) fn search_among<T: Tree>(
    frame: &Frame<T>,
    worker: &mut Worker,
    list: &mut MoveList<T::Move>,
    table_move: Option<u8>,
    window: Window,
) -> Result<Best, Stopped> {
    frame.tree.run(
        #[inline(always)]
        || frame.search_list(worker, list, table_move, window),
    )
}

/// Extends `line`, which has led to `node`, by following the table's best moves.
pub(super) fn extend_from_table<T: Tree>(
    tree: &T,
    worker: &Worker,
    mut node: T::Node,
    mut depth: Depth,
    line: &mut Vec<T::Move>,
) {
    while depth > 0 && line.len() < MAX_LINE_PLIES {
        let mut list = moves_of(tree, &node);
        let table_move =
            if list.len() == 1 { Some(0) } else { worker.table.probe(tree.key(&node)).and_then(TableEntry::best_move) };
        let Some(next) = table_move.and_then(|index| list.take_listed(index)) else { return };
        line.push(next.legal_move);
        depth = tree.depth_after(next.legal_move, list.len(), depth);
        node = tree.play(&node, next.legal_move);
    }
}

/// Extends `line` to the end of the game from `node`, whose exact score is `score`. A null-window search proves that
/// each move keeps the score, because the table's entries may have been overwritten.
pub(super) fn extend_with_proof<T: Tree>(
    tree: &T,
    worker: &mut Worker,
    mut node: T::Node,
    mut depth: Depth,
    mut score: Score,
    line: &mut Vec<T::Move>,
) -> Result<(), Stopped> {
    loop {
        let mut list = moves_of(tree, &node);
        let mut frame = Frame::new(tree, &node, depth);
        frame.move_count = list.len();
        let index = match list.len() {
            0 => return Ok(()),
            1 => 0,
            // The score came from a deeper search's table entry, and no depth is left to prove a move.
            _ if depth <= 0 => return Ok(()),
            _ => {
                let table_move = worker.table.probe(tree.key(&node)).and_then(TableEntry::best_move);
                let reaches_score = Window { alpha: score - frame.granularity, beta: score };
                search_among(&frame, worker, &mut list, table_move, reaches_score)?.index
            }
        };
        let next = list.listed(index);
        line.push(next);
        depth = tree.depth_after(next, list.len(), depth);
        node = tree.play(&node, next);
        score = -score;
    }
}
