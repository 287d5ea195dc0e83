//! The last squares without a board: all that is kept is the lead, and the view from each empty square.

use std::arch::x86_64::*;
use std::hint::select_unpredictable;

use bytemuck::cast;

use super::sight::{SIGHTS, Selector, Sight, View};
use crate::cpu::Avx2;
use crate::reversi::board::Board;
use crate::reversi::kernel::remnants::{Remnants, Turn, skipping};
use crate::reversi::square::{Bits, Square};

#[derive(Clone, Copy)]
pub(crate) struct Views {
    _proof: Avx2,
    sights: &'static [Sight; 64],
}

#[derive(Clone, Copy)]
pub(crate) struct Remnant<const N: usize> {
    lead: i32,
    empties: [Empty; N],
    /// A byte for each place. A shift gives a square sooner than a load would.
    squares: u32,
}

#[derive(Clone, Copy)]
struct Empty {
    own: View,
    opponent: View,
    sight: &'static Sight,
}

impl Views {
    #[inline(always)]
    pub(super) fn new(proof: Avx2) -> Self {
        Self { _proof: proof, sights: &SIGHTS }
    }

    /// `word` is in every lane.
    #[inline(always)]
    fn select(self, word: __m256i, selector: &Selector) -> __m256i {
        // SAFETY: the proof covers AVX2.
        unsafe { _mm256_and_si256(_mm256_shuffle_epi8(word, cast(selector.bytes)), cast(selector.bits)) }
    }

    /// The bits that stand for no square are set.
    #[inline(always)]
    fn of_board(self, discs: Bits, sight: &Sight) -> View {
        let found = self.select(cast([discs; 4]), &sight.of_board);
        // SAFETY: the proof covers AVX2.
        unsafe { _mm256_movemask_epi8(_mm256_cmpeq_epi8(found, cast(sight.of_board.bits))) as View }
    }

    /// No bracket is the top bit of its byte, so a signed comparison serves.
    #[inline(always)]
    fn reversed(self, brackets: View, selector: &Selector) -> View {
        let found = self.select(cast([brackets; 8]), selector);
        // SAFETY: the proof covers AVX2.
        unsafe { _mm256_movemask_epi8(_mm256_cmpgt_epi8(found, _mm256_setzero_si256())) as View }
    }
}

impl Remnants for Views {
    type Remnant<const N: usize> = Remnant<N>;

    #[inline(always)]
    fn remnant<const N: usize>(self, board: Board) -> Remnant<N> {
        let (mut empties, mut left) =
            ([Empty { own: 0, opponent: 0, sight: &self.sights[0] }; N], board.empty_squares());
        let mut squares = 0;
        for (place, empty) in empties.iter_mut().enumerate() {
            squares |= left.trailing_zeros() << (8 * place);
            let sight = &self.sights[Square::first_of(left).index()];
            *empty =
                Empty { own: self.of_board(board.own, sight), opponent: self.of_board(board.opponent, sight), sight };
            left &= left - 1;
        }
        Remnant { lead: 2 * board.own.count_ones() as i32 - (64 - N as i32), empties, squares }
    }

    #[inline(always)]
    fn turn<const N: usize>(self, remnant: &Remnant<N>, place: usize) -> Turn {
        let Empty { own, opponent, sight } = remnant.empties[place];
        sight.brackets(own, opponent).into()
    }

    #[inline(always)]
    fn after<const N: usize, const LEFT: usize>(self, remnant: &Remnant<N>, place: usize, turn: Turn) -> Remnant<LEFT> {
        let (filled, brackets) = (remnant.empties[place], turn as View);
        let mut empties = [filled; LEFT];
        for (number, empty) in empties.iter_mut().enumerate() {
            let Empty { own, opponent, sight } = remnant.empties[skipping(place, number)];
            let selector = &sight.of_move[(remnant.squares >> (8 * place)) as usize % 64];
            let reversed = self.reversed(brackets, selector);
            // SAFETY: the proof covers AVX2.
            let placed = unsafe { _mm256_movemask_epi8(cast(selector.bytes)) } as View;
            *empty = Empty { own: opponent ^ reversed, opponent: own | reversed | placed, sight };
        }
        let flips = self.reversed(brackets, &filled.sight.of_own_move).count_ones() as i32;
        let earlier = (1 << (8 * place)) - 1;
        let squares = remnant.squares & earlier | remnant.squares >> 8 & !earlier;
        Remnant { lead: -(remnant.lead + 2 * flips + 1), empties, squares }
    }

    #[inline(always)]
    fn passed<const N: usize>(self, remnant: &Remnant<N>) -> Remnant<N> {
        let mut empties = remnant.empties;
        for empty in &mut empties {
            (empty.own, empty.opponent) = (empty.opponent, empty.own);
        }
        Remnant { lead: -remnant.lead, empties, squares: remnant.squares }
    }

    #[inline(always)]
    fn lead<const N: usize>(self, remnant: &Remnant<N>) -> i32 {
        remnant.lead
    }

    #[inline(always)]
    fn last_flips(self, remnant: &Remnant<1>) -> (bool, i32) {
        let Empty { own, sight, .. } = remnant.empties[0];
        let (ours, theirs) = (sight.brackets(own, !own), sight.brackets(!own, own));
        (ours != 0, sight.count_flips(select_unpredictable(ours != 0, ours, theirs)))
    }
}
