//! The learned evaluation's input features: the patterns that select each corner's weight rows.

use std::sync::LazyLock;

use super::indices::{DISC_LANES, FeatureExtractor, Indices, PatternIndices, mirror_images};
use crate::reversi::board::{Board, Symmetry};
use crate::reversi::kernel::layers::{GROUPS, INPUTS};
use crate::reversi::square::{Bits, QUADRANTS, Square};

/// A table of weight rows, named by what indexes it. A pattern is a bitboard, given for the corner a1.
#[derive(Clone, Copy)]
enum Table {
    /// The disc on each square of a pattern: 3 states per square.
    Discs(Bits),
    /// Whether each square is empty, and if so which sides can play there: 5 states per square.
    Access(Bits),
    /// The counts of empties and moves in the corner's quadrant.
    Quadrant,
    /// The counts of empties and moves on the whole board. Every corner adds this row.
    Stage,
}

pub(crate) const TABLES: usize = 14;
const SELECTORS: [Table; TABLES] = [
    // A corner reads these along each of its two edges.
    Table::Discs(0x0000_0000_0000_02ff),  // the edge and the X-square
    Table::Discs(0x0000_0000_0000_ff00),  // row 2
    Table::Discs(0x0000_0000_00ff_0000),  // row 3
    Table::Discs(0x0000_0000_ff00_0000),  // row 4
    Table::Discs(0x0000_0000_0018_3c3c),  // the middle of the edge, three deep
    Table::Discs(0x0000_0000_0003_070f),  // the corner's triangle
    Table::Access(0x0000_0000_0000_0e0e), // beside the corner, three by two
    // These are their own mirror images in the corner's diagonal, and are read once.
    Table::Discs(0x0040_2010_0804_0303),  // the corner, two by two, and its diagonal
    Table::Discs(0x0001_0204_0810_2040),  // the diagonal of seven that cuts it off
    Table::Discs(0x0000_0102_0409_1224),  // those of six and three
    Table::Discs(0x0000_0001_0306_0c18),  // those of five and four
    Table::Access(0x0000_0000_0001_0307), // the corner's small triangle
    Table::Quadrant,
    Table::Stage,
];
/// How many tables a corner reads twice, once along each edge.
const PAIRED: usize = GROUPS[0].end;
const _: () = assert!(TABLES - 1 + PAIRED == INPUTS);
const ACCESS_LANES: usize = 16;

pub(super) const QUADRANT_ROWS: usize = 17 * 8 * 8;
pub(super) const STAGE_ROWS: usize = 65 * 16;

/// Where each table's rows begin, and last where they end.
pub(crate) const FIRST_ROW: [usize; TABLES + 1] = {
    let mut first = [0; TABLES + 1];
    let mut table = 0;
    while table < TABLES {
        first[table + 1] = first[table]
            + match SELECTORS[table] {
                Table::Discs(shape) => 3usize.pow(shape.count_ones()),
                Table::Access(shape) => 5usize.pow(shape.count_ones()),
                Table::Quadrant => QUADRANT_ROWS,
                Table::Stage => STAGE_ROWS,
            };
        table += 1;
    }
    first
};
pub(crate) const ROWS: usize = FIRST_ROW[TABLES];

/// Each input's index among a corner's lanes in its extractor, for discs or for access.
const LANE_OF: [usize; INPUTS] = {
    let (mut lanes, mut counts) = ([0; INPUTS], [0; 2]);
    let mut input = 0;
    while input < INPUTS {
        let kind = matches!(SELECTORS[table_of(input)], Table::Access(_)) as usize;
        lanes[input] = counts[kind];
        counts[kind] += 1;
        input += 1;
    }
    lanes
};

/// The table from which an input selects.
#[inline(always)]
pub(crate) const fn table_of(input: usize) -> usize {
    if input < PAIRED { input } else { input - PAIRED }
}

pub(crate) struct Extractors {
    pub(crate) discs: Box<FeatureExtractor>,
    access: Box<FeatureExtractor<ACCESS_LANES>>,
}

pub(crate) fn extractors() -> &'static Extractors {
    static EXTRACTORS: LazyLock<Extractors> = LazyLock::new(|| Extractors {
        discs: extractor(3, |table| if let Table::Discs(shape) = table { Some(shape) } else { None }),
        access: extractor(5, |table| if let Table::Access(shape) = table { Some(shape) } else { None }),
    });
    &EXTRACTORS
}

