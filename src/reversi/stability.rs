//! Stability: discs that can never be flipped.

use std::sync::LazyLock;

use super::board::Board;
use super::square::{Bits, COLUMN_A, COLUMN_H, EDGES};

/// The edge-stability table: the stable own discs on an edge, indexed by its own and opponent discs.
static EDGE_STABILITY: LazyLock<Box<[[u8; 256]; 256]>> = LazyLock::new(|| {
    let mut safe: Box<[[u8; 256]; 256]> = bytemuck::zeroed_box();
    // A move only adds to `filled`, so counting down visits each edge after all its successors.
    for filled in (0..=u8::MAX).rev() {
        for own in (0..=filled).filter(|own| own & !filled == 0) {
            let opponent = filled ^ own;
            let mut kept = own;
            for square in (0..8).map(|column| 1 << column).filter(|square| square & filled == 0) {
                let (gained, lost) = (edge_flips(own, opponent, square), edge_flips(opponent, own, square));
                kept &= safe[usize::from(own | gained | square)][usize::from(opponent ^ gained)];
                kept &= safe[usize::from(own ^ lost)][usize::from(opponent | lost | square)];
            }
            safe[usize::from(own)][usize::from(opponent)] = kept;
        }
    }
    safe
});

fn edge_flips(mover: u8, other: u8, square: u8) -> u8 {
    let along = |step: fn(u8) -> u8| {
        let (mut run, mut next) = (0, step(square));
        while next & other != 0 {
            run |= next;
            next = step(next);
        }
        if next & mover != 0 { run } else { 0 }
    };
    along(|bit| bit << 1) | along(|bit| bit >> 1)
}

/// The stable own discs on the 4 edges.
#[inline(always)]
pub(super) fn stable_on_edges(board: Board) -> Bits {
    let table = &**EDGE_STABILITY;
    let safe = |own: u8, opponent: u8| table[usize::from(own)][usize::from(opponent)];
    let Board { own, opponent } = board;
    let in_row = |row: usize| Bits::from(safe((own >> (8 * row)) as u8, (opponent >> (8 * row)) as u8)) << (8 * row);
    let in_column = |column| inner_squares(safe(rows(own, column), rows(opponent, column)), column);
    in_row(0) | in_row(7) | in_column(0) | in_column(7)
}

/// Gathers the squares in one column into one byte.
#[inline(always)]
fn rows(squares: Bits, column: usize) -> u8 {
    ((squares >> column & COLUMN_A).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

/// Spreads a byte back over a column, except for the 2 end squares, whose bits would carry.
#[inline(always)]
fn inner_squares(rows: u8, column: usize) -> Bits {
    (Bits::from(rows & 0x7e).wrapping_mul(0x0002_0408_1020_4081) & COLUMN_A) << column
}

/// The stable discs of the side to move. It may miss some, but every disc returned is stable.
#[inline(always)]
pub(super) fn stable_discs(board: Board) -> Bits {
    let [row, column, falling, rising] = full_lines(board.empty_squares());
    let inner = board.own & !EDGES;
    let mut stable = stable_on_edges(board) | inner & row & column & falling & rising;
    loop {
        // A disc is stable if, on each axis, its line is full or it touches a stable disc of its colour.
        let guarded = |full: Bits, shift: u32| full | stable << shift | stable >> shift;
        let grown = stable | inner & guarded(row, 1) & guarded(column, 8) & guarded(falling, 9) & guarded(rising, 7);
        if grown == stable {
            return stable;
        }
        stable = grown;
    }
}

/// For each axis (shifts 1, 8, 9 and 7), the squares whose line is full.
#[inline(always)]
fn full_lines(empty: Bits) -> [Bits; 4] {
    const LEFT: [Bits; 3] = [COLUMN_A, COLUMN_A * 0x03, COLUMN_A * 0x0f];
    const RIGHT: [Bits; 3] = [COLUMN_H, COLUMN_A * 0xc0, COLUMN_A * 0xf0];
    let (mut row, mut column, mut falling, mut rising) = (empty, empty, empty, empty);
    for doubling in 0..3 {
        let (steps, left, right) = (1 << doubling, LEFT[doubling], RIGHT[doubling]);
        row |= row >> steps;
        column |= column.rotate_left(8 * steps);
        falling |= (falling << (9 * steps) & !left) | (falling >> (9 * steps) & !right);
        rising |= (rising << (7 * steps) & !right) | (rising >> (7 * steps) & !left);
    }
    [!((row & COLUMN_A) * 0xff), !column, !falling, !rising]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Colour;
    use crate::reversi::Rules;
    use crate::reversi::random_games::random_game;

    #[test]
    fn a_stable_disc_keeps_its_colour_to_the_end_and_a_full_board_is_all_stable() {
        for seed in 0..300 {
            let game = random_game(Rules::Modern, seed);
            let mut stable = [0; 2];
            for position in &game {
                for (colour, stable) in [Colour::Black, Colour::White].into_iter().zip(&mut stable) {
                    let own = position.discs(colour);
                    *stable |= stable_discs(Board { own, opponent: position.discs(!colour) });
                    assert_eq!(*stable & !own, 0, "{position}");
                    assert!(position.empties() > 0 || *stable == own, "{position}");
                }
            }
        }
    }
}
