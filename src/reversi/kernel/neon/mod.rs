//! The NEON kernel, for 64-bit ARM. ARM reverses the bits of a word in 1 instruction, so the second lane of a vector
//! holds the board turned half round, and what works towards higher bits serves all 8 directions.

mod line_tables;
mod network;
mod two;

use std::arch::aarch64::*;

use bytemuck::cast;

use self::two::Two;
use super::Kernel;
use super::children::{BATCH, Children, OrderingWeights};
use super::lanes::{AXES, Lanes};
use super::layers::{Head, Output, Rows};
use super::rays::RAYS;
use crate::cpu::Neon;
use crate::reversi::board::Board;
use crate::reversi::square::{Bits, Square};

impl Kernel for Neon {
    type LineTables = line_tables::Tables;

    #[inline(always)]
    fn moves(self, board: Board) -> Bits {
        let (own, opponent) = (both_ways(board.own), both_ways(board.opponent));
        let [row, column, falling, rising] = AXES;
        let up = |axis| own.ends_along(axis, opponent).0;
        union_of_ways(up(row) | up(column) | up(falling) | up(rising)) & board.empty_squares()
    }

    #[inline(always)]
    fn flips(self, board: Board, square: Square) -> Bits {
        union_of_ways(flips_both_ways(board, square))
    }

    #[inline(always)]
    fn children(self, board: Board, moves: Bits, odd: Bits, weights: &OrderingWeights) -> Children {
        two::children(board, moves, odd, weights)
    }

    #[inline(always)]
    fn min_key_from(self, keys: [u16; BATCH], floor: u16) -> u16 {
        // Keys below `floor` wrap round to the top.
        // SAFETY: the target has NEON.
        floor.wrapping_add(unsafe { vminvq_u16(vsubq_u16(cast(keys), vdupq_n_u16(floor))) })
    }

    #[inline(always)]
    fn line_tables(self) -> &'static [Self::LineTables; 64] {
        &line_tables::LINE_TABLES
    }

    #[inline(always)]
    fn forward(self, rows: &impl Rows, head: &Head) -> Output {
        network::forward(rows, head)
    }
}

/// `squares` in the first lane, and turned half round in the second.
#[inline(always)]
fn both_ways(squares: Bits) -> Two {
    Two(cast([squares, squares.reverse_bits()]))
}

/// The squares of both lanes, with the second turned back.
#[inline(always)]
fn union_of_ways(ways: Two) -> Bits {
    let [upright, turned]: [Bits; 2] = cast(ways.0);
    upright | turned.reverse_bits()
}

/// A square's rays in 1 cache line. For each axis: the ray upwards, and the ray downwards turned half round.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct RaysBothWays([[Bits; 2]; 4]);

static RAYS_BOTH_WAYS: [RaysBothWays; 64] = {
    let (mut rays, mut index) = ([RaysBothWays([[0; 2]; 4]); 64], 0);
    while index < 64 * 4 {
        let (square, axis) = (index / 4, index % 4);
        rays[square].0[axis] = [RAYS[square].up[axis], RAYS[square].down[axis].reverse_bits()];
        index += 1;
    }
    rays
};

/// The flips of a move on `square`: those upwards in the first lane, and the others, turned, in the second.
#[inline(always)]
fn flips_both_ways(board: Board, square: Square) -> Two {
    let (own, opponent) = (both_ways(board.own), both_ways(board.opponent));
    let (mut flips, one) = (own.splat(0), own.splat(1));
    for ray in RAYS_BOTH_WAYS[square.index()].0 {
        let ray = Two(cast(ray));
        // The carry stops at the ray's nearest square without an opponent's disc.
        let outflank = (opponent.or_not(ray) + one) & ray & own;
        // Saturation leaves nothing where there is no outflank.
        flips = ray.select(outflank.saturating_sub(one), flips);
    }
    flips
}
