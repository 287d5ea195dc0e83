//! The kernel for any CPU, and the twin that the vector kernels are tested against.

use super::Kernel;
use super::layers::*;
use super::rays::RAYS;
use crate::reversi::board::Board;
use crate::reversi::square::{Bits, COLUMN_A, COLUMN_H, Square};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Portable;

impl Kernel for Portable {
    #[inline(always)]
    fn run<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }

    #[inline(always)]
    fn moves(self, board: Board) -> Bits {
        // A run that touched column a or h would wrap round to the next row.
        let inner = board.opponent & !(COLUMN_A | COLUMN_H);
        let ends = run_ends(board.own, inner, 1)
            | run_ends(board.own, board.opponent, 8)
            | run_ends(board.own, inner, 9)
            | run_ends(board.own, inner, 7);
        ends & board.empty_squares()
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
            *active = (sum >> ROW_SHIFT).clamp(0, 127);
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

/// The squares just past each run of `opponent` that starts beside `own`, both ways along one axis.
#[inline(always)]
fn run_ends(own: Bits, opponent: Bits, shift: u32) -> Bits {
    // Two single steps and two double steps cover a run of six.
    let mut up = opponent & own << shift;
    let mut down = opponent & own >> shift;
    up |= opponent & up << shift;
    down |= opponent & down >> shift;
    let pairs_up = opponent & opponent << shift;
    let pairs_down = pairs_up >> shift;
    for _ in 0..2 {
        up |= pairs_up & up << (2 * shift);
        down |= pairs_down & down >> (2 * shift);
    }
    up << shift | down >> shift
}
