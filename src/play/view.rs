//! What a game must say about itself to be drawn and played by people.
//!
//! The board drawing, the plain dialogue and the full screen know a game only
//! through [`View`]. `reversi.rs`, beside this file, is the model to follow.

use std::time::Duration;

use crate::game::{Colour, Game};
use crate::record::Record;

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

/// The kind of board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Surface {
    /// Green, with letters along the top and numbers down the side.
    Cloth,
    /// Chequered. The cells that have a name are the dark ones, and show it.
    /// White sits at the bottom, and the board is turned round for someone who plays Black.
    Chequered,
}

/// A rule set's laws about the players rather than the pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Customs {
    /// The colours go by lot unless they are asked for, whatever was chosen last time.
    pub(crate) by_lot: bool,
    /// The players change colours after this many games of a sitting.
    pub(crate) games_per_colour: u32,
    /// A person who takes this long over one move is warned.
    pub(crate) warn_after: Option<Duration>,
}

impl Default for Customs {
    fn default() -> Self {
        Self { by_lot: false, games_per_colour: 1, warn_after: None }
    }
}

/// An opening or a practice game that `--opening` and the new-game menu offer.
#[derive(Clone, Debug)]
pub(crate) struct NamedStart<G: Game> {
    /// Matched without regard to case, spaces or punctuation.
    pub(crate) name: String,
    pub(crate) record: Record<G>,
    /// Begin before the first move, to step through the moves with redo and undo and play on
    /// from any of them. Otherwise play begins after the last.
    pub(crate) step_through: bool,
}

impl<G: Game> NamedStart<G> {
    pub(crate) fn usual(rules: G::Rules) -> Self {
        Self::unnamed(Record::new(G::start(rules)))
    }

    /// A start after the last move of `record`.
    pub(crate) fn unnamed(record: Record<G>) -> Self {
        Self { name: String::new(), record, step_through: false }
    }
}

/// A game as people see and handle it.
pub(crate) trait View: Game {
    /// The game's name in a heading: "Reversi".
    const TITLE: &'static str;
    /// Cells along one side of the board: 8 or 10.
    const SIDE: u8;
    const SURFACE: Surface;
    /// The lead, in discs or men, that fills three quarters of the evaluation bar.
    const CLEAR_LEAD: f64;

    /// What people type for a cell, in lower case: "d3" or "27". `None` for one that is never played on.
    fn cell_name(cell: Cell) -> Option<String>;

    /// What stands on a cell. It is asked of every cell, named or not.
    fn piece_at(&self, cell: Cell) -> Option<Piece>;

    /// The cells that a person picks, one after another, to make a legal move: the square of a
    /// disc; or a man, then each square that it lands on. A huff may begin with the piece to remove.
    ///
    /// One move's path may be the beginning of another's; the last cell is then picked twice. Of
    /// moves with the same path the first is played, and the others can be typed in full.
    /// A move with an empty path is a word: it gets a key and a button, labelled by `spell_move`.
    ///
    /// The last cell is marked as the last move. Flips and captures are found by comparing positions.
    fn path(&self, legal_move: Self::Move) -> Vec<Cell>;

    /// Each rule set, the default first, with one line of under 50 characters for the menu.
    fn rule_sets() -> Vec<(Self::Rules, &'static str)>;

    fn customs(_rules: Self::Rules) -> Customs {
        Customs::default()
    }

    /// The starts on offer. Their records must be under `rules`.
    fn named_starts(_rules: Self::Rules) -> Vec<NamedStart<Self>> {
        Vec::new()
    }

    /// The customary name of this very position. It stays on show until another has one.
    fn opening_name(&self) -> Option<&'static str> {
        None
    }

    /// A sentence for a person whose turn is unusual: "You must capture."
    fn instruction(&self) -> Option<String> {
        None
    }

    /// A sentence that reports a legal move, or `None` to let a mere formality pass in silence.
    /// Forced passes are played by the program, and reported like other moves.
    fn announce(&self, legal_move: Self::Move) -> Option<String> {
        Some(format!("{} plays {}.", self.to_move(), self.spell_move(legal_move)))
    }

    /// A sentence that says how a finished game came out, and why: "Black wins, 40 to 24."
    fn verdict(&self) -> String {
        match self.outcome().and_then(|outcome| outcome.winner) {
            Some(winner) => format!("{winner} wins."),
            None => "The game is drawn.".into(),
        }
    }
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
