//! The flips that both layouts of a vector start from.

use std::arch::x86_64::*;

use crate::cpu::Avx2;
use crate::reversi::board::Board;
use crate::reversi::kernel::rays::RAYS;
use crate::reversi::square::Square;

impl Avx2 {
    #[inline(always)]
    pub(super) fn flips_by_axis(self, board: Board, square: Square) -> __m256i {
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

            // Downwards, smear the non-opponent squares to blot out all from the nearest on.
            let step = _mm256_setr_epi64x(1, 8, 9, 7);
            let mut blot = _mm256_andnot_si256(opponent, down);
            blot = _mm256_or_si256(blot, _mm256_srlv_epi64(blot, step));
            blot = _mm256_or_si256(blot, _mm256_srlv_epi64(blot, _mm256_slli_epi64(step, 1)));
            blot = _mm256_or_si256(blot, _mm256_srlv_epi64(blot, _mm256_slli_epi64(step, 2)));
            let run = _mm256_andnot_si256(blot, down);
            let end = _mm256_and_si256(_mm256_srlv_epi64(run, step), _mm256_and_si256(own, down));
            let flips_down = _mm256_andnot_si256(_mm256_cmpeq_epi64(end, _mm256_setzero_si256()), run);

            _mm256_or_si256(flips_up, flips_down)
        }
    }
}
