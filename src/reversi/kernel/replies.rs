//! Making up to eight moves at once, and guessing what each will cost to prove.

use super::Kernel;
use crate::reversi::board::Board;
use crate::reversi::square::{Bits, COLUMN_A, COLUMN_H, CORNERS, EDGES, Squares, with_neighbours};

/// As many as a 512-bit vector has boards.
pub(crate) const BATCH: usize = 8;

/// The weights of a move's cost. The sum must stay below 2^13.
#[derive(Clone, Copy)]
pub(crate) struct Tolls {
    /// For each move left to the other side.
    pub(crate) reply: u32,
    /// On top of that, for each that takes a corner.
    pub(crate) corner_reply: u32,
    /// On top of that, for each that has no empty neighbour.
    pub(crate) lone_reply: u32,
    /// For each of the mover's discs beside an empty square.
    pub(crate) frontier: u32,
    /// For each of the other side's discs on an edge.
    pub(crate) their_edge: u32,
    /// For a move in a quadrant with an even number of empties.
    pub(crate) even_quadrant: u32,
    /// For the square itself.
    pub(crate) squares: [u8; 64],
}

/// The boards after a batch of moves, in the order of their squares.
#[repr(C, align(64))]
pub(crate) struct Children {
    pub(super) own: [Bits; BATCH],
    pub(super) opponent: [Bits; BATCH],
    pub(super) replies: [Bits; BATCH],
    /// The cost times `BATCH`, plus the lane; `u16::MAX` in an unused lane.
    pub(super) keys: [u16; BATCH],
}

impl Children {
    /// The key of the cheapest child.
    #[inline(always)]
    pub(crate) fn cheapest(&self) -> u16 {
        self.keys.iter().fold(u16::MAX, |least, &key| least.min(key))
    }

    /// The next key up, without sorting: the keys already used wrap round to the top.
    #[inline(always)]
    pub(crate) fn after(&self, used: u16) -> u16 {
        let floor = used.wrapping_add(1);
        self.keys.iter().fold(u16::MAX, |least, key| least.min(key.wrapping_sub(floor))).wrapping_add(floor)
    }

    /// A child's board and legal squares.
    #[inline(always)]
    pub(crate) fn get(&self, key: u16) -> (Board, Bits) {
        let lane = usize::from(key) % BATCH;
        (Board { own: self.own[lane], opponent: self.opponent[lane] }, self.replies[lane])
    }
}

/// The empty squares with no empty neighbour.
#[inline(always)]
pub(super) fn lone_squares(empty: Bits) -> Bits {
    let beside = (empty << 1 & !COLUMN_A) | (empty >> 1 & !COLUMN_H);
    empty & !(beside | (empty | beside) << 8 | (empty | beside) >> 8)
}

/// `Kernel::children`, a move at a time.
#[inline(always)]
pub(super) fn one_by_one<K: Kernel>(kernel: K, board: Board, moves: Bits, odd: Bits, tolls: &Tolls) -> Children {
    let mut children = Children { own: [0; BATCH], opponent: [0; BATCH], replies: [0; BATCH], keys: [u16::MAX; BATCH] };
    let lone = lone_squares(board.empty_squares());
    for (lane, square) in (0..BATCH).zip(Squares(moves)) {
        let child = board.played(square, kernel.flips(board, square));
        let (replies, empty) = (kernel.moves(child), child.empty_squares());
        let cost = tolls.reply * replies.count_ones()
            + tolls.corner_reply * (replies & CORNERS).count_ones()
            + tolls.lone_reply * (replies & lone).count_ones()
            + tolls.frontier * (with_neighbours(empty) & child.opponent).count_ones()
            + tolls.their_edge * (child.own & EDGES).count_ones()
            + tolls.even_quadrant * u32::from(odd & square.bit() == 0)
            + u32::from(tolls.squares[square.index()]);
        children.own[lane] = child.own;
        children.opponent[lane] = child.opponent;
        children.replies[lane] = replies;
        children.keys[lane] = (cost as usize * BATCH + lane) as u16;
    }
    children
}
