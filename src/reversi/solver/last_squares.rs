//! The last four squares, unrolled: no move lists, and the last move is never made.

use super::{Margin, NO_MOVE, Solver, flipped, quadrant_of};
use crate::reversi::board::Board;
use crate::reversi::kernel::{Kernel, count_last_flips};
use crate::reversi::square::{Bits, Square};

impl<K: Kernel> Solver<'_, K> {
    pub(super) fn last_four(&mut self, board: Board, alpha: Margin, moves: Bits, odd: Bits) -> Margin {
        self.kernel.run(
            #[inline(always)]
            move || {
                self.best_of(
                    board,
                    alpha,
                    moves,
                    odd,
                    #[inline(always)]
                    |solver, child, odd| solver.last_three(child, flipped(alpha), odd),
                )
            },
        )
    }

    /// Searches `moves` by `solve_child`, those in odd quadrants first.
    #[inline(always)]
    pub(super) fn best_of(
        &mut self,
        board: Board,
        alpha: Margin,
        mut moves: Bits,
        odd: Bits,
        solve_child: impl Fn(&mut Self, Board, Bits) -> Margin,
    ) -> Margin {
        if moves == 0 {
            return self.pass_or_finish(board, alpha);
        }
        let mut best = NO_MOVE;
        while moves != 0 && best <= alpha {
            let square = Square::first_of(std::hint::select_unpredictable(moves & odd != 0, moves & odd, moves));
            moves ^= square.bit();
            self.nodes += 1;
            let child = board.played(square, self.kernel.flips(board, square));
            best = best.max(-solve_child(self, child, odd ^ quadrant_of(square)));
        }
        best
    }

    #[inline(always)]
    fn last_three(&mut self, board: Board, alpha: Margin, odd: Bits) -> Margin {
        let empty = board.empty_squares();
        let first = Square::first_of(empty & odd);
        let rest = empty ^ first.bit();
        let (second, third) = (Square::first_of(rest), Square::first_of(rest & (rest - 1)));
        let mut best = NO_MOVE;
        macro_rules! attempt {
            ($square:expr, $others:expr) => {
                let flips = self.kernel.flips(board, $square);
                if flips != 0 {
                    self.nodes += 1;
                    best = best.max(-self.last_two(board.played($square, flips), flipped(alpha), $others));
                    if best > alpha {
                        return best;
                    }
                }
            };
        }
        attempt!(first, (second, third));
        attempt!(second, (first, third));
        attempt!(third, (first, second));
        if best == NO_MOVE { self.pass_or_finish(board, alpha) } else { best }
    }

    #[inline(always)]
    fn last_two(&mut self, board: Board, alpha: Margin, (first, second): (Square, Square)) -> Margin {
        let best = self.either_of_two(board, alpha, first, second);
        if best != NO_MOVE {
            return best;
        }
        self.nodes += 1;
        match self.either_of_two(board.passed(), flipped(alpha), first, second) {
            NO_MOVE => self.rules.final_margin(board),
            best => -best,
        }
    }

    #[inline(always)]
    fn either_of_two(&mut self, board: Board, alpha: Margin, first: Square, second: Square) -> Margin {
        let flips = [self.kernel.flips(board, first), self.kernel.flips(board, second)];
        let mut best = NO_MOVE;
        if flips[0] != 0 {
            self.nodes += 1;
            best = -self.last_one(board.played(first, flips[0]), second);
        }
        if best <= alpha && flips[1] != 0 {
            self.nodes += 1;
            best = best.max(-self.last_one(board.played(second, flips[1]), first));
        }
        best
    }

    #[inline(always)]
    fn last_one(&mut self, board: Board, square: Square) -> Margin {
        let lead = 2 * board.own.count_ones() as Margin - 63;
        let gained = count_last_flips(board.own, square) as Margin;
        if gained != 0 {
            return lead + 2 * gained + 1;
        }
        let lost = count_last_flips(board.opponent, square) as Margin;
        if lost != 0 { lead - 2 * lost - 1 } else { self.rules.final_margin(board) }
    }
}
