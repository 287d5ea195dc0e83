//! The last three squares, unrolled. The last two are solved exactly, since a
//! cut-off there saves less than its mispredicted branch costs.

use std::hint::select_unpredictable;

use super::interface::{Ending, Kernel, NO_MOVE};
use super::last_move::count_last_flips;
use crate::reversi::board::Board;
use crate::reversi::rules::Rules;
use crate::reversi::square::{Bits, Square};

#[inline(always)]
pub(super) fn solve<K: Kernel>(kernel: K, board: Board, alpha: i32, [a, b, c]: [Square; 3], rules: Rules) -> Ending {
    // All three flips first: then one branch, and not three, waits to learn which moves are legal.
    let turns =
        [(a, kernel.flips(board, a), b, c), (b, kernel.flips(board, b), a, c), (c, kernel.flips(board, c), a, b)];
    let mut legal = u32::from(turns[0].1 != 0) | u32::from(turns[1].1 != 0) << 1 | u32::from(turns[2].1 != 0) << 2;
    let mut best = Ending { margin: NO_MOVE, nodes: 0 };
    while (legal != 0) & (best.margin <= alpha) {
        let (square, flips, first, second) = turns[legal.trailing_zeros() as usize];
        legal &= legal - 1;
        let reply = last_two(kernel, board.played(square, flips), first, second, rules);
        best = Ending { margin: best.margin.max(-reply.margin), nodes: best.nodes + 1 + reply.nodes };
    }
    best
}

#[inline(always)]
fn last_two<K: Kernel>(kernel: K, board: Board, first: Square, second: Square, rules: Rules) -> Ending {
    if let Some(ending) = either_of_two(kernel, board, first, second, rules) {
        return ending;
    }
    match either_of_two(kernel, board.passed(), first, second, rules) {
        Some(reply) => Ending { margin: -reply.margin, nodes: 1 + reply.nodes },
        None => Ending { margin: rules.final_margin(board), nodes: 1 },
    }
}

#[inline(always)]
fn either_of_two<K: Kernel>(kernel: K, board: Board, first: Square, second: Square, rules: Rules) -> Option<Ending> {
    let flips = [kernel.flips(board, first), kernel.flips(board, second)];
    if flips[0] | flips[1] == 0 {
        return None;
    }
    let margins = [
        select_unpredictable(flips[0] != 0, -last_one(board.opponent ^ flips[0], second, rules), NO_MOVE),
        select_unpredictable(flips[1] != 0, -last_one(board.opponent ^ flips[1], first, rules), NO_MOVE),
    ];
    Some(Ending { margin: margins[0].max(margins[1]), nodes: u32::from(flips[0] != 0) + u32::from(flips[1] != 0) })
}

/// The margin of the side to move, whose discs are `own`. The last move is never made.
#[inline(always)]
fn last_one(own: Bits, square: Square, rules: Rules) -> i32 {
    let lead = 2 * own.count_ones() as i32 - 63;
    let (gained, lost) = count_last_flips(own, square);
    let blocked = if rules.counts_blocked_games() { lead + (lead >> 31 | 1) } else { 0 };
    let after_pass = select_unpredictable(lost != 0, lead - 2 * lost - 1, blocked);
    select_unpredictable(gained != 0, lead + 2 * gained + 1, after_pass)
}
