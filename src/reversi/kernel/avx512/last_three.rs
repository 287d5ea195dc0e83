//! The last three squares without a branch: a lane plays them in each of their six orders.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::eight::Eight;
use crate::cpu::Avx512;
use crate::reversi::board::Board;
use crate::reversi::kernel::interface::{Ending, NO_MOVE};
use crate::reversi::kernel::lanes::Lanes;
use crate::reversi::rules::Rules;
use crate::reversi::square::Square;

/// For each of the three turns, which square each lane plays. Lanes that share a first move are neighbours.
const ORDERS: [[u64; 8]; 3] = [[0, 0, 1, 1, 2, 2, 0, 0], [1, 2, 0, 2, 0, 1, 1, 2], [2, 1, 2, 0, 1, 0, 2, 1]];
const USED: u8 = 0b11_1111;
const FIRST_OF_PAIRS: u8 = 0b01_0101;

#[inline(always)]
pub(super) fn solve(_proof: Avx512, board: Board, alpha: i32, squares: [Square; 3], rules: Rules) -> Ending {
    // SAFETY: the proof covers AVX-512 F, DQ and VPOPCNTDQ.
    unsafe {
        let packed = squares[0].index() | squares[1].index() << 8 | squares[2].index() << 16;
        let packed = Eight(_mm512_set1_epi64(packed as i64));
        let (one, index_bits) = (packed.splat(1), packed.splat(63));
        let first = packed >> Eight(cast(ORDERS[0])).shl(3) & index_bits;
        let second = packed >> Eight(cast(ORDERS[1])).shl(3) & index_bits;
        let third = packed >> Eight(cast(ORDERS[2])).shl(3) & index_bits;

        let (own, opponent) = (packed.splat(board.own), packed.splat(board.opponent));
        let flips = own.flips(opponent, first);
        let legal = _mm512_mask_test_epi64_mask(USED, flips.0, flips.0);
        let (own, opponent) = (own ^ flips ^ one << first, opponent ^ flips);

        // The second move is ours only if the opponent has neither square.
        let (lost, gained) = (opponent.flips(own, second), own.flips(opponent, second));
        let theirs = _mm512_test_epi64_mask(lost.0, lost.0);
        let either = _mm512_or_si512(lost.0, partner(lost.0));
        let passed = _mm512_testn_epi64_mask(either, either);
        let ours = _mm512_mask_test_epi64_mask(passed, gained.0, gained.0);
        let two_left = margin(own.0, 62, rules);
        let placed = one << second;
        let own = Eight(_mm512_mask_blend_epi64(passed, (own ^ lost).0, (own ^ gained ^ placed).0));
        let opponent = (own ^ one << third) ^ packed.splat(!0);

        // The last square goes to whoever is next, or failing that to the other side.
        let (gained, lost) = (own.flips(opponent, third), opponent.flips(own, third));
        let (we_can, they_can) = (_mm512_test_epi64_mask(gained.0, gained.0), _mm512_test_epi64_mask(lost.0, lost.0));
        let we_take = we_can & !(passed & they_can);
        let last = _mm512_mask_blend_epi64(we_take, (own ^ lost).0, (own ^ gained ^ one << third).0);
        let margins = _mm512_mask_blend_epi64(we_can | they_can, margin(own.0, 63, rules), margin(last, 64, rules));

        // Back up through the second move, and then the first as far as a cut-off.
        let least = _mm512_mask_mov_epi64(_mm512_set1_epi64((-NO_MOVE).into()), theirs, margins);
        let most = _mm512_mask_mov_epi64(_mm512_set1_epi64(NO_MOVE.into()), ours, margins);
        let margins = _mm512_mask_max_epi64(_mm512_min_epi64(least, partner(least)), passed, most, partner(most));
        let blocked = passed & !(ours | ours >> 1);
        let margins = _mm512_mask_mov_epi64(margins, blocked, two_left);
        let cuts = _mm512_mask_cmpgt_epi64_mask(legal & FIRST_OF_PAIRS, margins, _mm512_set1_epi64(alpha.into()));
        let tried = (cuts ^ cuts.wrapping_sub(1)) & legal & FIRST_OF_PAIRS;
        let shortfalls = _mm512_sub_epi64(_mm512_set1_epi64(64), margins);
        let shortfalls = _mm512_mask_cvtepi64_epi16(_mm_set1_epi16(64 - NO_MOVE as i16), tried, shortfalls);
        Ending {
            margin: 64 - i32::from(_mm_cvtsi128_si32(_mm_minpos_epu16(shortfalls)) as u16),
            nodes: (tried | (tried & passed) << 1).count_ones() + ((tried | tried << 1) & (theirs | ours)).count_ones(),
        }
    }
}

/// Exchanges the two lanes of each pair.
#[inline]
#[target_feature(enable = "avx512f")]
fn partner(lanes: __m512i) -> __m512i {
    _mm512_shuffle_epi32(lanes, _MM_PERM_BADC)
}

/// `Rules::final_margin` of each lane, when the board holds `discs` in all.
#[inline]
#[target_feature(enable = "avx512f,avx512vpopcntdq")]
fn margin(own: __m512i, discs: i64, rules: Rules) -> __m512i {
    let count = _mm512_popcnt_epi64(own);
    let lead = _mm512_sub_epi64(_mm512_add_epi64(count, count), _mm512_set1_epi64(discs));
    if discs == 64 {
        return lead;
    }
    // A lead is at least as large as the one or two empties, so clamping it gives them its sign.
    let empties =
        _mm512_max_epi64(_mm512_min_epi64(lead, _mm512_set1_epi64(64 - discs)), _mm512_set1_epi64(discs - 64));
    _mm512_maskz_add_epi64(if rules.counts_blocked_games() { !0 } else { 0 }, lead, empties)
}
