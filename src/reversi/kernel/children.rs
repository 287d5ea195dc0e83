//! Makes up to 8 moves at once, and computes a fastest-first ordering cost for each.

use bytemuck::{Pod, Zeroable};

use super::lanes::Lanes;
use crate::reversi::board::Board;
use crate::reversi::square::{Bits, CORNERS, EDGES, isolated_squares, with_neighbours};

/// Moves per batch: a 512-bit vector holds 8 bitboards.
pub(crate) const BATCH: usize = 8;

pub(crate) const TERMS: usize = size_of::<OrderingWeights>();
pub(crate) const HIGHEST_WEIGHT: u8 = 31;

/// Move ordering: the weights of a move's cost. A term whose weight is 0 is not computed.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct OrderingWeights {
    /// For each legal reply of the opponent.
    pub(crate) mobility: u8,
    /// Extra for each reply on a corner.
    pub(crate) corner_mobility: u8,
    /// Extra for each reply on an isolated square, one with no empty neighbour.
    pub(crate) isolated_mobility: u8,
    /// For each corner or C-square that is not a stable disc of the mover's, anchored on the corner.
    pub(crate) unstable_corner: u8,
    /// For a move in a quadrant with an even number of empties.
    pub(crate) parity: u8,
    /// For a move beside an empty corner.
    pub(crate) hazard: u8,
    /// For each of the mover's discs beside an empty square.
    pub(crate) frontier: u8,
    /// The opponent's potential mobility: for each empty square beside one of the mover's discs.
    pub(crate) potential_mobility: u8,
    /// The mover's lack of potential mobility: for each empty square beside no opponent disc.
    pub(crate) lost_potential_mobility: u8,
    /// For each isolated square that the mover can't play on.
    pub(crate) isolated_unplayable: u8,
    /// For each empty square, except those where only the mover can play.
    pub(crate) not_exclusive: u8,
}

impl OrderingWeights {
    pub(crate) const NONE: Self = Self {
        mobility: 0,
        corner_mobility: 0,
        isolated_mobility: 0,
        unstable_corner: 0,
        parity: 0,
        hazard: 0,
        frontier: 0,
        potential_mobility: 0,
        lost_potential_mobility: 0,
        isolated_unplayable: 0,
        not_exclusive: 0,
    };
}

/// The boards after a batch of moves, in square order. The sort keys are in any order.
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

    /// The move's ordering cost. `odd` is the parent's quadrants with an odd number of empties.
    #[inline(always)]
    pub(super) fn cost(self, parent: Board, odd: Bits, weights: &OrderingWeights) -> L {
        self.cost_given(self.mover.run_ends(self.other), parent, odd, weights)
    }

    /// `cost`, given the squares that the mover could play next.
    #[inline(always)]
    pub(crate) fn cost_given(self, next_moves: L, parent: Board, odd: Bits, weights: &OrderingWeights) -> L {
        let Self { placed, mover, other, replies } = self;
        let before = parent.empty_squares();
        let empty = placed.splat(before) ^ placed;
        // The parent's isolated squares are nearly the same, and need no vector work.
        let isolated = if weights.isolated_unplayable == 0 {
            placed.splat(isolated_squares(before))
        } else {
            empty.andnot(empty.neighbours())
        };
        let corners = mover & placed.splat(CORNERS);
        let anchored = (corners | corners.neighbours()) & mover;
        // The terms that depend on move generation come last, to hide its latency.
        placed
            .splat(0)
            .plus(weights.parity, placed & placed.splat(!odd))
            .plus(weights.hazard, placed & placed.splat((before & CORNERS).neighbours()))
            .plus(weights.frontier, empty.neighbours() & mover)
            .plus(weights.potential_mobility, mover.neighbours() & empty)
            .plus(weights.lost_potential_mobility, empty.andnot(other.neighbours()))
            .plus(weights.unstable_corner, placed.splat(with_neighbours(CORNERS) & EDGES).andnot(anchored))
            .plus(weights.isolated_unplayable, isolated.andnot(next_moves))
            .plus(weights.not_exclusive, empty.andnot(next_moves) | replies)
            .plus(weights.isolated_mobility, replies & isolated)
            .plus(weights.corner_mobility, replies & placed.splat(CORNERS))
            .plus(weights.mobility, replies)
    }
}
