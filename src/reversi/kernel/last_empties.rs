//! The position at the last 4 empties, where most endgame nodes are. It keeps a view from each empty square instead
//! of bitboards.

use std::hint::select_unpredictable;

use super::view::{LineTables, View};
use crate::reversi::board::Board;
use crate::reversi::square::Square;

/// A position with `N` empty squares, at most 4. A square's *place* is its index among them, in square order.
pub(crate) struct LastEmpties<S: LineTables, const N: usize> {
    /// The mover's discs less the other side's.
    pub(crate) lead: i32,
    empties: [Empty<S>; N],
    /// The square at each place, 1 byte each. A shift extracts one faster than a load would.
    squares: u32,
}

/// Both sides' discs on the lines through one empty square.
struct Empty<S: LineTables> {
    own: View,
    opponent: View,
    tables: &'static S,
}

// Deriving these would require `S: Copy`.
impl<S: LineTables> Copy for Empty<S> {}
impl<S: LineTables> Clone for Empty<S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S: LineTables, const N: usize> LastEmpties<S, N> {
    #[inline(always)]
    pub(crate) fn new(line_tables: &'static [S; 64], board: Board) -> Self {
        let mut empties = [Empty { own: 0, opponent: 0, tables: &line_tables[0] }; N];
        let (mut squares, mut left) = (0, board.empty_squares());
        for (place, empty) in empties.iter_mut().enumerate() {
            squares |= left.trailing_zeros() << (8 * place);
            let tables = &line_tables[Square::first_of(left).index()];
            *empty = Empty { own: tables.view(board.own), opponent: tables.view(board.opponent), tables };
            left &= left - 1;
        }
        Self { lead: 2 * board.own.count_ones() as i32 - (64 - N as i32), empties, squares }
    }

    #[inline(always)]
    pub(crate) fn square(&self, place: usize) -> Square {
        Square::from_index((self.squares >> (8 * place)) as usize)
    }

    /// The place of the empty `square`.
    #[inline(always)]
    pub(crate) fn place_of(&self, square: Square) -> usize {
        (1..N).map(|place| usize::from(self.square(place).index() <= square.index())).sum()
    }

    /// The outflank of a move at `place`. 0 if the move is illegal.
    #[inline(always)]
    pub(crate) fn outflank(&self, place: usize) -> View {
        let Empty { own, opponent, tables } = self.empties[place];
        tables.ray_masks().outflank(own, opponent)
    }

    /// The position after a legal move. `LEFT` is `N - 1`.
    #[inline(always)]
    pub(crate) fn after<const LEFT: usize>(&self, place: usize, outflank: View) -> LastEmpties<S, LEFT> {
        let (filled, played) = (self.empties[place], self.square(place));
        let mut empties = [filled; LEFT];
        for (number, empty) in empties.iter_mut().enumerate() {
            let Empty { own, opponent, tables } = self.empties[number + usize::from(number >= place)];
            let changed = tables.changed(played, outflank);
            *empty = Empty { own: opponent & !changed, opponent: own | changed, tables };
        }
        let earlier = (1 << (8 * place)) - 1;
        let squares = self.squares & earlier | self.squares >> 8 & !earlier;
        LastEmpties { lead: -(self.lead + 2 * filled.tables.count_flips(outflank) + 1), empties, squares }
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

impl<S: LineTables> LastEmpties<S, 1> {
    /// Whether the side to move can play the last square, and how many discs are flipped by whichever side plays it.
    #[inline(always)]
    pub(crate) fn last_flips(&self) -> (bool, i32) {
        let Empty { own, tables, .. } = self.empties[0];
        let (ours, theirs) = (tables.ray_masks().outflank(own, !own), tables.ray_masks().outflank(!own, own));
        (ours != 0, tables.count_flips(select_unpredictable(ours != 0, ours, theirs)))
    }
}
