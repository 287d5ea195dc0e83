//! The solver's entry point, and what its stages share: parity, stability cut-offs and passes.

use super::cache::{Cache, Caches, Margin};
use crate::reversi::board::Board;
use crate::reversi::kernel::Kernel;
use crate::reversi::kernel::stage::{Pass, SolverEntry};
use crate::reversi::rules::Rules;
use crate::reversi::square::{Bits, QUADRANTS, Square, Squares};
use crate::reversi::stability::stable_discs;
use crate::reversi::tuning::{MIN_DEEP_EMPTIES, STABILITY_SPARE_DISCS};
use crate::search::worker::Worker;

/// Below every margin: no move has been found.
pub(super) const NO_MOVE: Margin = -128;

/// The bits of a square's index that give its quadrant.
pub(super) const QUADRANT_BITS: usize = 0b100_100;

pub(super) struct Solver<'a, K: Kernel> {
    pub(super) kernel: K,
    pub(super) line_tables: &'static [K::LineTables; 64],
    pub(super) rules: Rules,
    pub(super) cache: Cache<'a>,
    /// Each stage counts the children that it visits.
    pub(super) nodes: u64,
}

/// Runs the body of a recursive stage with the kernel's target features enabled. The closure's parameters must have
/// the names of the stage's arguments.
macro_rules! stage {
    ($solver:ident, $name:expr, |$this:ident, $board:ident, $alpha:ident, $($argument:ident),*| $body:expr) => {{
        #[cfg(feature = "tuning")]
        $crate::reversi::census::enter($board.empties());
        let margin = $solver.kernel.call(
            $name, $solver, $board, $alpha, $($argument,)*
            #[inline(always)] |$this, $board, $alpha, $($argument),*| $body,
        );
        #[cfg(feature = "tuning")]
        $crate::reversi::census::leave($board.empties(), margin > $alpha);
        margin
    }};
}
pub(super) use stage;

/// A fail-soft null-window solve: returns a lower bound above `alpha`, or an upper bound at or below it.
#[inline(always)]
pub(crate) fn solve<K: Kernel>(
    kernel: K,
    rules: Rules,
    caches: &Caches,
    worker: &mut Worker,
    board: Board,
    alpha: Margin,
) -> Margin {
    debug_assert!(alpha % 2 == 0, "margins are even, and so must {alpha} be");
    caches.with(
        worker.thread,
        #[inline(always)]
        |cache| {
            let mut solver = Solver { kernel, line_tables: kernel.line_tables(), rules, cache, nodes: 0 };
            let margin = solver.any_stage(board, alpha);
            worker.nodes += solver.nodes;
            margin
        },
    )
}

/// The opponent's `alpha` for the same null window. Margins are even, so the window is 2 wide.
#[inline(always)]
pub(crate) const fn child_alpha(alpha: Margin) -> Margin {
    -alpha - 2
}

/// The stability cut-off: an upper bound at or below `alpha`, if the opponent's stable discs give one.
#[inline(always)]
pub(crate) fn stability_cut(board: Board, alpha: Margin, rules: Rules) -> Option<Margin> {
    // Finding stable discs is expensive, so first check that enough of them are likely.
    let spare = board.opponent.count_ones() as i32 - (64 - alpha) / 2;
    if spare < STABILITY_SPARE_DISCS || !rules.counts_blocked_games() {
        return None;
    }
    let most = 64 - 2 * stable_discs(board.passed()).count_ones() as Margin;
    (most <= alpha).then_some(most)
}

/// Quadrant parity: the quadrants with an odd number of empties. Whoever moves first in one may also move last.
#[inline(always)]
pub(crate) fn odd_quadrants(empty: Bits) -> Bits {
    let mut odd = 0;
    for quadrant in QUADRANTS {
        odd |= quadrant * Bits::from((empty & quadrant).count_ones() & 1);
    }
    odd
}

#[inline(always)]
pub(super) fn quadrant_of(square: Square) -> Bits {
    QUADRANTS[0] << (square.index() & QUADRANT_BITS)
}

impl<K: Kernel> Solver<'_, K> {
    fn any_stage(&mut self, board: Board, alpha: Margin) -> Margin {
        self.kernel.run_as(
            SolverEntry,
            #[inline(always)]
            move || {
                let odd = odd_quadrants(board.empty_squares());
                if board.empties() == 4 {
                    return self.last_four(board, alpha, board.empty_squares(), odd);
                }
                let moves = self.kernel.moves(board);
                match board.empties() {
                    MIN_DEEP_EMPTIES.. => self.fastest_first::<true>(board, alpha, moves, odd),
                    6.. => self.fastest_first::<false>(board, alpha, moves, odd),
                    5 => self.last_five(board, alpha, moves, odd),
                    _ => self.last_few(board, alpha, moves),
                }
            },
        )
    }

    /// Fewer than 4 empties occur only when a search starts that late, so the moves are not ordered.
    #[cold]
    fn last_few(&mut self, board: Board, alpha: Margin, moves: Bits) -> Margin {
        let margins = Squares(moves).map(|square| {
            self.nodes += 1;
            -self.any_stage(board.played(square, self.kernel.flips(board, square)), child_alpha(alpha))
        });
        margins.max().unwrap_or_else(|| self.pass_or_finish(board, alpha))
    }

    /// The margin of a board on which the side to move has no move.
    pub(super) fn pass_or_finish(&mut self, board: Board, alpha: Margin) -> Margin {
        self.kernel.run_as(
            Pass,
            #[inline(always)]
            move || {
                if self.kernel.moves(board.passed()) == 0 {
                    return self.rules.final_margin(board);
                }
                self.nodes += 1;
                -self.any_stage(board.passed(), child_alpha(alpha))
            },
        )
    }
}
