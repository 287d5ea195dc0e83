//! A game's board as people see and handle it. Drawing and entering moves know a game only through [`View`].

use std::collections::HashMap;

use super::seating::Seating;
use crate::game::{Colour, Game};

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

/// What stands where.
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

pub(crate) trait View: Game {
    /// Cells along one side of the board: 8 or 10.
    const SIDE: u8;
    const SURFACE: Surface;
    /// The lead, in discs or men, that fills three quarters of the evaluation bar.
    const CLEAR_LEAD: f64;

    /// What people type for a cell, in lower case: "d3" or "27". `None` for one that is never played on.
    fn cell_name(cell: Cell) -> Option<String>;

    /// What stands on a cell. It is asked of every cell, named or not.
    fn piece_at(&self, cell: Cell) -> Option<Piece>;

    /// The position with these pieces, or the reason why no game could have it.
    fn arranged(pieces: &Pieces, to_move: Colour, rules: Self::Rules) -> Result<Self, String>;

    /// The cells that a person picks, one after another, to make a legal move: the square of a
    /// disc; or a man, then each square that it lands on. A huff may begin with the piece to remove.
    ///
    /// One move's path may be the beginning of another's; the last cell is then picked twice. Of
    /// moves with the same path the first is played, and the others can be typed in full.
    /// A move with an empty path is a word: it gets a key and a button, labelled by `spell_move`.
    ///
    /// The last cell is marked as the last move. Flips and captures are found by comparing positions.
    fn path(&self, legal_move: Self::Move) -> Vec<Cell>;
}

/// Whether the board is shown from Black's side, as a chequered one is to someone who plays Black alone.
pub(crate) fn is_turned<G: View>(seating: Seating) -> bool {
    G::SURFACE == Surface::Chequered && seating == Seating { user: Colour::Black.seat(), computer: true }
}

/// Every cell of the board, row by row.
pub(crate) fn cells<G: View>() -> impl Iterator<Item = Cell> {
    (0..G::SIDE).flat_map(|row| (0..G::SIDE).map(move |column| Cell { column, row }))
}

/// The cell that `name` stands for, in either case.
pub(crate) fn cell_named<G: View>(name: &str) -> Option<Cell> {
    cells::<G>().find(|&cell| G::cell_name(cell).is_some_and(|known| known.eq_ignore_ascii_case(name)))
}

/// What a move did to the board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Trace {
    /// Where it ended.
    pub(crate) end: Option<Cell>,
    /// The other cells that it changed: discs flipped, a square left, pieces taken.
    pub(crate) changed: Vec<Cell>,
}

impl Trace {
    pub(crate) fn of<G: View>(before: &G, played: G::Move) -> Self {
        let (after, end) = (before.after(played), before.path(played).pop());
        let changed = cells::<G>().filter(|&cell| Some(cell) != end && before.piece_at(cell) != after.piece_at(cell));
        Self { end, changed: changed.collect() }
    }
}
