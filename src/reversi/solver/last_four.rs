//! The last four squares, unrolled.

use std::hint::select_unpredictable;

use super::cache::Margin;
use super::last_five::{likeliest, preferring};
use super::stages::{NO_MOVE, QUADRANT_BITS, Solver, flipped, stage};
use crate::reversi::board::Board;
use crate::reversi::kernel::Kernel;
use crate::reversi::kernel::remnant::Remnant;
use crate::reversi::kernel::stage::{LastFour, Pass};
use crate::reversi::kernel::view::{Sight, View};
use crate::reversi::rules::Rules;
use crate::reversi::square::{Bits, lone_squares};

impl<K: Kernel> Solver<'_, K> {
    pub(super) fn last_four(&mut self, board: Board, alpha: Margin, empty: Bits, odd: Bits) -> Margin {
        stage!(self, LastFour, |this, board, alpha, empty, odd| {
            let mut ending = Ending { kernel: this.kernel, rules: this.rules, nodes: 0 };
            let margin = ending.four(&Remnant::new(this.sights, board), alpha, empty, odd);
            this.nodes += u64::from(ending.nodes);
            margin.unwrap_or_else(|| this.pass_or_finish(board, alpha))
        })
    }
}

/// `last_four` alone, with its nodes. `None` if the side to move has no move.
#[cfg(any(test, feature = "internals"))]
#[inline(always)]
pub(crate) fn solve_four<K: Kernel>(kernel: K, rules: Rules, board: Board, alpha: Margin) -> (Option<Margin>, u32) {
    let (mut ending, empty) = (Ending { kernel, rules, nodes: 0 }, board.empty_squares());
    (
        ending.four(&Remnant::new(kernel.sights(), board), alpha, empty, super::stages::odd_quadrants(empty)),
        ending.nodes,
    )
}

/// Its searches give `None` where the side to move has no move.
struct Ending<K: Kernel> {
    kernel: K,
    rules: Rules,
    nodes: u32,
}

impl<K: Kernel> Ending<K> {
    #[inline(always)]
    fn four(&mut self, remnant: &Remnant<K::Sight, 4>, alpha: Margin, empty: Bits, odd: Bits) -> Option<Margin> {
        let all = Self::all_brackets(remnant)?;
        let (mut moves, mut left) = (0, empty);
        for brackets in all {
            moves |= select_unpredictable(brackets != 0, left & left.wrapping_neg(), 0);
            left &= left - 1;
        }
        let (lone, mut best) = (lone_squares(empty), NO_MOVE);
        loop {
            let square = likeliest(moves, lone, odd);
            let place = remnant.place_of(square);
            let child = self.after(remnant, place, all[place]);
            best = best.max(match self.three(&child, flipped(alpha)) {
                Some(reply) => -reply,
                None => self.three_after_pass(&child, alpha),
            });
            moves ^= square.bit();
            if (moves == 0) | (best > alpha) {
                return Some(best);
            }
        }
    }

    /// For the side that does not pass. Out of line, so that the usual path keeps its registers.
    fn three_after_pass(&mut self, remnant: &Remnant<K::Sight, 3>, alpha: Margin) -> Margin {
        self.kernel.call(
            Pass,
            self,
            remnant,
            alpha,
            (),
            (),
            #[inline(always)]
            |this, remnant, alpha, (), ()| {
                let passed = this.passed(remnant);
                this.three(&passed, alpha).unwrap_or(this.blocked(&passed))
            },
        )
    }

    #[inline(always)]
    fn three(&mut self, remnant: &Remnant<K::Sight, 3>, alpha: Margin) -> Option<Margin> {
        let all @ [a, b, c] = Self::all_brackets(remnant)?;
        let mut places = Bits::from(a != 0) | Bits::from(b != 0) << 1 | Bits::from(c != 0) << 2;
        let (first, mut best) = (odd_one_out(remnant), NO_MOVE);
        loop {
            let place = (preferring(places, 1 << first).trailing_zeros() as usize).min(2);
            let child = self.after(remnant, place, all[place]);
            best = best.max(match self.two(&child, flipped(alpha)) {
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
    fn two(&mut self, remnant: &Remnant<K::Sight, 2>, alpha: Margin) -> Option<Margin> {
        let [a, b] = Self::all_brackets(remnant)?;
        let child = self.after(remnant, usize::from(a == 0), select_unpredictable(a == 0, b, a));
        let margin = -self.one(&child);
        if (margin > alpha) | (a == 0) | (b == 0) {
            return Some(margin);
        }
        let child = self.after(remnant, 1, b);
        Some(margin.max(-self.one(&child)))
    }

    /// The last move is never made.
    #[inline(always)]
    fn one(&self, remnant: &Remnant<K::Sight, 1>) -> Margin {
        match remnant.last_flips() {
            (_, 0) => self.blocked(remnant),
            (is_ours, flips) => remnant.lead + select_unpredictable(is_ours, 2 * flips + 1, -2 * flips - 1),
        }
    }

    /// All at once: then one branch, and not one for each, waits to learn which moves are legal.
    #[inline(always)]
    fn all_brackets<const N: usize>(remnant: &Remnant<K::Sight, N>) -> Option<[View; N]> {
        let (mut all, mut any) = ([0; N], 0);
        for (place, brackets) in all.iter_mut().enumerate() {
            *brackets = remnant.brackets(place);
            any |= *brackets;
        }
        (any != 0).then_some(all)
    }

    #[inline(always)]
    fn after<const N: usize, const LEFT: usize>(
        &mut self,
        remnant: &Remnant<K::Sight, N>,
        place: usize,
        brackets: View,
    ) -> Remnant<K::Sight, LEFT> {
        self.nodes += 1;
        remnant.after(place, brackets)
    }

    #[inline(always)]
    fn passed<const N: usize>(&mut self, remnant: &Remnant<K::Sight, N>) -> Remnant<K::Sight, N> {
        self.nodes += 1;
        remnant.passed()
    }

    #[inline(always)]
    fn blocked<const N: usize>(&self, remnant: &Remnant<K::Sight, N>) -> Margin {
        self.rules.blocked_margin(remnant.lead, N as i32)
    }
}

/// The place that is alone in its quadrant while the other two share one; otherwise the first.
#[inline(always)]
fn odd_one_out<S: Sight>(remnant: &Remnant<S, 3>) -> usize {
    let is_with_first = |place| (remnant.square(place).index() ^ remnant.square(0).index()) & QUADRANT_BITS == 0;
    let (second, third) = (is_with_first(1), is_with_first(2));
    usize::from(third & !second) + 2 * usize::from(second & !third)
}
