//! The last squares on a whole board.

use std::hint::select_unpredictable;

use super::flips::flips;
use super::last_move::count_last_flips;
use crate::cpu::Portable;
use crate::reversi::board::Board;
use crate::reversi::kernel::remnants::{Remnants, Turn, skipping};
use crate::reversi::square::Square;

#[derive(Clone, Copy)]
pub(crate) struct Remnant<const N: usize> {
    board: Board,
    squares: [Square; N],
}

impl Remnants for Portable {
    type Remnant<const N: usize> = Remnant<N>;

    #[inline(always)]
    fn remnant<const N: usize>(self, board: Board) -> Remnant<N> {
        let (mut squares, mut empty) = ([Square::from_index(0); N], board.empty_squares());
        for square in &mut squares {
            *square = Square::first_of(empty);
            empty &= empty - 1;
        }
        Remnant { board, squares }
    }

    #[inline(always)]
    fn turn<const N: usize>(self, remnant: &Remnant<N>, place: usize) -> Turn {
        flips(remnant.board, remnant.squares[place])
    }

    #[inline(always)]
    fn after<const N: usize, const LEFT: usize>(self, remnant: &Remnant<N>, place: usize, turn: Turn) -> Remnant<LEFT> {
        let squares = std::array::from_fn(|number| remnant.squares[skipping(place, number)]);
        Remnant { board: remnant.board.played(remnant.squares[place], turn), squares }
    }

    #[inline(always)]
    fn passed<const N: usize>(self, remnant: &Remnant<N>) -> Remnant<N> {
        Remnant { board: remnant.board.passed(), ..*remnant }
    }

    #[inline(always)]
    fn lead<const N: usize>(self, remnant: &Remnant<N>) -> i32 {
        2 * remnant.board.own.count_ones() as i32 - (64 - N as i32)
    }

    #[inline(always)]
    fn last_flips(self, remnant: &Remnant<1>) -> (bool, i32) {
        let (gained, lost) = count_last_flips(remnant.board.own, remnant.squares[0]);
        (gained != 0, select_unpredictable(gained != 0, gained, lost))
    }
}
