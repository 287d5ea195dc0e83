use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::reversi::square::Squares;

/// Walks the eight directions one square at a time.
fn naive_flips(board: Board, from: Square) -> Bits {
    let mut flips = 0;
    for (across, down) in [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)] {
        let step = |square: &Square| {
            Square::new(square.column().wrapping_add_signed(across), square.row().wrapping_add_signed(down))
        };
        let mut run = 0;
        for square in std::iter::successors(step(&from), step) {
            if board.own & square.bit() != 0 {
                flips |= run;
            }
            if board.opponent & square.bit() == 0 {
                break;
            }
            run |= square.bit();
        }
    }
    flips
}

/// Sparse, dense and lopsided boards, most of which no game reaches.
fn random_boards() -> impl Iterator<Item = Board> {
    let mut rng = ChaCha8Rng::seed_from_u64(1887);
    (0..6000).map(move |index| {
        let [a, b, c, d, e]: [Bits; 5] = rng.random();
        let filled = [a & b, a, a | b, a | b | c][index % 4];
        let own = [d & e, d, d | e][index % 3];
        Board { own: filled & own, opponent: filled & !own }
    })
}

#[test]
fn every_kernel_agrees_with_a_square_by_square_walk() {
    for board in random_boards() {
        let mut moves = 0;
        for square in Squares(board.empty_squares()) {
            let flips = naive_flips(board, square);
            moves |= if flips == 0 { 0 } else { square.bit() };
            for choice in KernelChoice::available() {
                let found = with_kernel!(choice, |kernel| kernel.flips(board, square));
                assert_eq!(found, flips, "{choice}: {square} on {board:x?}");
            }
        }
        for choice in KernelChoice::available() {
            assert_eq!(with_kernel!(choice, |kernel| kernel.moves(board)), moves, "{choice}: {board:x?}");
        }
    }
}
