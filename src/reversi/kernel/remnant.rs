//! The last squares, where most of a proof's nodes are, without a board.

use std::hint::select_unpredictable;

use super::view::{Sight, View};
use crate::reversi::board::Board;
use crate::reversi::square::Square;

/// A position with `N` empty squares, at most four. Each has a *place*, from 0, in the order of the squares.
pub(crate) struct Remnant<S: Sight, const N: usize> {
    /// The mover's discs less the other side's.
    pub(crate) lead: i32,
    empties: [Empty<S>; N],
    /// A byte for each place. A shift gives a square sooner than a load would.
    squares: u32,
}

/// Each side's discs, as they are seen from an empty square.
struct Empty<S: Sight> {
    own: View,
    opponent: View,
    sight: &'static S,
}

// Deriving these would ask the same of `S`.
impl<S: Sight> Copy for Empty<S> {}
impl<S: Sight> Clone for Empty<S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S: Sight, const N: usize> Remnant<S, N> {
    #[inline(always)]
    pub(crate) fn new(sights: &'static [S; 64], board: Board) -> Self {
        let mut empties = [Empty { own: 0, opponent: 0, sight: &sights[0] }; N];
        let (mut squares, mut left) = (0, board.empty_squares());
        for (place, empty) in empties.iter_mut().enumerate() {
            squares |= left.trailing_zeros() << (8 * place);
            let sight = &sights[Square::first_of(left).index()];
            *empty = Empty { own: sight.view(board.own), opponent: sight.view(board.opponent), sight };
            left &= left - 1;
        }
        Self { lead: 2 * board.own.count_ones() as i32 - (64 - N as i32), empties, squares }
    }

    #[inline(always)]
    pub(crate) fn square(&self, place: usize) -> Square {
        Square::from_index((self.squares >> (8 * place)) as usize)
    }

    /// That of an empty `square`.
    #[inline(always)]
    pub(crate) fn place_of(&self, square: Square) -> usize {
        (1..N).map(|place| usize::from(self.square(place).index() <= square.index())).sum()
    }

    /// Those of a move at `place`.
    #[inline(always)]
    pub(crate) fn brackets(&self, place: usize) -> View {
        let Empty { own, opponent, sight } = self.empties[place];
        sight.outline().brackets(own, opponent)
    }

    /// The position after a legal move. `LEFT` is `N - 1`.
    #[inline(always)]
    pub(crate) fn after<const LEFT: usize>(&self, place: usize, brackets: View) -> Remnant<S, LEFT> {
        let (filled, played) = (self.empties[place], self.square(place));
        let mut empties = [filled; LEFT];
        for (number, empty) in empties.iter_mut().enumerate() {
            let Empty { own, opponent, sight } = self.empties[number + usize::from(number >= place)];
            let changed = sight.changed(played, brackets);
            *empty = Empty { own: opponent & !changed, opponent: own | changed, sight };
        }
        let earlier = (1 << (8 * place)) - 1;
        let squares = self.squares & earlier | self.squares >> 8 & !earlier;
        Remnant { lead: -(self.lead + 2 * filled.sight.count_flips(brackets) + 1), empties, squares }
    }

    #[inline(always)]
    pub(crate) fn passed(&self) -> Self {
        let mut empties = self.empties;
        for empty in &mut empties {
            (empty.own, empty.opponent) = (empty.opponent, empty.own);
        }
        Self { lead: -self.lead, empties, squares: self.squares }
    }
}

impl<S: Sight> Remnant<S, 1> {
    /// Whether the side to move can play the last square, and how many discs are reversed by whoever plays it.
    #[inline(always)]
    pub(crate) fn last_flips(&self) -> (bool, i32) {
        let Empty { own, sight, .. } = self.empties[0];
        let (ours, theirs) = (sight.outline().brackets(own, !own), sight.outline().brackets(!own, own));
        (ours != 0, sight.count_flips(select_unpredictable(ours != 0, ours, theirs)))
    }
}
