use std::io::Write;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::children::{BATCH, Child, OrderingWeights};
use super::last_empties::LastEmpties;
use super::layers::*;
use super::view::LineTables;
use super::*;
use crate::cpu::{KernelChoice, Portable, with_kernel};
use crate::reversi::board::Board;
use crate::reversi::rules::Rules;
use crate::reversi::solver::solve_four;
use crate::reversi::square::{Bits, Square, Squares};
use crate::reversi::tuning::{DEEP_ORDERING, ENDGAME_ORDERING, SHALLOW_ORDERING};

/// The kernels that this CPU can run. Each test reports the skipped ones once, on uncaptured stderr.
fn kernels() -> Vec<KernelChoice> {
    thread_local!(static KERNELS: Vec<KernelChoice> = {
        let (kernels, test) = (KernelChoice::available(), std::thread::current());
        let optional: &[&str] = if cfg!(target_arch = "x86_64") { &["avx2", "avx512"] } else { &[] };
        for &name in optional.iter().filter(|&&name| kernels.iter().all(|it| it.to_string() != name)) {
            writeln!(std::io::stderr(), "skipped for {name}, which this CPU lacks: {}", test.name().unwrap()).unwrap();
        }
        kernels
    });
    KERNELS.with(Vec::clone)
}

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
            for choice in kernels() {
                let found = with_kernel!(choice, |kernel| kernel.flips(board, square));
                assert_eq!(found, flips, "{choice}: {square} on {board:x?}");
            }
        }
        for choice in kernels() {
            assert_eq!(with_kernel!(choice, |kernel| kernel.moves(board)), moves, "{choice}: {board:x?}");
        }
    }
}

#[test]
fn every_kernel_makes_and_weighs_a_batch_of_moves_alike() {
    for (board, odd) in random_boards().zip([0, 0x0f0f_0f0f, !0x0f0f_0f0f].into_iter().cycle()) {
        let moves = Portable.moves(board);
        for weights in [&SHALLOW_ORDERING, &DEEP_ORDERING, &ENDGAME_ORDERING] {
            let expected = one_at_a_time(board, moves, odd, weights);
            assert!(expected.is_sorted_by(|earlier, later| earlier.0 < later.0));
            for choice in kernels() {
                let found = with_kernel!(choice, |kernel| in_order(kernel, board, moves, odd, weights));
                assert_eq!(found, expected, "{choice}: {board:x?}");
            }
        }
    }
}

/// What `in_order` gives, without vectors.
fn one_at_a_time(board: Board, moves: Bits, odd: Bits, weights: &OrderingWeights) -> Vec<(u16, (Board, Bits))> {
    let made = (0..BATCH).zip(Squares(moves)).map(|(lane, square)| {
        let flips = naive_flips(board, square);
        let child = Child::new(board, square.bit(), flips);
        ((child.cost(board, odd, weights) as usize * BATCH + lane) as u16, (board.played(square, flips), child.replies))
    });
    let mut made: Vec<_> = made.collect();
    made.sort_by_key(|&(key, _)| key);
    made
}

fn in_order(
    kernel: impl Kernel,
    board: Board,
    moves: Bits,
    odd: Bits,
    weights: &OrderingWeights,
) -> Vec<(u16, (Board, Bits))> {
    let children = kernel.children(board, moves, odd, weights);
    let after = |key: &u16| Some(kernel.min_key_from(children.keys, key.wrapping_add(1)));
    let keys = std::iter::successors(after(&u16::MAX), after);
    keys.take(BATCH.min(moves.count_ones() as usize)).map(|key| (key, children.get(key))).collect()
}

/// Checks the moves of `position` against those of `board`, and returns the children of both.
fn children_of<S: LineTables, const N: usize, const LEFT: usize>(
    (position, board): (LastEmpties<S, N>, Board),
) -> Vec<(LastEmpties<S, LEFT>, Board)> {
    let mut children = Vec::new();
    for (position, board) in [(position.passed(), board.passed()), (position, board)] {
        assert_eq!(position.lead, board.own.count_ones() as i32 - board.opponent.count_ones() as i32);
        for (place, square) in Squares(board.empty_squares()).enumerate() {
            assert_eq!((position.square(place), position.place_of(square)), (square, place));
            let (outflank, flips) = (position.outflank(place), naive_flips(board, square));
            assert_eq!(outflank == 0, flips == 0, "{square} on {board:x?}");
            children.extend((flips != 0).then(|| (position.after(place, outflank), board.played(square, flips))));
        }
    }
    children
}

/// Plays every line of `board` to the last square, and counts them.
fn check_last_four(kernel: impl Kernel, board: Board) -> usize {
    let threes = children_of::<_, 4, 3>((LastEmpties::new(kernel.line_tables(), board), board));
    let twos = threes.into_iter().flat_map(children_of::<_, 3, 2>);
    let ones: Vec<_> = twos.flat_map(children_of::<_, 2, 1>).collect();
    for (position, board) in &ones {
        let last = Square::first_of(board.empty_squares());
        let [ours, theirs] = [*board, board.passed()].map(|board| naive_flips(board, last).count_ones() as i32);
        assert_eq!(position.last_flips(), (ours > 0, if ours > 0 { ours } else { theirs }), "{board:x?}");
        assert_eq!(position.lead, 2 * board.own.count_ones() as i32 - 63, "{board:x?}");
    }
    ones.len()
}

