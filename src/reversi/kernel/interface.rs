//! What every kernel provides.

use super::children::{BATCH, Children, OrderingWeights};
use super::layers::{Head, Output, Rows};
use super::stage::{Other, Stage};
use super::view::Sight;
use crate::reversi::board::Board;
use crate::reversi::rules::Rules;
use crate::reversi::square::{Bits, Square};

pub(crate) trait Kernel: Copy + Send + Sync + 'static {
    type Sight: Sight;

    /// Runs `body` compiled for this kernel's instructions.
    ///
    /// Target features belong to a function, not to a call tree, so every
    /// recursive stage wraps its body in this, as an `#[inline(always)]` closure,
    /// and marks what it calls `#[inline(always)]`.
    #[inline(always)]
    fn run<R>(self, body: impl FnOnce() -> R) -> R {
        self.run_as(Other, body)
    }

    /// `run`, under the name of a `stage`.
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

    /// `run` for the hottest stages: arguments travel in registers, where a closure's captures go through memory.
    #[expect(clippy::too_many_arguments)]
    fn call<S: Stage, A, B, C, D, E, R>(
        self,
        stage: S,
        a: A,
        b: B,
        c: C,
        d: D,
        e: E,
        body: impl FnOnce(A, B, C, D, E) -> R,
    ) -> R;

    /// The empty squares on which the side to move would reverse something.
    fn moves(self, board: Board) -> Bits;

    /// The discs that a move on the empty `square` reverses.
    fn flips(self, board: Board, square: Square) -> Bits;

    /// Makes the lowest `BATCH` of `moves` and weighs them. `odd` is the quadrants with an odd number of empties.
    fn children(self, board: Board, moves: Bits, odd: Bits, weights: &OrderingWeights) -> Children;

    /// The least of `keys` that is at least `floor`. There must be one.
    fn least_from(self, keys: [u16; BATCH], floor: u16) -> u16;

    /// One for each square.
    fn sights(self) -> &'static [Self::Sight; 64];

    /// The network's output: each corner's rows summed, clipped and squared, then the head's two layers.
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
