//! The AVX-512 kernel.

use std::arch::x86_64::*;

use super::Kernel;
use super::avx2::{Avx2, union_of_lanes};
use super::rays::RAYS;
use crate::reversi::board::Board;
use crate::reversi::square::{Bits, Square};

/// Evidence that this CPU has AVX-512 as Ice Lake and Zen 4 know it; only `detect` can make one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx512(Avx2);

impl Avx512 {
    pub(super) fn detect() -> Option<Self> {
        let found = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512cd")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vnni")
            && is_x86_feature_detected!("avx512vpopcntdq");
        Avx2::detect().filter(|_| found).map(Self)
    }
}

impl Kernel for Avx512 {
    #[inline(always)]
    fn run<R>(self, body: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        #[target_feature(enable = "avx512f,avx512bw,avx512cd,avx512dq,avx512vl,avx512vnni,avx512vpopcntdq")]
        fn shell<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
        // SAFETY: `self` exists, so `detect` found every feature that the shell enables.
        unsafe { shell(body) }
    }

    /// The compiler turns the AVX2 code's pairs of logic operations into single ternary ones.
    #[inline(always)]
    fn moves(self, board: Board) -> Bits {
        self.0.moves(board)
    }

    #[inline(always)]
    fn flips(self, board: Board, square: Square) -> Bits {
        let rays = &RAYS[square.index()];
        // SAFETY: `self` proves AVX-512 F, CD and VL.
        unsafe {
            let own = _mm256_set1_epi64x(board.own as i64);
            let opponent = _mm256_set1_epi64x(board.opponent as i64);
            let (up, down): (__m256i, __m256i) = (bytemuck::cast(rays.up), bytemuck::cast(rays.down));
            let all = _mm256_set1_epi64x(-1);

            let ends = _mm256_andnot_si256(opponent, up);
            let through_end = _mm256_and_si256(_mm256_xor_si256(ends, _mm256_add_epi64(ends, all)), up);
            let flips_up = _mm256_maskz_and_epi64(_mm256_test_epi64_mask(through_end, own), through_end, opponent);

            let above_end = _mm256_lzcnt_epi64(_mm256_andnot_si256(opponent, down));
            let end = _mm256_and_si256(_mm256_srlv_epi64(_mm256_set1_epi64x(i64::MIN), above_end), own);
            let past_end = _mm256_sub_epi64(_mm256_setzero_si256(), end);
            let flips_down = _mm256_and_si256(past_end, _mm256_and_si256(down, opponent));

            union_of_lanes(_mm256_or_si256(flips_up, flips_down))
        }
    }
}
