//! What the benchmarks in `benches/` call. No part of the public API.

use std::fmt::{self, Display};

use crate::cpu::{KernelChoice, with_kernel};
use crate::draughts::tables::audit::audit;
use crate::draughts::{English, Polish};
use crate::reversi::Rules;
use crate::reversi::board::Board;
use crate::reversi::eval::Evaluator;
use crate::reversi::eval::learned::Learned;
use crate::reversi::kernel::Kernel;
use crate::reversi::random_games::random_position;
use crate::reversi::solver::solve_four;
use crate::reversi::square::Square;
use crate::reversi::tuning::SHALLOW_ORDERING;

#[cfg(feature = "tuning")]
pub use crate::reversi::census::{Level, take as census};
#[cfg(feature = "tuning")]
pub use crate::search::simulation::simulated_time;

/// Builds a game's endgame tables and checks them. `report` receives each table's name, its number of positions, and how
/// many of them are wrong.
pub fn audit_tables(is_polish: bool, pieces: u32, mut report: impl FnMut(&dyn Display, u64, u64)) {
    let report = |material, positions, wrong| report(&material, positions, wrong);
    if is_polish { audit::<Polish>(pieces, report) } else { audit::<English>(pieces, report) }
}

/// How many boards a routine goes through: too many for a branch predictor to learn.
pub const BOARDS: usize = 8192;

/// One operation of one kernel, with its inputs.
pub struct Routine {
    name: String,
    run: Box<dyn Fn() -> u64 + Send + Sync>,
}

impl Routine {
    /// Does the operation on each board, and returns a sum of the results.
    pub fn run(&self) -> u64 {
        (self.run)()
    }
}

impl Display for Routine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}

/// Every operation, for each kernel that this CPU can run.
pub fn routines() -> Vec<Routine> {
    let of = |choice| with_kernel!(choice, |kernel| routines_of(kernel, choice));
    KernelChoice::available().into_iter().flat_map(of).collect()
}

fn routines_of<K: Kernel>(kernel: K, choice: KernelChoice) -> [Routine; 5] {
    let learned = Learned::embedded().expect("the tests read the built-in weights");
    let first_empty = |board: Board| Square::first_of(board.empty_squares());
    [
        routine(
            kernel,
            format!("moves, {choice}"),
            30,
            #[inline(always)]
            move |board| kernel.moves(board),
        ),
        routine(
            kernel,
            format!("flips, {choice}"),
            10,
            #[inline(always)]
            move |board| kernel.flips(board, first_empty(board)),
        ),
        routine(
            kernel,
            format!("children, {choice}"),
            8,
            #[inline(always)]
            move |board| {
                kernel.min_key_from(kernel.children(board, kernel.moves(board), 0, &SHALLOW_ORDERING).keys, 0).into()
            },
        ),
        routine(
            kernel,
            format!("last four, {choice}"),
            4,
            #[inline(always)]
            move |board| solve_four(kernel, Rules::Modern, board, 0).1.into(),
        ),
        routine(
            kernel,
            format!("evaluation, {choice}"),
            30,
            #[inline(always)]
            move |board| learned.estimate(kernel, &learned.state(board), board, kernel.moves(board)).score.0 as u64,
        ),
    ]
}

fn routine<K: Kernel>(
    kernel: K,
    name: String,
    empties: u32,
    operation: impl Fn(Board) -> u64 + Send + Sync + 'static,
) -> Routine {
    let boards = (0..).map(|seed| random_position(Rules::Modern, seed, empties).board());
    let boards: Vec<_> = boards.filter(|board| board.empties() == empties).take(BOARDS).collect();
    let run = move || {
        kernel.run(
            #[inline(always)]
            || {
                let mut sum = 0u64;
                for &board in &boards {
                    sum = sum.wrapping_add(operation(board));
                }
                sum
            },
        )
    };
    Routine { name, run: Box::new(run) }
}
