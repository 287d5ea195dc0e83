//! The solver for the last 4 empties, unrolled.

use std::hint::select_unpredictable;

use super::cache::Margin;
use super::last_five::{next_by_parity, preferring};
use super::stages::{NO_MOVE, QUADRANT_BITS, Solver, child_alpha, stage};
use crate::reversi::board::Board;
use crate::reversi::kernel::Kernel;
use crate::reversi::kernel::last_empties::LastEmpties;
use crate::reversi::kernel::stage::{LastFour, Pass};
use crate::reversi::kernel::view::{LineTables, View};
use crate::reversi::rules::Rules;
use crate::reversi::square::{Bits, isolated_squares};

impl<K: Kernel> Solver<'_, K> {
    pub(super) fn last_four(&mut self, board: Board, alpha: Margin, empty: Bits, odd: Bits) -> Margin {
        stage!(self, LastFour, |this, board, alpha, empty, odd| {
            let mut search = LastFourSearch { kernel: this.kernel, rules: this.rules, nodes: 0 };
            let margin = search.four(&LastEmpties::new(this.line_tables, board), alpha, empty, odd);
            this.nodes += u64::from(search.nodes);
            margin.unwrap_or_else(|| this.pass_or_finish(board, alpha))
        })
    }
}

/// Runs `last_four` alone, and returns its score and node count. The score is `None` if the side to move has no move.
#[cfg(any(test, feature = "internals"))]
#[inline(always)]
pub(crate) fn solve_four<K: Kernel>(kernel: K, rules: Rules, board: Board, alpha: Margin) -> (Option<Margin>, u32) {
    let (mut search, empty) = (LastFourSearch { kernel, rules, nodes: 0 }, board.empty_squares());
    (
        search.four(&LastEmpties::new(kernel.line_tables(), board), alpha, empty, super::stages::odd_quadrants(empty)),
        search.nodes,
    )
}

/// The search of the last 4 empties. `four`, `three` and `two` return `None` if the side to move has no move.
struct LastFourSearch<K: Kernel> {
    kernel: K,
    rules: Rules,
    nodes: u32,
}

impl<K: Kernel> LastFourSearch<K> {
    #[inline(always)]
    fn four(
        &mut self,
        position: &LastEmpties<K::LineTables, 4>,
        alpha: Margin,
        empty: Bits,
        odd: Bits,
    ) -> Option<Margin> {
        let all = Self::all_outflanks(position)?;
        let (mut moves, mut left) = (0, empty);
        for outflank in all {
            moves |= select_unpredictable(outflank != 0, left & left.wrapping_neg(), 0);
            left &= left - 1;
        }
        let (isolated, mut best) = (isolated_squares(empty), NO_MOVE);
        loop {
            let square = next_by_parity(moves, isolated, odd);
            let place = position.place_of(square);
            let child = self.after(position, place, all[place]);
            best = best.max(match self.three(&child, child_alpha(alpha)) {
                Some(reply) => -reply,
                None => self.three_after_pass(&child, alpha),
            });
            moves ^= square.bit();
            if (moves == 0) | (best > alpha) {
                return Some(best);
            }
        }
    }

    /// The score at 3 empties, for the side that moves after a pass. Not inlined, so that the usual path keeps its
    /// registers.
    fn three_after_pass(&mut self, position: &LastEmpties<K::LineTables, 3>, alpha: Margin) -> Margin {
        self.kernel.call(
            Pass,
            self,
            position,
            alpha,
            (),
            (),
            #[inline(always)]
            |this, position, alpha, (), ()| {
                let passed = this.passed(position);
                this.three(&passed, alpha).unwrap_or(this.blocked(&passed))
            },
        )
    }

    #[inline(always)]
    fn three(&mut self, position: &LastEmpties<K::LineTables, 3>, alpha: Margin) -> Option<Margin> {
        let all @ [a, b, c] = Self::all_outflanks(position)?;
        let mut places = Bits::from(a != 0) | Bits::from(b != 0) << 1 | Bits::from(c != 0) << 2;
        let (first, mut best) = (first_by_parity(position), NO_MOVE);
        loop {
            let place = (preferring(places, 1 << first).trailing_zeros() as usize).min(2);
            let child = self.after(position, place, all[place]);
            best = best.max(match self.two(&child, child_alpha(alpha)) {
                Some(reply) => -reply,
                None => {
                    let passed = self.passed(&child);
                    self.two(&passed, alpha).unwrap_or(self.blocked(&passed))
                }
            });
            places ^= 1 << place;
            if (places == 0) | (best > alpha) {
                return Some(best);
            }
        }
    }

    #[inline(always)]
    fn two(&mut self, position: &LastEmpties<K::LineTables, 2>, alpha: Margin) -> Option<Margin> {
        let [a, b] = Self::all_outflanks(position)?;
        let child = self.after(position, usize::from(a == 0), select_unpredictable(a == 0, b, a));
        let margin = -self.one(&child);
        if (margin > alpha) | (a == 0) | (b == 0) {
            return Some(margin);
        }
        let child = self.after(position, 1, b);
        Some(margin.max(-self.one(&child)))
    }

    /// Scores the last move by counting its flips, without playing it.
    #[inline(always)]
    fn one(&self, position: &LastEmpties<K::LineTables, 1>) -> Margin {
        match position.last_flips() {
            (_, 0) => self.blocked(position),
            (is_ours, flips) => position.lead + select_unpredictable(is_ours, 2 * flips + 1, -2 * flips - 1),
        }
    }

    /// The outflank of every empty square, or `None` if no move is legal. Computing them together leaves 1 branch
    /// that waits on legality, instead of 1 for each square.
    #[inline(always)]
    fn all_outflanks<const N: usize>(position: &LastEmpties<K::LineTables, N>) -> Option<[View; N]> {
        let (mut all, mut any) = ([0; N], 0);
        for (place, outflank) in all.iter_mut().enumerate() {
            *outflank = position.outflank(place);
            any |= *outflank;
        }
        (any != 0).then_some(all)
    }

    #[inline(always)]
    fn after<const N: usize, const LEFT: usize>(
        &mut self,
        position: &LastEmpties<K::LineTables, N>,
        place: usize,
        outflank: View,
    ) -> LastEmpties<K::LineTables, LEFT> {
        self.nodes += 1;
        position.after(place, outflank)
    }

    #[inline(always)]
    fn passed<const N: usize>(&mut self, position: &LastEmpties<K::LineTables, N>) -> LastEmpties<K::LineTables, N> {
        self.nodes += 1;
        position.passed()
    }

    #[inline(always)]
    fn blocked<const N: usize>(&self, position: &LastEmpties<K::LineTables, N>) -> Margin {
        self.rules.blocked_margin(position.lead, N as i32)
    }
}

/// Parity ordering at 3 empties: the place that is alone in its quadrant while the other 2 share one, or else 0.
#[inline(always)]
fn first_by_parity<S: LineTables>(position: &LastEmpties<S, 3>) -> usize {
    let is_with_first = |place| (position.square(place).index() ^ position.square(0).index()) & QUADRANT_BITS == 0;
    let (second, third) = (is_with_first(1), is_with_first(2));
    usize::from(third & !second) + 2 * usize::from(second & !third)
}
