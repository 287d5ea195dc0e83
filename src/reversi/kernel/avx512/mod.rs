//! The AVX-512 kernel.

mod eight;
mod network;

use std::arch::x86_64::*;

use self::eight::{DIFFER_AND, OR_BOTH};
use super::Kernel;
use super::avx2::union_of_lanes;
use super::children::{BATCH, Children, OrderingWeights};
use super::layers::{Head, Output, Rows};
use super::rays::RAYS;
use super::stage::Stage;
use crate::cpu::{Avx2, Avx512};
use crate::reversi::board::Board;
use crate::reversi::square::{Bits, Square};

impl Kernel for Avx512 {
    type LineTables = <Avx2 as Kernel>::LineTables;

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
        // SAFETY: `self` exists, so `detect` found every feature.
        unsafe { S::avx512(a, b, c, d, e, body) }
    }

    /// The compiler turns the AVX2 code's pairs of logic operations into single ternary ones.
    #[inline(always)]
    fn moves(self, board: Board) -> Bits {
        self.avx2().moves(board)
    }

    #[inline(always)]
    fn flips(self, board: Board, square: Square) -> Bits {
        let rays = &RAYS[square.index()];
        // SAFETY: `self` proves AVX-512 F, CD and VL.
        unsafe {
            let own = _mm256_set1_epi64x(board.own as i64);
            let opponent = _mm256_set1_epi64x(board.opponent as i64);
            let (up, down): (__m256i, __m256i) = (bytemuck::cast(rays.up), bytemuck::cast(rays.down));
            let ends = _mm256_andnot_si256(opponent, up);
            let up = _mm256_ternarylogic_epi64(ends, _mm256_add_epi64(ends, _mm256_set1_epi64x(-1)), up, DIFFER_AND);
            let above_end = _mm256_lzcnt_epi64(_mm256_andnot_si256(opponent, down));
            let down = _mm256_and_si256(_mm256_srav_epi64(_mm256_set1_epi64x(i64::MIN), above_end), down);
            // Each ray now ends at its nearest square without an opponent disc, and flips only if that square is
            // ours.
            let flips = _mm256_maskz_and_epi64(_mm256_test_epi64_mask(up, own), up, opponent);
            union_of_lanes(_mm256_mask_ternarylogic_epi64(
                flips,
                _mm256_test_epi64_mask(down, own),
                down,
                opponent,
                OR_BOTH,
            ))
        }
    }

    #[inline(always)]
    fn children(self, board: Board, moves: Bits, odd: Bits, weights: &OrderingWeights) -> Children {
        eight::children(self, board, moves, odd, weights)
    }

    #[inline(always)]
    fn min_key_from(self, keys: [u16; BATCH], floor: u16) -> u16 {
        self.avx2().min_key_from(keys, floor)
    }

    #[inline(always)]
    fn line_tables(self) -> &'static [Self::LineTables; 64] {
        self.avx2().line_tables()
    }

    #[inline(always)]
    fn forward(self, rows: &impl Rows, head: &Head) -> Output {
        network::forward(self, rows, head)
    }
}
