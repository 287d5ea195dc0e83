//! Pattern indices, computed for many patterns at once and updated incrementally.
//!
//! A pattern's index is its squares read as a number in balanced ternary. Own discs are 1 and opponent discs -1, so
//! changing sides negates the index.

use bytemuck::Zeroable;

use crate::reversi::board::{Board, Symmetry};
use crate::reversi::square::{Bits, Square, Squares};

/// One pattern index in each lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Zeroable)]
#[repr(align(32))]
pub(crate) struct Indices<const LANES: usize>(pub(super) [i16; LANES]);

pub(super) const DISC_LANES: usize = 64;
pub(crate) type PatternIndices = Indices<DISC_LANES>;

impl<const LANES: usize> Indices<LANES> {
    #[inline(always)]
    pub(super) fn negated(mut self) -> Self {
        for lane in &mut self.0 {
            *lane = lane.wrapping_neg();
        }
        self
    }

    #[inline(always)]
    pub(super) fn add(&mut self, other: &Self) {
        for lane in 0..LANES {
            self.0[lane] = self.0[lane].wrapping_add(other.0[lane]);
        }
    }
}

/// The update loop takes this many flips at a time. Most moves flip no more, so its branch is seldom mispredicted.
const USUAL_FLIPS: usize = 4;

/// Tables of what each square contributes to every pattern index.
#[derive(Zeroable)]
#[repr(align(64))]
pub(crate) struct FeatureExtractor<const LANES: usize = DISC_LANES> {
    /// Indexed by board row, then by any subset of that row's squares.
    rows: [[Indices<LANES>; 256]; 8],
    /// Indexed by square; entry 64 is zero. This table stays in the L1 cache, which `rows` does not.
    squares: [Indices<LANES>; 65],
}

impl<const LANES: usize> FeatureExtractor<LANES> {
    /// Each lane reads one pattern under one symmetry. The lowest square of the untransformed pattern is the lowest
    /// digit.
    pub(super) fn new(base: i16, lanes: impl Iterator<Item = (Bits, Symmetry)>) -> Box<Self> {
        let mut extractor: Box<Self> = bytemuck::zeroed_box();
        for (lane, (shape, symmetry)) in lanes.enumerate() {
            for (digit, square) in (0..).zip(Squares(shape).map(|square| symmetry.map(square))) {
                extractor.squares[square.index()].0[lane] = base.pow(digit);
            }
        }
        for (row, alone) in extractor.rows.iter_mut().zip(extractor.squares.chunks(8)) {
            for squares in 1..256usize {
                row[squares] = row[squares & (squares - 1)];
                row[squares].add(&alone[squares.trailing_zeros() as usize]);
            }
        }
        extractor
    }

    /// The indices with digit 1 on each of `squares` and 0 elsewhere.
    #[inline(always)]
    pub(super) fn sum(&self, squares: Bits) -> Indices<LANES> {
        let mut sum = Indices([0; LANES]);
        for row in 0..8 {
            sum.add(&self.rows[row][(squares >> (8 * row)) as u8 as usize]);
        }
        sum
    }
}

impl FeatureExtractor {
    #[inline(always)]
    pub(crate) fn extract(&self, board: Board) -> PatternIndices {
        let mut indices = self.sum(board.opponent).negated();
        indices.add(&self.sum(board.own));
        indices
    }

    /// The indices after a move, with the opponent to move. A flipped disc goes from -1 to 1, so it counts twice.
    #[inline(always)]
    pub(super) fn played(&self, before: &PatternIndices, square: Square, mut flips: Bits) -> PatternIndices {
        let mut reversed = Indices([0; DISC_LANES]);
        while flips != 0 {
            for _ in 0..USUAL_FLIPS {
                reversed.add(&self.squares[flips.trailing_zeros() as usize]);
                flips &= flips.wrapping_sub(1);
            }
        }
        let mut indices = self.squares[square.index()];
        indices.add(before);
        indices.add(&reversed);
        indices.add(&reversed);
        indices.negated()
    }
}

/// For each configuration of a pattern, counted from the lowest index, the configuration that `mirror` maps it to.
pub(super) fn mirror_images(base: u32, shape: Bits, mirror: Symmetry) -> Vec<u32> {
    let mut images = vec![0];
    for square in Squares(shape) {
        let place_value = base.pow((shape & (mirror.map(square).bit() - 1)).count_ones());
        images = (0..base).flat_map(|digit| images.iter().map(move |image| image + digit * place_value)).collect();
    }
    images
}