/// Lopsided boards, and those in two solid halves, have the long runs, the passes and the blocked games.
fn boards_of_four_empties() -> impl Iterator<Item = Board> {
    let mut rng = ChaCha8Rng::seed_from_u64(1887);
    (0..).map(move |round| {
        let empty: Bits = rand::seq::index::sample(&mut rng, 64, 4).iter().map(|index| 1 << index).sum();
        let own = (0..round % 4).fold(rng.random::<Bits>(), |own, _| own & rng.random::<Bits>());
        let own = !empty & (own ^ [0, !0, 0xffff_ffff][round % 3]);
        Board { own, opponent: !empty ^ own }
    })
}

#[test]
fn every_kernel_plays_the_last_four_squares_as_a_square_by_square_walk_does() {
    for choice in kernels() {
        let boards = boards_of_four_empties().take(3000);
        let lines: usize = with_kernel!(choice, |kernel| boards.map(|it| check_last_four(kernel, it)).sum());
        assert!(lines > 50_000, "{choice}: {lines}");
    }
}

/// The exact margin by plain minimax.
fn naive_margin(board: Board, rules: Rules) -> i32 {
    let best = |board: Board| {
        let turns = Squares(board.empty_squares()).map(|square| (square, naive_flips(board, square)));
        turns
            .filter(|&(_, flips)| flips != 0)
            .map(|(square, flips)| -naive_margin(board.played(square, flips), rules))
            .max()
    };
    best(board).or_else(|| best(board.passed()).map(|margin| -margin)).unwrap_or(rules.final_margin(board))
}

#[test]
fn every_kernel_solves_the_last_four_squares_alike_and_rightly() {
    let mut rng = ChaCha8Rng::seed_from_u64(1887);
    for (round, board) in boards_of_four_empties().take(20_000).enumerate() {
        let rules = [Rules::Modern, Rules::Victorian][round / 12 % 2];
        let exact = naive_margin(board, rules);
        let alpha = exact + 2 * rng.random_range(-4..4);
        let expected = solve_four(Portable, rules, board, alpha);
        let bounds = if exact > alpha { alpha + 1..=exact } else { exact..=alpha };
        assert!(expected.0.map_or(Portable.moves(board) == 0, |margin| bounds.contains(&margin)), "{board:x?}");
        for choice in kernels() {
            let found = with_kernel!(choice, |kernel| solve_four(kernel, rules, board, alpha));
            assert_eq!(found, expected, "{choice}: {board:x?}");
        }
    }
}

struct RandomRows(Vec<Row>);

impl Rows for RandomRows {
    fn row(&self, corner: usize, input: usize) -> &Row {
        &self.0[corner * INPUTS + input]
    }

    fn stage_row(&self) -> &Row {
        &self.0[4 * INPUTS]
    }
}

/// The network, one number at a time.
fn naive_forward(rows: &impl Rows, head: &Head) -> Output {
    let active = |corner, channel: usize| {
        let groups =
            GROUPS.map(|group| group.map(|input| rows.row(corner, input).0[channel]).fold(0, i8::saturating_add));
        let sum = groups.into_iter().chain([rows.stage_row().0[channel]]).map(i32::from).sum::<i32>();
        (sum.clamp(0, HIGHEST_SUM.into()).pow(2) + (1 << (SQUARE_SHIFT - 1))) >> SQUARE_SHIFT
    };
    let pooled: [i32; CHANNELS] = std::array::from_fn(|channel| (0..4).map(|corner| active(corner, channel)).sum());
    let hidden: [i32; HIDDEN] = std::array::from_fn(|unit| {
        let products = (0..CHANNELS).map(|at| pooled[at] * i32::from(head.pairs[at / 2][unit][at % 2]));
        products.fold(head.biases[unit], i32::wrapping_add)
    });
    let outputs = (0..HIDDEN).map(|unit| (hidden[unit].max(0) >> HIDDEN_SHIFT).wrapping_mul(head.outputs[unit]));
    Output { value: outputs.fold(0, i32::wrapping_add), uncertainty: hidden[UNCERTAINTY_UNIT] }
}

#[test]
fn every_kernel_runs_the_network_alike_even_where_it_saturates() {
    let mut rng = ChaCha8Rng::seed_from_u64(1887);
    for round in 0..300 {
        let mut row = || Row(rng.random::<[i8; CHANNELS]>().map(|byte| byte >> (round % 4)));
        let rows = RandomRows((0..=4 * INPUTS).map(|_| row()).collect());
        let head = Head { pairs: rng.random(), biases: rng.random(), outputs: rng.random() };
        for choice in kernels() {
            assert_eq!(
                with_kernel!(choice, |kernel| kernel.forward(&rows, &head)),
                naive_forward(&rows, &head),
                "{choice}"
            );
        }
    }
}
