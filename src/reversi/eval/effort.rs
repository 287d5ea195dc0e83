//! A small model of how dear a move is as a refutation. It stays in the CPU's cache, and `train ordering` fits it.
//!
//! Each corner of the board after the move adds three bytes: for who can play on the squares around it, for
//! the discs on its edge, and for the counts of empties and moves in its quadrant.

use super::indices::mirror_images;
use super::patterns::{self, CORNER_ACCESS, Mobility, QUADRANT_ROWS};
use crate::reversi::board::{Board, Symmetry};
use crate::reversi::kernel::lines::rows;
use crate::reversi::square::Bits;

const FIRST_EDGE: usize = 5usize.pow(CORNER_ACCESS.count_ones());
const FIRST_QUADRANT: usize = FIRST_EDGE + 3usize.pow(8);
pub(crate) const ENTRIES: usize = FIRST_QUADRANT + QUADRANT_ROWS;
pub(crate) const SELECTED: usize = 12;
/// The byte of an entry that makes no difference.
pub(crate) const NEUTRAL: u8 = 128;

/// Entries are in the unit of `ENDGAME_ORDERING`.
pub(crate) type EffortTable = [u8; ENTRIES];

/// The file is this and the table. Only a build reads it.
pub(crate) const HEADER: &[u8] = b"reverses ordering 1\n";
const FILE: &[u8; HEADER.len() + ENTRIES] = include_bytes!("../../../weights/ordering.bin");
pub(crate) static BUILT_IN: &EffortTable = FILE.last_chunk().expect("the file has its length");

/// A line's discs as the digits of a number in base three.
static TERNARY: [u16; 256] = {
    let mut numbers = [0; 256];
    let mut line = 1;
    while line < 256 {
        numbers[line] = 3 * numbers[line / 2] + line as u16 % 2;
        line += 1;
    }
    numbers
};

/// The entries for the board after a move, on which the other side has `replies` and the mover `next_moves`.
#[inline(always)]
pub(crate) fn entries(board: Board, replies: Bits, next_moves: Bits) -> [usize; SELECTED] {
    let mobility = Mobility::new(board, replies, next_moves);
    let access = patterns::extractors().corner_access(mobility);
    let edges = |discs: Bits| [discs as u8, (discs >> 56) as u8, rows(discs, 0), rows(discs, 7)];
    let (own, opponent) = (edges(board.own), edges(board.opponent));
    let mut entries = [[0; 3]; 4];
    for (corner, entries) in entries.iter_mut().enumerate() {
        let edge = TERNARY[usize::from(own[corner])] + 2 * TERNARY[usize::from(opponent[corner])];
        *entries = [access[corner], FIRST_EDGE + usize::from(edge), FIRST_QUADRANT + mobility.in_quadrant(corner)];
    }
    bytemuck::cast(entries)
}

/// The sum of those entries.
#[inline(always)]
pub(crate) fn cost(board: Board, replies: Bits, next_moves: Bits) -> i32 {
    let mut cost = 0;
    for entry in entries(board, replies, next_moves) {
        cost += i32::from(BUILT_IN[entry]) - i32::from(NEUTRAL);
    }
    cost
}

/// For each entry, the first that must equal it: itself, or its mirror image.
pub(crate) fn originals() -> Vec<usize> {
    let access = mirror_images(5, CORNER_ACCESS, Symmetry::TRANSPOSITION).into_iter().map(|image| image as usize);
    let edges = mirror_images(3, 0xff, Symmetry::ALL[1]).into_iter().map(|image| FIRST_EDGE + image as usize);
    access.chain(edges).chain(FIRST_QUADRANT..ENTRIES).enumerate().map(|(entry, image)| image.min(entry)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpu::Portable;
    use crate::reversi::Rules;
    use crate::reversi::kernel::Kernel;
    use crate::reversi::random_games::random_game;

    #[test]
    fn mirror_images_cost_alike() {
        for board in (0..20).flat_map(|seed| random_game(Rules::Modern, seed)).map(|position| position.board()) {
            let of = |board| cost(board, Portable.moves(board), Portable.moves(board.passed()));
            assert_eq!(Symmetry::ALL.map(|symmetry| of(board.transformed(symmetry))), [of(board); 8], "{board:x?}");
        }
    }
}