/// Builds the extractor for the tables that `shape_of` accepts. Each corner gets a quarter of the lanes.
fn extractor<const LANES: usize>(base: i16, shape_of: fn(Table) -> Option<Bits>) -> Box<FeatureExtractor<LANES>> {
    let lanes_of = |turn: Symmetry| {
        let corner = Square::from_index(0);
        let is_twin = |&other: &Symmetry| other != turn && other.map(corner) == turn.map(corner);
        let mirrored = Symmetry::ALL.into_iter().find(is_twin).expect("two symmetries lead to each corner");
        let lane =
            move |input| Some((shape_of(SELECTORS[table_of(input)])?, if input < PAIRED { mirrored } else { turn }));
        (0..INPUTS).filter_map(lane).chain(std::iter::repeat((0, turn))).take(LANES / 4)
    };
    FeatureExtractor::new(base, Symmetry::ROTATIONS.into_iter().flat_map(lanes_of))
}

impl Extractors {
    #[inline(always)]
    pub(crate) fn access(&self, Mobility { empty, moves, replies }: Mobility) -> Indices<ACCESS_LANES> {
        let (mut indices, replies) = (self.access.sum(empty), self.access.sum(replies));
        indices.add(&self.access.sum(moves));
        indices.add(&replies);
        indices.add(&replies);
        indices
    }
}

/// The empty squares, and the two sides' legal ones.
#[derive(Clone, Copy)]
pub(crate) struct Mobility {
    empty: Bits,
    moves: Bits,
    replies: Bits,
}

impl Mobility {
    #[inline(always)]
    pub(crate) fn new(board: Board, moves: Bits, replies: Bits) -> Self {
        Self { empty: board.empty_squares(), moves, replies }
    }

    /// The row of the quadrant table, from the counts of empties, moves and replies. Below `QUADRANT_ROWS`.
    #[inline(always)]
    pub(super) fn in_quadrant(self, corner: usize) -> usize {
        let count = |set: Bits, most: u32| (set & QUADRANTS[corner]).count_ones().min(most) as usize;
        count(self.empty, 16) * 64 + count(self.moves, 7) * 8 + count(self.replies, 7)
    }

    /// The row of the stage table, from the counts of empties and moves. Below `STAGE_ROWS`.
    #[inline(always)]
    pub(super) fn stage(self) -> usize {
        (self.empty.count_ones() * 16 + self.moves.count_ones().min(15)) as usize
    }
}

/// The rows that a board selects.
pub(crate) struct Selection<'a> {
    pub(crate) discs: &'a PatternIndices,
    pub(crate) access: &'a Indices<ACCESS_LANES>,
    pub(crate) mobility: Mobility,
}

impl Selection<'_> {
    /// Always below `ROWS`, since an index stays within its shape's range.
    #[inline(always)]
    pub(crate) fn row(&self, corner: usize, input: usize) -> usize {
        let (table, lane) = (table_of(input), LANE_OF[input]);
        let (first, middle) = (FIRST_ROW[table], (FIRST_ROW[table] + FIRST_ROW[table + 1]) / 2);
        match SELECTORS[table] {
            Table::Discs(_) => middle.wrapping_add_signed(self.discs.0[corner * DISC_LANES / 4 + lane].into()),
            Table::Access(_) => first.wrapping_add_signed(self.access.0[corner * ACCESS_LANES / 4 + lane].into()),
            Table::Quadrant => first + self.mobility.in_quadrant(corner),
            Table::Stage => self.stage_row(),
        }
    }

    #[inline(always)]
    pub(crate) fn stage_row(&self) -> usize {
        FIRST_ROW[TABLES - 1] + self.mobility.stage()
    }
}

/// For each row, the first row with the same weights: itself or, in a symmetric pattern, its mirror image.
pub(crate) fn originals() -> Vec<u32> {
    let mut originals: Vec<u32> = (0..ROWS as u32).collect();
    for (table, first) in SELECTORS.into_iter().zip(FIRST_ROW).skip(PAIRED) {
        let images = match table {
            Table::Discs(shape) => mirror_images(3, shape, Symmetry::TRANSPOSITION),
            Table::Access(shape) => mirror_images(5, shape, Symmetry::TRANSPOSITION),
            Table::Quadrant | Table::Stage => continue,
        };
        for (original, image) in originals[first..].iter_mut().zip(images) {
            *original = (first as u32 + image).min(*original);
        }
    }
    originals
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reversi::Rules;
    use crate::reversi::random_games::random_game;
    use crate::reversi::square::Squares;

    #[test]
    fn updated_indices_equal_fresh_ones() {
        for position in (0..20).flat_map(|seed| random_game(Rules::Victorian, seed)) {
            let board = position.board();
            for square in Squares(position.legal_squares()) {
                let flips = position.flips(square);
                assert_eq!(
                    extractors().discs.played(&extractors().discs.extract(board), square, flips),
                    extractors().discs.extract(board.played(square, flips))
                );
            }
        }
    }
}
