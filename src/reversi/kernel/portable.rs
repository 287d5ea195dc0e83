//! The kernel for any CPU, and the twin that the vector kernels are tested against.

use super::Kernel;
use super::children::{BATCH, Child, Children, Tolls};
use super::lanes::Lanes;
use super::layers::*;
use super::rays::RAYS;
use crate::reversi::board::Board;
use crate::reversi::square::{Bits, Square, Squares};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Portable;

impl Kernel for Portable {
    #[inline(always)]
    fn call<A, B, C, D, E, R>(self, a: A, b: B, c: C, d: D, e: E, body: impl FnOnce(A, B, C, D, E) -> R) -> R {
        body(a, b, c, d, e)
    }

    #[inline(always)]
    fn moves(self, board: Board) -> Bits {
        board.own.run_ends(board.opponent) & board.empty_squares()
    }

    #[inline(always)]
    fn flips(self, board: Board, square: Square) -> Bits {
        let rays = &RAYS[square.index()];
        let mut flips = 0;
        for axis in 0..4 {
            // On each ray, the nearest square without an opponent's disc ends the run.
            let ends = rays.up[axis] & !board.opponent;
            let end = ends & ends.wrapping_neg() & board.own;
            flips |= end.saturating_sub(1) & rays.up[axis];

            let ends = rays.down[axis] & !board.opponent;
            let end = 1 << (ends | 1).ilog2() & ends & board.own;
            flips |= (end << 1).wrapping_neg() & rays.down[axis];
        }
        flips
    }

    #[inline(always)]
    fn children(self, board: Board, moves: Bits, odd: Bits, tolls: &Tolls) -> Children {
        let mut children = Children::NONE;
        for (lane, square) in (0..BATCH).zip(Squares(moves)) {
            let made = Child::new(board, square.bit(), self.flips(board, square));
            children.own[lane] = made.other;
            children.opponent[lane] = made.mover;
            children.replies[lane] = made.replies;
            children.keys[lane] = (made.cost(board, odd, tolls) as usize * BATCH + lane) as u16;
        }
        children
    }

    #[inline(always)]
    fn forward<R: Rows>(self, rows: &R, head: &Head) -> i32 {
        let mut sums = rows.stage_row().0.map(|corner| corner.map(i16::from));
        for rotation in 0..4 {
            let mut bytes: [i8; WIDTH] = bytemuck::cast(*rows.row(rotation, 0));
            for input in 1..R::INPUTS {
                for (byte, weight) in bytes.iter_mut().zip(rows.row(rotation, input).0.as_flattened()) {
                    *byte = byte.saturating_add(*weight);
                }
            }
            for (sum, byte) in sums.as_flattened_mut().iter_mut().zip(bytes) {
                *sum += i16::from(byte);
            }
            sums = [sums[1], sums[2], sums[3], sums[0]];
        }
        let mut active = [0; WIDTH];
        for (active, sum) in active.iter_mut().zip(sums.as_flattened()) {
            let sum = (*sum).clamp(0, HIGHEST_SUM) as u16;
            *active = ((sum * sum + (1 << (SQUARE_SHIFT - 1))) >> SQUARE_SHIFT) as i16;
        }
        let mut output = 0i32;
        for unit in 0..HIDDEN {
            let products = active.iter().zip(&head.by_unit[unit]).map(|(&a, &w)| i32::from(a) * i32::from(w));
            let hidden = products.fold(head.biases[unit], i32::wrapping_add).max(0) >> HIDDEN_SHIFT;
            output = output.wrapping_add(hidden.wrapping_mul(head.outputs[unit]));
        }
        output
    }
}
