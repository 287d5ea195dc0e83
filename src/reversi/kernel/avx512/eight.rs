//! Batched children with AVX-512: each of the 8 lanes holds a move, not an axis as in `flips`.

use std::arch::x86_64::*;

use bytemuck::cast;

use crate::cpu::Avx512;
use crate::reversi::board::Board;
use crate::reversi::kernel::children::{Child, Children, OrderingWeights};
use crate::reversi::kernel::lanes::{AXES, Lanes, lanewise, operators};
use crate::reversi::square::{Bits, COLUMN_A};

/// Truth tables for `vpternlog`: `(a ^ b) & c` and `a | b & c`. Written as plain expressions, they compile to 50%
/// more instructions.
pub(super) const DIFFER_AND: i32 = (0xf0 ^ 0xcc) & 0xaa;
pub(super) const OR_BOTH: i32 = 0xf0 | 0xcc & 0xaa;

#[derive(Clone, Copy)]
struct Eight(__m512i);

operators! { Eight:
    BitAnd::bitand = _mm512_and_si512, BitOr::bitor = _mm512_or_si512, BitXor::bitxor = _mm512_xor_si512,
    Add::add = _mm512_add_epi64, Shl::shl = _mm512_sllv_epi64, Shr::shr = _mm512_srlv_epi64
}

impl Lanes for Eight {
    lanewise! {
        fn splat(_a, value: Bits) = _mm512_set1_epi64(value as i64);
        fn andnot(a, b: Self) = _mm512_andnot_si512(b.0, a);
        fn shl(a, by: u32) = _mm512_sll_epi64(a, _mm_cvtsi32_si128(by as i32));
        fn shr(a, by: u32) = _mm512_srl_epi64(a, _mm_cvtsi32_si128(by as i32));
        fn or_both(a, b: Self, c: Self) = _mm512_ternarylogic_epi64(a, b.0, c.0, OR_BOTH);
        fn count_times(a, weight: u8) = _mm512_mul_epu32(_mm512_popcnt_epi64(a), _mm512_set1_epi64(weight.into()));
    }
}

impl Eight {
    /// The flips of a move on each lane's square. `self` is the mover's discs.
    #[inline(always)]
    fn flips(self, opponent: Self, squares: Self) -> Self {
        const RAYS_FROM_A1: [Bits; 4] = [0xfe, COLUMN_A << 8, 0x8040_2010_0804_0200, 0x0002_0408_1020_4080];
        let squares = squares & self.splat(63);
        let from_top = squares ^ self.splat(63);
        let mut flips = [self.splat(0).0; 2];
        for axis in 0..4 {
            let opponent = (opponent & self.splat(AXES[axis].1)).0;
            let up = (self.splat(RAYS_FROM_A1[axis]) << squares).0;
            let down = (self.splat(RAYS_FROM_A1[axis].reverse_bits()) >> from_top).0;
            // SAFETY: `self` exists, so the CPU has AVX-512 F and CD.
            unsafe {
                let ends = _mm512_andnot_si512(opponent, up);
                let up = _mm512_ternarylogic_epi64(ends, _mm512_add_epi64(ends, self.splat(!0).0), up, DIFFER_AND);
                let above_end = _mm512_lzcnt_epi64(_mm512_andnot_si512(opponent, down));
                let down = _mm512_and_si512(_mm512_srav_epi64(self.splat(1 << 63).0, above_end), down);
                for (flips, run) in flips.iter_mut().zip([up, down]) {
                    let closed = _mm512_test_epi64_mask(run, self.0);
                    *flips = _mm512_mask_ternarylogic_epi64(*flips, closed, run, opponent, OR_BOTH);
                }
            }
        }
        Self(flips[0]) | Self(flips[1])
    }
}

#[inline(always)]
pub(super) fn children(_proof: Avx512, board: Board, moves: Bits, odd: Bits, weights: &OrderingWeights) -> Children {
    const INDICES: [u8; 64] = {
        let mut indices = [0; 64];
        let mut index = 0;
        while index < 64 {
            indices[index] = index as u8;
            index += 1;
        }
        indices
    };
    // SAFETY: the token proves AVX-512 VBMI2.
    let squares = Eight(unsafe {
        _mm512_cvtepu8_epi64(_mm512_castsi512_si128(_mm512_maskz_compress_epi8(moves, cast(INDICES))))
    });
    let flips = squares.splat(board.own).flips(squares.splat(board.opponent), squares);
    let made = Child::new(board, squares.splat(1) << (squares & squares.splat(63)), flips);
    let keys = made.cost(board, odd, weights).shl(3) + Eight(cast([0u64, 1, 2, 3, 4, 5, 6, 7]));
    let used = (1u64 << moves.count_ones()).wrapping_sub(1) as u8;
    // SAFETY: as above.
    let keys = unsafe { _mm512_mask_cvtepi64_epi16(_mm_set1_epi16(-1), used, keys.0) };
    Children { own: cast(made.other.0), opponent: cast(made.mover.0), replies: cast(made.replies.0), keys: cast(keys) }
}
