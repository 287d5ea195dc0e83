//! The learned evaluation's inputs: which row of weights each part of the board selects.
//!
//! A shape is a few squares, read as a number in balanced ternary: own discs
//! are 1 and opposing ones -1, so the other side's view is the negation. Each
//! shape is read in four rotations.

use std::sync::LazyLock;

use crate::reversi::board::{Board, Symmetry};
use crate::reversi::square::{Bits, QUADRANTS, Square, Squares};

/// Drawn one byte to a row, row 1 lowest. Each is its own mirror image in some axis.
pub(super) const SHAPES: [Bits; 10] = [
    0x0000_0000_0000_00ff, // the edge
    0x0000_0000_0000_ff00, // row 2
    0x0000_0000_00ff_0000, // row 3
    0x0000_0000_ff00_0000, // row 4
    0x0000_0000_0007_0707, // the corner, three by three
    0x0040_2010_0804_0303, // the corner, two by two, and its diagonal
    0x0080_4020_1008_0402, // the diagonal of seven
    0x0000_8040_2090_4824, // the diagonals of six and three
    0x0000_0080_c060_3018, // the diagonals of five and four
    0x0000_0000_0000_3c3c, // the middle of the edge, two deep
];
const LANES: usize = 4 * SHAPES.len();

/// Rows selected in each rotation: one for each shape, and one for the quadrant's empties and moves.
pub(crate) const INPUTS: usize = SHAPES.len() + 1;
const MOST_QUADRANT_MOVES: u32 = 7;
const QUADRANT_ROWS: usize = 17 * 8 * 8;
const MOST_MOVES: u32 = 15;
const STAGE_ROWS: usize = 65 * 16;

/// Where each shape's rows begin, then the quadrant rows.
pub(crate) const FIRST_ROW: [usize; INPUTS] = {
    let mut first = [0; INPUTS];
    let mut shape = 0;
    while shape < SHAPES.len() {
        first[shape + 1] = first[shape] + 3usize.pow(SHAPES[shape].count_ones());
        shape += 1;
    }
    first
};
pub(crate) const FIRST_STAGE_ROW: usize = FIRST_ROW[SHAPES.len()] + QUADRANT_ROWS;
pub(crate) const ROWS: usize = FIRST_STAGE_ROW + STAGE_ROWS;

/// The index of each shape in each rotation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(16))]
pub(crate) struct PatternIndices([i16; LANES]);

impl PatternIndices {
    #[inline(always)]
    pub(super) fn negated(mut self) -> Self {
        for lane in &mut self.0 {
            *lane = lane.wrapping_neg();
        }
        self
    }

    #[inline(always)]
    fn add(&mut self, other: &Self) {
        for lane in 0..LANES {
            self.0[lane] = self.0[lane].wrapping_add(other.0[lane]);
        }
    }

    /// The rows that a board selects. `moves` and `replies` are the two sides' legal squares.
    #[inline(always)]
    pub(crate) fn select(&self, board: Board, moves: Bits, replies: Bits) -> Selection<'_> {
        Selection { indices: self, empty: board.empty_squares(), moves, replies }
    }
}

pub(crate) struct Selection<'a> {
    indices: &'a PatternIndices,
    empty: Bits,
    moves: Bits,
    replies: Bits,
}

impl Selection<'_> {
    /// Always below `ROWS`, since an index stays within its shape's range.
    #[inline(always)]
    pub(crate) fn row(&self, rotation: usize, input: usize) -> usize {
        if input < SHAPES.len() {
            let all_empty = (FIRST_ROW[input] + FIRST_ROW[input + 1]) / 2;
            return all_empty.wrapping_add_signed(self.indices.0[rotation * SHAPES.len() + input].into());
        }
        let count = |set: Bits, most: u32| (set & QUADRANTS[rotation]).count_ones().min(most) as usize;
        let mobility = count(self.moves, MOST_QUADRANT_MOVES) * 8 + count(self.replies, MOST_QUADRANT_MOVES);
        FIRST_ROW[input] + count(self.empty, 16) * 64 + mobility
    }

    /// The one row for the whole board: its empties and the number of moves.
    #[inline(always)]
    pub(crate) fn stage_row(&self) -> usize {
        FIRST_STAGE_ROW + (self.empty.count_ones() * 16 + self.moves.count_ones().min(MOST_MOVES)) as usize
    }
}

/// What the discs of each board row add to the indices. Adding up eight of these
/// takes no branch, which a loop over the reversed discs would mispredict.
pub(crate) struct FeatureExtractor([[PatternIndices; 256]; 8]);

