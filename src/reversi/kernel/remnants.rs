//! The last four squares and fewer, where most of a proof's nodes are. Each kernel keeps such a position its own way.

use crate::reversi::board::Board;
use crate::reversi::square::Bits;

/// What a move does, in a kernel's own terms. 0 if it reverses nothing.
pub(crate) type Turn = Bits;

pub(crate) trait Remnants: Copy {
    /// A position with `N` empty squares. Each has a *place*, from 0, in the order of the squares.
    type Remnant<const N: usize>: Copy;

    fn remnant<const N: usize>(self, board: Board) -> Self::Remnant<N>;

    fn turn<const N: usize>(self, remnant: &Self::Remnant<N>, place: usize) -> Turn;

    /// The position after a legal `turn` at `place`. `LEFT` is `N - 1`.
    fn after<const N: usize, const LEFT: usize>(
        self,
        remnant: &Self::Remnant<N>,
        place: usize,
        turn: Turn,
    ) -> Self::Remnant<LEFT>;

    fn passed<const N: usize>(self, remnant: &Self::Remnant<N>) -> Self::Remnant<N>;

    /// The mover's discs less the other side's.
    fn lead<const N: usize>(self, remnant: &Self::Remnant<N>) -> i32;

    /// Whether the side to move can play the last square, and how many discs are reversed by whoever plays it.
    fn last_flips(self, remnant: &Self::Remnant<1>) -> (bool, i32);
}

/// The place of the `number`th square that is left when the one at `place` is filled.
#[inline(always)]
pub(super) fn skipping(place: usize, number: usize) -> usize {
    number + usize::from(number >= place)
}
