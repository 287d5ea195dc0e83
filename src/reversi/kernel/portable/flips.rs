//! Flips by table lookup, one line at a time. Scanning the rays would need leading-zero counts, which are slow on
//! baseline x86-64.

use super::lines::{COLUMN_AXIS, LINES};
use crate::reversi::board::Board;
use crate::reversi::square::{Bits, COLUMN_A, Square};

/// The outflank and flip tables for a move at one position in a line.
struct FlipTable {
    /// Indexed by the opponent's discs: the nearest square on each side without an opponent disc.
    ends: [u8; 256],
    /// Indexed by the `ends` that hold the mover's discs: the squares between those and the move.
    reversed: [u8; 256],
}

static FLIP_TABLES: [FlipTable; 8] = {
    let mut tables = [const { FlipTable { ends: [0; 256], reversed: [0; 256] } }; 8];
    let mut index = 0;
    while index < 8 * 256 {
        let (place, line) = (index / 256, index % 256);
        let (above, below) = (0xff & !1 << place, (1 << place) - 1);
        let (upper, lower) = (line & above, line & below);
        tables[place].ends[line] = (lowest(above ^ upper) | highest(below ^ lower)) as u8;
        let run_up = lowest(upper).saturating_sub(1) & above;
        let run_down = (highest(lower) << 1).wrapping_neg() & below;
        tables[place].reversed[line] = (run_up | run_down) as u8;
        index += 1;
    }
    tables
};

const fn lowest(line: usize) -> usize {
    line & line.wrapping_neg()
}

const fn highest(line: usize) -> usize {
    if line == 0 { 0 } else { 1 << line.ilog2() }
}

/// Expands each bit of a byte to a whole row of the board.
static WHOLE_ROWS: [Bits; 256] = {
    let (mut rows, mut index) = ([0; 256], 0);
    while index < 256 * 8 {
        rows[index / 8] |= (((index / 8) >> (index % 8) & 1) as Bits * 0xff) << (index % 8 * 8);
        index += 1;
    }
    rows
};

impl FlipTable {
    #[inline(always)]
    fn flips(&self, own: usize, opponent: usize) -> u8 {
        self.reversed[usize::from(self.ends[opponent]) & own]
    }
}

#[inline(always)]
pub(super) fn flips(Board { own, opponent }: Board, square: Square) -> Bits {
    let mut flips = 0;
    for (axis, line) in LINES[square.index()].iter().enumerate() {
        let (own, opponent) = (line.gather(own), line.gather(opponent));
        let spread = match axis {
            COLUMN_AXIS => WHOLE_ROWS[usize::from(FLIP_TABLES[square.index() / 8].flips(own, opponent))],
            // Multiplying copies a byte to every row.
            _ => Bits::from(FLIP_TABLES[square.index() % 8].flips(own, opponent)) * COLUMN_A,
        };
        flips |= spread & line.squares;
    }
    flips
}
