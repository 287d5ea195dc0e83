//! A game's board as people see and handle it.

use std::collections::HashMap;

use crate::game::Colour;
use crate::playable::BoardGame;

/// A place on the board, counted from the top left of the game's usual diagram.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Cell {
    pub(crate) column: u8,
    pub(crate) row: u8,
}

/// A disc, a man or a king.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Piece {
    pub(crate) colour: Colour,
    pub(crate) king: bool,
}

/// The piece on each occupied cell.
pub(crate) type Pieces = HashMap<Cell, Piece>;

/// The kind of board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Surface {
    /// Green, with letters along the top and numbers down the side.
    Cloth,
    /// Chequered. The cells that have a name are the dark ones, and show it.
    /// White sits at the bottom, and the board is turned round for someone who plays Black.
    Chequered,
}

/// Every cell of the board, row by row.
pub(crate) fn cells<G: BoardGame>() -> impl Iterator<Item = Cell> {
    (0..G::SIDE).flat_map(|row| (0..G::SIDE).map(move |column| Cell { column, row }))
}

/// The cell that `name` stands for, in either case.
pub(crate) fn cell_named<G: BoardGame>(name: &str) -> Option<Cell> {
    cells::<G>().find(|&cell| G::cell_name(cell).is_some_and(|known| known.eq_ignore_ascii_case(name)))
}

/// What a move did to the board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Trace {
    /// The cell on which the move ended.
    pub(crate) end: Option<Cell>,
    /// The other cells that it changed: discs flipped, a square left, pieces taken.
    pub(crate) changed: Vec<Cell>,
}

impl Trace {
    pub(crate) fn of<G: BoardGame>(before: &G, played: G::Move) -> Self {
        let (after, end) = (before.after(played), before.path(played).pop());
        let changed = cells::<G>().filter(|&cell| Some(cell) != end && before.piece_at(cell) != after.piece_at(cell));
        Self { end, changed: changed.collect() }
    }
}
