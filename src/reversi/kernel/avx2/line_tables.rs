//! The AVX2 `LineTables`: views by byte shuffles.

use std::arch::x86_64::*;
use std::sync::OnceLock;

use bytemuck::{Zeroable, cast};

use crate::cpu::Avx2;
use crate::reversi::kernel::view::{LineTables, RayMasks, Slot, View, all_slots};
use crate::reversi::square::{Bits, Square};

/// Builds a view from a source word: bit `n` of the view tests the mask `bits[n]` in the source's byte `bytes[n]`.
#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(64))]
struct Selector {
    bytes: [u8; 32],
    bits: [u8; 32],
}

/// In `Selector::bytes`, marks the square that a move fills. A shuffle gives 0 for this index.
const FILLED: u8 = 0x80;

/// The tables for one square. They hold an `Avx2` token, so their methods may use AVX2.
#[repr(C)]
pub(crate) struct Selectors {
    ray_masks: RayMasks,
    /// Each square's distance along its ray, as 3 bit planes.
    distances: [View; 3],
    /// Selects the view from a bitboard.
    of_board: Selector,
    /// For a move on each square: selects, from its outflank, the discs in this view that it flips.
    of_move: [Selector; 64],
    _proof: Avx2,
}

/// 264 KiB in all, but a search touches only 1 cache line for each pair of empties.
#[inline(always)]
pub(super) fn line_tables(proof: Avx2) -> &'static [Selectors; 64] {
    static LINE_TABLES: OnceLock<Box<[Selectors; 64]>> = OnceLock::new();
    LINE_TABLES.get_or_init(|| {
        let slots = all_slots();
        // For each move and square: the byte and the bits of the move's outflank that flip the square.
        let mut flippers = [[(0, 0); 64]; 64];
        for (played, flippers) in flippers.iter_mut().enumerate() {
            slots[played].iter().for_each(|slot| flippers[slot.square.index()] = (slot.bit as u8 / 8, slot.beyond));
            flippers[played] = (FILLED, 0);
        }
        let tables = |slots: &Vec<Slot>| {
            let (ray_masks, distances, of_board, of_move) = Zeroable::zeroed();
            let mut tables = Selectors { ray_masks, distances, of_board, of_move, _proof: proof };
            slots.iter().for_each(|slot| tables.add(slot, &flippers));
            tables
        };
        slots.iter().map(tables).collect::<Box<[_]>>().try_into().ok().expect("there are 64 squares")
    })
}

impl Selectors {
    fn add(&mut self, slot @ &Slot { square, bit, distance, .. }: &Slot, flippers: &[[(u8, u8); 64]; 64]) {
        self.ray_masks.add(slot);
        for (digit, view) in self.distances.iter_mut().enumerate() {
            *view |= (distance as View >> digit & 1) << bit;
        }
        (self.of_board.bytes[bit], self.of_board.bits[bit]) = (square.row(), 1 << square.column());
        for (selector, flippers) in self.of_move.iter_mut().zip(flippers) {
            (selector.bytes[bit], selector.bits[bit]) = flippers[square.index()];
        }
    }

    /// `word` must be broadcast to every lane.
    #[inline(always)]
    fn select(&self, word: __m256i, selector: &Selector) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_and_si256(_mm256_shuffle_epi8(word, cast(selector.bytes)), cast(selector.bits)) }
    }
}

impl LineTables for Selectors {
    #[inline(always)]
    fn ray_masks(&self) -> &RayMasks {
        &self.ray_masks
    }

    #[inline(always)]
    fn view(&self, discs: Bits) -> View {
        let found = self.select(cast([discs; 4]), &self.of_board);
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_movemask_epi8(_mm256_cmpeq_epi8(found, cast(self.of_board.bits))) as View }
    }

    #[inline(always)]
    fn changed(&self, played: Square, outflank: View) -> View {
        let selector = &self.of_move[played.index()];
        let found = self.select(cast([outflank; 8]), selector);
        // An outflank never has the top bit of a byte set, so a signed comparison works. Only `FILLED` has that bit.
        // SAFETY: `self` proves AVX2.
        unsafe {
            let reversed = _mm256_cmpgt_epi8(found, _mm256_setzero_si256());
            _mm256_movemask_epi8(_mm256_or_si256(reversed, cast(selector.bytes))) as View
        }
    }

    #[inline(always)]
    fn count_flips(&self, outflank: View) -> i32 {
        let [ones, twos, fours] = self.distances;
        ((outflank & ones).count_ones() + 2 * (outflank & twos).count_ones() + 4 * (outflank & fours).count_ones())
            as i32
    }
}
