//! Flips by table, a line at a time. Scanning the rays needs leading zeros, which a baseline x86-64 counts slowly.

use crate::reversi::board::Board;
use crate::reversi::kernel::lines::{DIAGONALS, columns, inner_squares, rows};
use crate::reversi::square::{Bits, COLUMN_A, Square};

/// What a move at one place in a line does.
struct LineTable {
    /// By the opponent's discs: the nearest square on each side that holds none.
    ends: [u8; 256],
    /// By those ends that hold the mover's discs: the squares between them and the move.
    reversed: [u8; 256],
}

static LINE_TABLES: [LineTable; 8] = {
    let mut tables = [const { LineTable { ends: [0; 256], reversed: [0; 256] } }; 8];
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

impl LineTable {
    #[inline(always)]
    fn flips(&self, own: u8, opponent: u8) -> u8 {
        self.reversed[usize::from(self.ends[usize::from(opponent)] & own)]
    }
}

#[inline(always)]
pub(super) fn flips(Board { own, opponent }: Board, square: Square) -> Bits {
    let (column, row) = (square.index() % 8, square.index() / 8);
    let in_row = LINE_TABLES[column].flips((own >> (8 * row)) as u8, (opponent >> (8 * row)) as u8);
    let in_column = LINE_TABLES[row].flips(rows(own, column), rows(opponent, column));
    let mut flips = Bits::from(in_row) << (8 * row) | inner_squares(in_column, column);
    for (diagonal, _) in DIAGONALS[square.index()] {
        let in_diagonal = LINE_TABLES[column].flips(columns(own & diagonal), columns(opponent & diagonal));
        // Multiplying copies a byte to every row.
        flips |= (Bits::from(in_diagonal) * COLUMN_A) & diagonal;
    }
    flips
}
