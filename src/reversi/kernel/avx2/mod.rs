//! The AVX2 kernel: the four axes of the board take a 64-bit lane each.

mod four;
mod line_tables;
mod network;

use std::arch::x86_64::*;

use super::Kernel;
use super::children::{BATCH, Children, OrderingWeights};
use super::layers::{Head, Output, Rows};
use super::rays::RAYS;
use super::stage::Stage;
use crate::cpu::Avx2;
use crate::reversi::board::Board;
use crate::reversi::square::{Bits, COLUMN_A, COLUMN_H, Square};

impl Kernel for Avx2 {
    type LineTables = line_tables::Selectors;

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
        unsafe { S::avx2(a, b, c, d, e, body) }
    }

    #[inline(always)]
    fn moves(self, board: Board) -> Bits {
        const INNER: i64 = !(COLUMN_A | COLUMN_H) as i64;
        // SAFETY: `self` proves AVX2.
        unsafe {
            let step = _mm256_setr_epi64x(1, 8, 9, 7);
            let double_step = _mm256_add_epi64(step, step);
            let own = _mm256_set1_epi64x(board.own as i64);
            let no_wrap = _mm256_setr_epi64x(INNER, -1, INNER, INNER);
            let opponent = _mm256_and_si256(_mm256_set1_epi64x(board.opponent as i64), no_wrap);

            let mut up = _mm256_and_si256(opponent, _mm256_sllv_epi64(own, step));
            let mut down = _mm256_and_si256(opponent, _mm256_srlv_epi64(own, step));
            up = grown(up, opponent, _mm256_sllv_epi64(up, step));
            down = grown(down, opponent, _mm256_srlv_epi64(down, step));
            let pairs_up = _mm256_and_si256(opponent, _mm256_sllv_epi64(opponent, step));
            let pairs_down = _mm256_srlv_epi64(pairs_up, step);
            for _ in 0..2 {
                up = grown(up, pairs_up, _mm256_sllv_epi64(up, double_step));
                down = grown(down, pairs_down, _mm256_srlv_epi64(down, double_step));
            }
            let ends = _mm256_or_si256(_mm256_sllv_epi64(up, step), _mm256_srlv_epi64(down, step));
            union_of_lanes(ends) & board.empty_squares()
        }
    }

    #[inline(always)]
    fn flips(self, board: Board, square: Square) -> Bits {
        // SAFETY: `self` proves AVX2.
        unsafe { union_of_lanes(self.flips_by_axis(board, square)) }
    }

    #[inline(always)]
    fn children(self, board: Board, moves: Bits, odd: Bits, weights: &OrderingWeights) -> Children {
        four::children(self, board, moves, odd, weights)
    }

    #[inline(always)]
    fn min_key_from(self, keys: [u16; BATCH], floor: u16) -> u16 {
        // SAFETY: `self` proves AVX2.
        let above = unsafe {
            _mm_cvtsi128_si32(_mm_minpos_epu16(_mm_sub_epi16(bytemuck::cast(keys), _mm_set1_epi16(floor as i16))))
        };
        floor.wrapping_add(above as u16)
    }

    #[inline(always)]
    fn line_tables(self) -> &'static [Self::LineTables; 64] {
        line_tables::line_tables(self)
    }

    #[inline(always)]
    fn forward(self, rows: &impl Rows, head: &Head) -> Output {
        network::forward(self, rows, head)
    }
}

/// `run | (through & stepped)`.
#[inline]
#[target_feature(enable = "avx2")]
fn grown(run: __m256i, through: __m256i, stepped: __m256i) -> __m256i {
    _mm256_or_si256(run, _mm256_and_si256(through, stepped))
}

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn union_of_lanes(lanes: __m256i) -> Bits {
    let halves = _mm_or_si128(_mm256_castsi256_si128(lanes), _mm256_extracti128_si256(lanes, 1));
    _mm_cvtsi128_si64(_mm_or_si128(halves, _mm_unpackhi_epi64(halves, halves))) as Bits
}

impl Avx2 {
    /// The flips of a move on `square`, with one axis in each lane.
    #[inline(always)]
    fn flips_by_axis(self, board: Board, square: Square) -> __m256i {
        let rays = &RAYS[square.index()];
        // SAFETY: `self` proves AVX2.
        unsafe {
            let own = _mm256_set1_epi64x(board.own as i64);
            let opponent = _mm256_set1_epi64x(board.opponent as i64);
            let (up, down): (__m256i, __m256i) = (bytemuck::cast(rays.up), bytemuck::cast(rays.down));

            // Upwards, subtracting one finds the nearest square without an opponent's disc.
            let ends = _mm256_andnot_si256(opponent, up);
            let through_end = _mm256_xor_si256(ends, _mm256_add_epi64(ends, _mm256_set1_epi64x(-1)));
            let through_end = _mm256_and_si256(through_end, up);
            let run = _mm256_andnot_si256(own, through_end);
            let flips_up = _mm256_andnot_si256(_mm256_cmpeq_epi64(run, through_end), run);

            // Downwards, smear the non-opponent squares to mask the ray from the nearest of them onwards.
            let step = _mm256_setr_epi64x(1, 8, 9, 7);
            let mut blocked = _mm256_andnot_si256(opponent, down);
            blocked = _mm256_or_si256(blocked, _mm256_srlv_epi64(blocked, step));
            blocked = _mm256_or_si256(blocked, _mm256_srlv_epi64(blocked, _mm256_slli_epi64(step, 1)));
            blocked = _mm256_or_si256(blocked, _mm256_srlv_epi64(blocked, _mm256_slli_epi64(step, 2)));
            let run = _mm256_andnot_si256(blocked, down);
            let end = _mm256_and_si256(_mm256_srlv_epi64(run, step), _mm256_and_si256(own, down));
            let flips_down = _mm256_andnot_si256(_mm256_cmpeq_epi64(end, _mm256_setzero_si256()), run);

            _mm256_or_si256(flips_up, flips_down)
        }
    }
}