impl FeatureExtractor {
    pub(crate) fn shared() -> &'static Self {
        static EXTRACTOR: LazyLock<Box<FeatureExtractor>> = LazyLock::new(|| {
            let mut extractor = Box::new(FeatureExtractor([[PatternIndices([0; LANES]); 256]; 8]));
            for (rotation, turn) in Symmetry::ROTATIONS.into_iter().enumerate() {
                for (shape, squares) in SHAPES.into_iter().enumerate() {
                    for (digit, square) in (0..).zip(Squares(squares).map(|square| turn.map(square))) {
                        for byte in (0..256).filter(|byte| byte >> square.column() & 1 != 0) {
                            extractor.0[usize::from(square.row())][byte].0[rotation * SHAPES.len() + shape] +=
                                3i16.pow(digit);
                        }
                    }
                }
            }
            extractor
        });
        &EXTRACTOR
    }

    #[inline(always)]
    pub(crate) fn extract(&self, board: Board) -> PatternIndices {
        let mut indices = self.sum(board.opponent).negated();
        indices.add(&self.sum(board.own));
        indices
    }

    /// The other side's indices after a move. A reversed disc goes from -1 to 1, so it counts twice.
    #[inline(always)]
    pub(super) fn played(&self, before: &PatternIndices, square: Square, flips: Bits) -> PatternIndices {
        let reversed = self.sum(flips);
        let mut indices = self.0[square.index() / 8][1 << (square.index() % 8)];
        indices.add(before);
        indices.add(&reversed);
        indices.add(&reversed);
        indices.negated()
    }

    #[inline(always)]
    fn sum(&self, discs: Bits) -> PatternIndices {
        let mut sum = PatternIndices([0; LANES]);
        for row in 0..8 {
            sum.add(&self.0[row][(discs >> (8 * row)) as u8 as usize]);
        }
        sum
    }
}

/// A row's mirror image. The two share weights, with the corners exchanged as the mirror does it.
#[derive(Clone, Copy)]
pub(crate) struct MirrorIndex {
    pub(crate) row: u32,
    /// Corner `c` of one is corner `corners[c]` of the other, counting a1, h1, h8, a8.
    pub(crate) corners: [u8; 4],
}

/// The mirror image of every row. One that has none stands for itself.
pub(crate) fn mirror_indices() -> Vec<MirrorIndex> {
    let corners = Symmetry::ROTATIONS.map(|turn| turn.map(Square::from_index(0)));
    let mut mirror_indices = Vec::with_capacity(ROWS);
    for (shape, first) in SHAPES.into_iter().zip(FIRST_ROW) {
        let mirror =
            Symmetry::ALL.into_iter().rfind(|symmetry| symmetry.apply(shape) == shape).unwrap_or(Symmetry::ALL[0]);
        let corners =
            corners.map(|corner| corners.iter().position(|&other| other == mirror.map(corner)).unwrap_or(0) as u8);
        let mut images = vec![first as u32];
        for square in Squares(shape) {
            let place_value = 3u32.pow((shape & (mirror.map(square).bit() - 1)).count_ones());
            images = (0..3).flat_map(|digit| images.iter().map(move |image| image + digit * place_value)).collect();
        }
        mirror_indices.extend(images.into_iter().map(|row| MirrorIndex { row, corners }));
    }
    mirror_indices
        .extend((mirror_indices.len()..ROWS).map(|row| MirrorIndex { row: row as u32, corners: [0, 1, 2, 3] }));
    mirror_indices
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reversi::Rules;
    use crate::reversi::random_games::random_game;

    #[test]
    fn updated_indices_equal_fresh_ones() {
        let extractor = FeatureExtractor::shared();
        for position in (0..20).flat_map(|seed| random_game(Rules::Victorian, seed)) {
            let board = position.board();
            for square in Squares(position.legal_squares()) {
                let flips = position.flips(square);
                assert_eq!(
                    extractor.played(&extractor.extract(board), square, flips),
                    extractor.extract(board.played(square, flips))
                );
            }
        }
    }

    #[test]
    fn a_mirrored_board_selects_the_mirrored_rows() {
        let mirror_indices = mirror_indices();
        let rows = |board: Board| {
            let indices = FeatureExtractor::shared().extract(board);
            let selection = indices.select(board, 0, 0);
            (0..LANES).map(|lane| selection.row(lane % 4, lane / 4)).collect::<std::collections::BTreeSet<_>>()
        };
        for board in random_game(Rules::Modern, 1).iter().map(|position| position.board()) {
            let expected = rows(board).into_iter().map(|row| mirror_indices[row].row as usize).collect();
            assert_eq!(rows(board.transformed(Symmetry::ALL[1])), expected);
        }
    }
}
