//! Reading shapes off the board, many at once.
//!
//! A shape is a few squares, read as a number in balanced ternary: own discs
//! are 1 and opposing ones -1, so the other side's view is the negation.

use bytemuck::Zeroable;

use crate::reversi::board::{Board, Symmetry};
use crate::reversi::square::{Bits, Square, Squares};

/// The number that each lane's shape shows.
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

/// Most moves reverse no more discs than this, so a loop that takes so many at once is seldom mispredicted.
const USUAL_FLIPS: usize = 4;

/// What squares add to the indices.
#[derive(Zeroable)]
#[repr(align(64))]
pub(crate) struct FeatureExtractor<const LANES: usize = DISC_LANES> {
    /// For any squares of each row of the board.
    rows: [[Indices<LANES>; 256]; 8],
    /// For each square, and last for none. These stay in the CPU's nearest cache, and the rows do not.
    squares: [Indices<LANES>; 65],
}

impl<const LANES: usize> FeatureExtractor<LANES> {
    /// Each lane reads a shape where a symmetry puts it. The shape's own lowest square is the lowest digit.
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

    /// The indices if each of `squares` is a 1, and every other a 0.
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

    /// The other side's indices after a move. A reversed disc goes from -1 to 1, so it counts twice.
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

/// For each way to fill a shape, counted from the lowest index, the way that `mirror` makes of it.
pub(super) fn mirror_images(base: u32, shape: Bits, mirror: Symmetry) -> Vec<u32> {
    let mut images = vec![0];
    for square in Squares(shape) {
        let place_value = base.pow((shape & (mirror.map(square).bit() - 1)).count_ones());
        images = (0..base).flat_map(|digit| images.iter().map(move |image| image + digit * place_value)).collect();
    }
    images
}
