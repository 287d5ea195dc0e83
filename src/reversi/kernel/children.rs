//! Making up to eight moves at once, and guessing what each will cost to prove.

use bytemuck::Zeroable;

use super::lanes::Lanes;
use crate::reversi::board::Board;
use crate::reversi::square::{Bits, CORNERS, EDGES, lone_squares, with_neighbours};

/// As many as a 512-bit vector has boards.
pub(crate) const BATCH: usize = 8;

/// The weights of a move's cost, each below 32. A term whose weight is 0 is not computed.
#[derive(Clone, Copy)]
pub(crate) struct Tolls {
    /// For each move left to the other side.
    pub(crate) reply: u8,
    /// On top of that, for each that takes a corner.
    pub(crate) corner_reply: u8,
    /// On top of that, for each on a lone square: one that has no empty neighbour.
    pub(crate) lone_reply: u8,
    /// For each corner, and each edge square beside one, that the mover does not hold for good.
    pub(crate) loose_corner: u8,
    /// For a move in a quadrant with an even number of empties.
    pub(crate) even_quadrant: u8,
    /// For a move beside an empty corner.
    pub(crate) hazard: u8,
    /// For each of the mover's discs beside an empty square.
    pub(crate) frontier: u8,
    /// For each empty square beside one of the mover's discs.
    pub(crate) opened: u8,
    /// For each empty square beside none of the other side's discs.
    pub(crate) closed: u8,
    /// For each lone square that the mover can't play on.
    pub(crate) lone_out_of_reach: u8,
    /// For each empty square that is not the mover's alone to play on.
    pub(crate) not_in_reserve: u8,
}

impl Tolls {
    pub(crate) const NONE: Self = Self {
        reply: 0,
        corner_reply: 0,
        lone_reply: 0,
        loose_corner: 0,
        even_quadrant: 0,
        hazard: 0,
        frontier: 0,
        opened: 0,
        closed: 0,
        lone_out_of_reach: 0,
        not_in_reserve: 0,
    };
}

/// The boards after a batch of moves, in the order of their squares. The keys are in any order.
#[derive(Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Children {
    pub(super) own: [Bits; BATCH],
    pub(super) opponent: [Bits; BATCH],
    pub(super) replies: [Bits; BATCH],
    /// The cost times `BATCH`, plus the lane; `u16::MAX` in an unused lane.
    pub(crate) keys: [u16; BATCH],
}

impl Children {
    /// A child's board and legal squares.
    #[inline(always)]
    pub(crate) fn get(&self, key: u16) -> (Board, Bits) {
        let lane = usize::from(key) % BATCH;
        (Board { own: self.own[lane], opponent: self.opponent[lane] }, self.replies[lane])
    }
}

/// The board after a move, in each lane.
#[derive(Clone, Copy)]
pub(crate) struct Child<L> {
    pub(crate) placed: L,
    /// The discs of the side that made the move.
    pub(crate) mover: L,
    pub(crate) other: L,
    /// The other side's legal squares.
    pub(crate) replies: L,
}

impl<L: Lanes> Child<L> {
    #[inline(always)]
    pub(super) fn new(parent: Board, placed: L, flips: L) -> Self {
        let (mover, other) = (placed.each(parent.own) ^ placed ^ flips, placed.each(parent.opponent) ^ flips);
        Self { placed, mover, other, replies: other.run_ends(mover) & (placed.each(parent.empty_squares()) ^ placed) }
    }

    /// `odd` is the parent's quadrants with an odd number of empties.
    #[inline(always)]
    pub(super) fn cost(self, parent: Board, odd: Bits, tolls: &Tolls) -> L {
        self.cost_given(self.mover.run_ends(self.other), parent, odd, tolls)
    }

    /// `cost`, where the squares that the mover could play next are known.
    #[inline(always)]
    pub(crate) fn cost_given(self, next_moves: L, parent: Board, odd: Bits, tolls: &Tolls) -> L {
        let Self { placed, mover, other, replies } = self;
        let before = parent.empty_squares();
        let empty = placed.each(before) ^ placed;
        // The parent's lone squares are nearly the same, and cost no vector work.
        let lone = if tolls.lone_out_of_reach == 0 {
            placed.each(lone_squares(before))
        } else {
            empty.without(empty.neighbours())
        };
        let corners = mover & placed.each(CORNERS);
        let anchored = (corners | corners.neighbours()) & mover;
        // The terms that wait for the replies come last.
        placed
            .each(0)
            .plus(tolls.even_quadrant, placed & placed.each(!odd))
            .plus(tolls.hazard, placed & placed.each((before & CORNERS).neighbours()))
            .plus(tolls.frontier, empty.neighbours() & mover)
            .plus(tolls.opened, mover.neighbours() & empty)
            .plus(tolls.closed, empty.without(other.neighbours()))
            .plus(tolls.loose_corner, placed.each(with_neighbours(CORNERS) & EDGES).without(anchored))
            .plus(tolls.lone_out_of_reach, lone.without(next_moves))
            .plus(tolls.not_in_reserve, empty.without(next_moves) | replies)
            .plus(tolls.lone_reply, replies & lone)
            .plus(tolls.corner_reply, replies & placed.each(CORNERS))
            .plus(tolls.reply, replies)
    }
}
