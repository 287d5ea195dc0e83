//! The last four squares, unrolled, on the kernel's own form of such a position.

use std::hint::select_unpredictable;

use super::cache::Margin;
use super::last_five::{likeliest, preferring};
use super::stages::{NO_MOVE, Solver, flipped, quadrant_of, stage};
use crate::reversi::board::Board;
use crate::reversi::kernel::Kernel;
use crate::reversi::kernel::remnants::{Remnants, Turn};
use crate::reversi::kernel::stage::{LastFour, Pass};
use crate::reversi::rules::Rules;
use crate::reversi::square::{Bits, Square, lone_squares};

type Remnant<K, const N: usize> = <<K as Kernel>::Remnants as Remnants>::Remnant<N>;

impl<K: Kernel> Solver<'_, K> {
    pub(super) fn last_four(&mut self, board: Board, alpha: Margin, empty: Bits, odd: Bits) -> Margin {
        stage!(self, LastFour, |this, board, alpha, empty, odd| {
            let mut ending = Ending { kernel: this.kernel, remnants: this.remnants, rules: this.rules, nodes: 0 };
            let margin = ending.four(&this.remnants.remnant(board), alpha, empty, odd);
            this.nodes += u64::from(ending.nodes);
            margin.unwrap_or_else(|| this.pass_or_finish(board, alpha))
        })
    }
}

/// `last_four` alone, with its nodes. `None` if the side to move has no move.
#[cfg(any(test, feature = "internals"))]
#[inline(always)]
pub(crate) fn solve_four<K: Kernel>(kernel: K, rules: Rules, board: Board, alpha: Margin) -> (Option<Margin>, u32) {
    let (mut ending, empty) = (Ending { kernel, remnants: kernel.remnants(), rules, nodes: 0 }, board.empty_squares());
    (ending.four(&ending.remnants.remnant(board), alpha, empty, super::stages::odd_quadrants(empty)), ending.nodes)
}

/// Its searches give `None` where the side to move has no move.
struct Ending<K: Kernel> {
    kernel: K,
    remnants: K::Remnants,
    rules: Rules,
    nodes: u32,
}

impl<K: Kernel> Ending<K> {
    #[inline(always)]
    fn four(&mut self, remnant: &Remnant<K, 4>, alpha: Margin, empty: Bits, odd: Bits) -> Option<Margin> {
        let turns = self.turns(remnant)?;
        let (mut moves, mut left) = (0, empty);
        for turn in turns {
            moves |= select_unpredictable(turn != 0, left & left.wrapping_neg(), 0);
            left &= left - 1;
        }
        let (lone, mut best) = (lone_squares(empty), NO_MOVE);
        loop {
            let square = likeliest(moves, lone, odd);
            let (place, left) = (place_of(square, empty) % 4, empty ^ square.bit());
            let child = self.after(remnant, place, turns[place]);
            let first = place_of(Square::first_of(left & (odd ^ quadrant_of(square))), left);
            best = best.max(match self.three(&child, flipped(alpha), first) {
                Some(reply) => -reply,
                None => self.three_after_pass(&child, alpha, first),
            });
            moves ^= square.bit();
            if (moves == 0) | (best > alpha) {
                return Some(best);
            }
        }
    }

    /// For the side that does not pass. Out of line, so that the usual path keeps its registers.
    fn three_after_pass(&mut self, remnant: &Remnant<K, 3>, alpha: Margin, first: usize) -> Margin {
        self.kernel.call(
            Pass,
            self,
            remnant,
            alpha,
            first,
            (),
            #[inline(always)]
            |this, remnant, alpha, first, ()| {
                let passed = this.passed(remnant);
                this.three(&passed, alpha, first).unwrap_or(this.blocked(&passed))
            },
        )
    }

    /// The move at the place `first` is tried first.
    #[inline(always)]
    fn three(&mut self, remnant: &Remnant<K, 3>, alpha: Margin, first: usize) -> Option<Margin> {
        let turns @ [a, b, c] = self.turns(remnant)?;
        let mut places = Bits::from(a != 0) | Bits::from(b != 0) << 1 | Bits::from(c != 0) << 2;
        let mut best = NO_MOVE;
        loop {
            let place = (preferring(places, 1 << first).trailing_zeros() as usize).min(2);
            let child = self.after(remnant, place, turns[place]);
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
    fn two(&mut self, remnant: &Remnant<K, 2>, alpha: Margin) -> Option<Margin> {
        let [a, b] = self.turns(remnant)?;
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
    fn one(&self, remnant: &Remnant<K, 1>) -> Margin {
        match self.remnants.last_flips(remnant) {
            (_, 0) => self.blocked(remnant),
            (is_ours, flips) => {
                self.remnants.lead(remnant) + select_unpredictable(is_ours, 2 * flips + 1, -2 * flips - 1)
            }
        }
    }

    /// All at once: then one branch, and not one for each, waits to learn which moves are legal.
    #[inline(always)]
    fn turns<const N: usize>(&self, remnant: &Remnant<K, N>) -> Option<[Turn; N]> {
        let (mut turns, mut any) = ([0; N], 0);
        for (place, turn) in turns.iter_mut().enumerate() {
            *turn = self.remnants.turn(remnant, place);
            any |= *turn;
        }
        (any != 0).then_some(turns)
    }

    #[inline(always)]
    fn after<const N: usize, const LEFT: usize>(
        &mut self,
        remnant: &Remnant<K, N>,
        place: usize,
        turn: Turn,
    ) -> Remnant<K, LEFT> {
        self.nodes += 1;
        self.remnants.after(remnant, place, turn)
    }

    #[inline(always)]
    fn passed<const N: usize>(&mut self, remnant: &Remnant<K, N>) -> Remnant<K, N> {
        self.nodes += 1;
        self.remnants.passed(remnant)
    }

    #[inline(always)]
    fn blocked<const N: usize>(&self, remnant: &Remnant<K, N>) -> Margin {
        self.rules.blocked_margin(self.remnants.lead(remnant), N as i32)
    }
}

/// How many of `empty` come before `square`.
#[inline(always)]
fn place_of(square: Square, empty: Bits) -> usize {
    (empty & (square.bit() - 1)).count_ones() as usize
}
