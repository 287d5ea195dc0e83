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

#[test]
fn the_last_move_is_counted_as_it_would_be_made() {
    for (board, square) in random_boards().zip(Squares(!0).cycle()) {
        let own = board.own & !square.bit();
        let flips = naive_flips(Board { own, opponent: !own & !square.bit() }, square);
        assert_eq!(count_last_flips(own, square), flips.count_ones(), "{square} on {own:x}");
    }
}

#[test]
fn every_kernel_makes_and_weighs_a_batch_of_moves_alike() {
    let tolls = &crate::reversi::tuning::TOLLS;
    for (board, odd) in random_boards().zip([0, 0x0f0f_0f0f, !0x0f0f_0f0f].into_iter().cycle()) {
        let moves = Portable.moves(board);
        let in_order = |children: Children| {
            let keys = std::iter::successors(Some(children.cheapest()), |&key| Some(children.after(key)));
            keys.take(replies::BATCH.min(moves.count_ones() as usize))
                .map(|key| (key, children.get(key)))
                .collect::<Vec<_>>()
        };
        let expected = in_order(Portable.children(board, moves, odd, tolls));
        assert!(expected.is_sorted_by(|earlier, later| earlier.0 < later.0));
        for choice in KernelChoice::available() {
            let found = with_kernel!(choice, |kernel| kernel.children(board, moves, odd, tolls));
            assert_eq!(in_order(found), expected, "{choice}: {board:x?}");
        }
    }
}

struct RandomRows(Vec<layers::Row>);

impl Rows for RandomRows {
    const INPUTS: usize = 5;

    fn row(&self, rotation: usize, input: usize) -> &layers::Row {
        &self.0[rotation * Self::INPUTS + input]
    }

    fn stage_row(&self) -> &layers::Row {
        &self.0[4 * Self::INPUTS]
    }
}

#[test]
fn every_kernel_runs_the_network_alike_even_where_it_saturates() {
    let mut rng = ChaCha8Rng::seed_from_u64(1887);
    for round in 0..300 {
        let mut row =
            || layers::Row(rng.random::<[[i8; 16]; 4]>().map(|corner| corner.map(|byte| byte >> (round % 4))));
        let rows = RandomRows((0..=4 * RandomRows::INPUTS).map(|_| row()).collect());
        let head = Head::new(&rng.random(), rng.random::<[i16; layers::HIDDEN]>().map(i32::from), rng.random());
        for choice in KernelChoice::available() {
            assert_eq!(
                with_kernel!(choice, |kernel| kernel.forward(&rows, &head)),
                Portable.forward(&rows, &head),
                "{choice}"
            );
        }
    }
}
