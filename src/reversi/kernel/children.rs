//! Making up to eight moves at once, and guessing what each will cost to prove.

use bytemuck::{Pod, Zeroable};

use super::lanes::Lanes;
use crate::reversi::board::Board;
use crate::reversi::square::{Bits, CORNERS, EDGES, lone_squares, with_neighbours};

/// As many as a 512-bit vector has boards.
pub(crate) const BATCH: usize = 8;

pub(crate) const TERMS: usize = size_of::<OrderingWeights>();
pub(crate) const HIGHEST_WEIGHT: u8 = 31;

/// Move ordering: the weights of a move's cost. A term whose weight is 0 is not computed.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct OrderingWeights {
    /// For each move left to the other side.
    pub(crate) mobility: u8,
    /// On top of that, for each that takes a corner.
    pub(crate) corner_mobility: u8,
    /// On top of that, for each on a lone square: one that has no empty neighbour.
    pub(crate) lone_mobility: u8,
    /// For each corner, and each edge square beside one, that the mover does not hold for good.
    pub(crate) unstable_corner: u8,
    /// For a move in a quadrant with an even number of empties.
    pub(crate) parity: u8,
    /// For a move beside an empty corner.
    pub(crate) hazard: u8,
    /// For each of the mover's discs beside an empty square.
    pub(crate) frontier: u8,
    /// The other side's: for each empty square beside one of the mover's discs.
    pub(crate) potential_mobility: u8,
    /// The mover's: for each empty square beside none of the other side's discs.
    pub(crate) lost_potential_mobility: u8,
    /// For each lone square that the mover can't play on.
    pub(crate) lone_out_of_reach: u8,
    /// For each empty square that is not the mover's alone to play on.
    pub(crate) not_in_reserve: u8,
}

impl OrderingWeights {
    pub(crate) const NONE: Self = Self {
        mobility: 0,
        corner_mobility: 0,
        lone_mobility: 0,
        unstable_corner: 0,
        parity: 0,
        hazard: 0,
        frontier: 0,
        potential_mobility: 0,
        lost_potential_mobility: 0,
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

    /// The square that a child's move filled.
    #[inline(always)]
    pub(crate) fn placed(&self, key: u16, parent: Board) -> Bits {
        parent.empty_squares() ^ self.get(key).0.empty_squares()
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
        let (mover, other) = (placed.splat(parent.own) ^ placed ^ flips, placed.splat(parent.opponent) ^ flips);
        Self { placed, mover, other, replies: other.run_ends(mover) & (placed.splat(parent.empty_squares()) ^ placed) }
    }

    /// `odd` is the parent's quadrants with an odd number of empties.
    #[inline(always)]
    pub(super) fn cost(self, parent: Board, odd: Bits, weights: &OrderingWeights) -> L {
        self.cost_given(self.mover.run_ends(self.other), parent, odd, weights)
    }

    /// `cost`, where the squares that the mover could play next are known.
    #[inline(always)]
    pub(crate) fn cost_given(self, next_moves: L, parent: Board, odd: Bits, weights: &OrderingWeights) -> L {
        let Self { placed, mover, other, replies } = self;
        let before = parent.empty_squares();
        let empty = placed.splat(before) ^ placed;
        // The parent's lone squares are nearly the same, and cost no vector work.
        let lone = if weights.lone_out_of_reach == 0 {
            placed.splat(lone_squares(before))
        } else {
            empty.andnot(empty.neighbours())
        };
        let corners = mover & placed.splat(CORNERS);
        let anchored = (corners | corners.neighbours()) & mover;
        // The terms that wait for the replies come last.
        placed
            .splat(0)
            .plus(weights.parity, placed & placed.splat(!odd))
            .plus(weights.hazard, placed & placed.splat((before & CORNERS).neighbours()))
            .plus(weights.frontier, empty.neighbours() & mover)
            .plus(weights.potential_mobility, mover.neighbours() & empty)
            .plus(weights.lost_potential_mobility, empty.andnot(other.neighbours()))
            .plus(weights.unstable_corner, placed.splat(with_neighbours(CORNERS) & EDGES).andnot(anchored))
            .plus(weights.lone_out_of_reach, lone.andnot(next_moves))
            .plus(weights.not_in_reserve, empty.andnot(next_moves) | replies)
            .plus(weights.lone_mobility, replies & lone)
            .plus(weights.corner_mobility, replies & placed.splat(CORNERS))
            .plus(weights.mobility, replies)
    }
}
