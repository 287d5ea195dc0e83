//! Move generation, flips and network inference, once for each instruction set.
//!
//! `Kernel` is implemented on the CPU-feature tokens from `cpu`. The search is generic over it, so dispatch happens
//! once per search.

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
pub(crate) mod children;
mod lanes;
pub(crate) mod last_empties;
pub(crate) mod layers;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
mod rays;
pub(crate) mod stage;
#[cfg(test)]
mod tests;
pub(crate) mod view;

use self::children::{BATCH, Children, OrderingWeights};
use self::layers::{Head, Output, Rows};
use self::stage::{Other, Stage};
use self::view::LineTables;
use crate::reversi::board::Board;
use crate::reversi::rules::Rules;
use crate::reversi::square::{Bits, Square};

/// The innermost loops of the search, for one instruction set.
pub(crate) trait Kernel: Copy + Send + Sync + 'static {
    type LineTables: LineTables;

    /// Runs `body` compiled for this kernel's instructions.
    ///
    /// Target features belong to a function, not to a call tree, so every
    /// recursive stage wraps its body in this, as an `#[inline(always)]` closure,
    /// and marks what it calls `#[inline(always)]`.
    #[inline(always)]
    fn run<R>(self, body: impl FnOnce() -> R) -> R {
        self.run_as(Other, body)
    }

    /// `run`, shown in profiles under the name of `stage`.
    #[inline(always)]
    fn run_as<R>(self, stage: impl Stage, body: impl FnOnce() -> R) -> R {
        self.call(
            stage,
            (),
            (),
            (),
            (),
            (),
            #[inline(always)]
            move |(), (), (), (), ()| body(),
        )
    }

    /// `run_as` for the hottest stages: the arguments are passed in registers, whereas captures go through memory.
    ///
    /// This default enables no feature. It suits a kernel within the target's baseline, as NEON is on 64-bit ARM.
    #[expect(clippy::too_many_arguments)]
    #[inline(always)]
    fn call<S: Stage, A, B, C, D, E, R>(
        self,
        _: S,
        a: A,
        b: B,
        c: C,
        d: D,
        e: E,
        body: impl FnOnce(A, B, C, D, E) -> R,
    ) -> R {
        S::portable(a, b, c, d, e, body)
    }

    /// Move generation: the empty squares on which the side to move would flip a disc.
    fn moves(self, board: Board) -> Bits;

    /// The discs that a move on the empty `square` flips.
    fn flips(self, board: Board, square: Square) -> Bits;

    /// Makes the lowest `BATCH` of `moves`, with their ordering costs. `odd` is the quadrants with an odd number of
    /// empties.
    fn children(self, board: Board, moves: Bits, odd: Bits, weights: &OrderingWeights) -> Children;

    /// The smallest of `keys` that is at least `floor`. There must be one.
    fn min_key_from(self, keys: [u16; BATCH], floor: u16) -> u16;

    /// The line tables of each square, for the last 4 empties.
    fn line_tables(self) -> &'static [Self::LineTables; 64];

    /// The network's forward pass: each corner's rows are summed, clipped and squared, then go through the head's 2
    /// layers.
    fn forward(self, rows: &impl Rows, head: &Head) -> Output;

    /// `moves`, or the centre placements that the rules put first.
    #[inline(always)]
    fn legal_squares(self, board: Board, rules: Rules) -> Bits {
        match rules.placements(board) {
            0 => self.moves(board),
            placements => placements,
        }
    }

    /// `flips`, or nothing for a centre placement.
    #[inline(always)]
    fn legal_flips(self, board: Board, square: Square, rules: Rules) -> Bits {
        if rules.placements(board) == 0 { self.flips(board, square) } else { 0 }
    }
}
