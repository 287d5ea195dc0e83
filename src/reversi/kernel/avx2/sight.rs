//! Views by byte shuffles.

use std::arch::x86_64::*;
use std::sync::OnceLock;

use bytemuck::{Zeroable, cast};

use crate::cpu::Avx2;
use crate::reversi::kernel::view::{Outline, Sight, Slot, View, all_slots};
use crate::reversi::square::{Bits, Square};

/// Makes a view out of another word: each bit tells whether a byte of that word has any of some bits.
#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(64))]
struct Selector {
    bytes: [u8; 32],
    bits: [u8; 32],
}

/// In `Selector::bytes`, marks the square that a move fills. A shuffle takes it for no byte at all.
const FILLED: u8 = 0x80;

/// It holds a token, so it is proof of AVX2.
#[repr(C)]
pub(crate) struct Selectors {
    outline: Outline,
    /// The binary digits of each square's count of nearer ones.
    distances: [View; 3],
    /// From a bitboard.
    of_board: Selector,
    /// For a move on each square: from its brackets, the discs here that it reverses.
    of_move: [Selector; 64],
    _proof: Avx2,
}

/// 264 KiB, of which a few empty squares use a cache line for each pair.
#[inline(always)]
pub(super) fn sights(proof: Avx2) -> &'static [Selectors; 64] {
    static SIGHTS: OnceLock<Box<[Selectors; 64]>> = OnceLock::new();
    SIGHTS.get_or_init(|| {
        let slots = all_slots();
        // For a move and a square: the byte of the move's brackets, and the bits of it, that reverse the square.
        let mut reversers = [[(0, 0); 64]; 64];
        for (played, reversers) in reversers.iter_mut().enumerate() {
            slots[played].iter().for_each(|slot| reversers[slot.square.index()] = (slot.bit as u8 / 8, slot.beyond));
            reversers[played] = (FILLED, 0);
        }
        let sight = |slots: &Vec<Slot>| {
            let (outline, distances, of_board, of_move) = Zeroable::zeroed();
            let mut sight = Selectors { outline, distances, of_board, of_move, _proof: proof };
            slots.iter().for_each(|slot| sight.add(slot, &reversers));
            sight
        };
        slots.iter().map(sight).collect::<Box<[_]>>().try_into().ok().expect("there are 64 squares")
    })
}

impl Selectors {
    fn add(&mut self, slot @ &Slot { square, bit, distance, .. }: &Slot, reversers: &[[(u8, u8); 64]; 64]) {
        self.outline.add(slot);
        for (digit, view) in self.distances.iter_mut().enumerate() {
            *view |= (distance as View >> digit & 1) << bit;
        }
        (self.of_board.bytes[bit], self.of_board.bits[bit]) = (square.row(), 1 << square.column());
        for (selector, reversers) in self.of_move.iter_mut().zip(reversers) {
            (selector.bytes[bit], selector.bits[bit]) = reversers[square.index()];
        }
    }

    /// `word` is in every lane.
    #[inline(always)]
    fn select(&self, word: __m256i, selector: &Selector) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_and_si256(_mm256_shuffle_epi8(word, cast(selector.bytes)), cast(selector.bits)) }
    }
}

impl Sight for Selectors {
    #[inline(always)]
    fn outline(&self) -> &Outline {
        &self.outline
    }

    #[inline(always)]
    fn view(&self, discs: Bits) -> View {
        let found = self.select(cast([discs; 4]), &self.of_board);
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_movemask_epi8(_mm256_cmpeq_epi8(found, cast(self.of_board.bits))) as View }
    }

    #[inline(always)]
    fn changed(&self, played: Square, brackets: View) -> View {
        let selector = &self.of_move[played.index()];
        let found = self.select(cast([brackets; 8]), selector);
        // No bracket is the top bit of its byte, so a signed comparison serves. Only `FILLED` has that bit.
        // SAFETY: `self` proves AVX2.
        unsafe {
            let reversed = _mm256_cmpgt_epi8(found, _mm256_setzero_si256());
            _mm256_movemask_epi8(_mm256_or_si256(reversed, cast(selector.bytes))) as View
        }
    }

    #[inline(always)]
    fn count_flips(&self, brackets: View) -> i32 {
        let [ones, twos, fours] = self.distances;
        ((brackets & ones).count_ones() + 2 * (brackets & twos).count_ones() + 4 * (brackets & fours).count_ones())
            as i32
    }
}
