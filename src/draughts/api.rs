//! The public methods of a position. They forward to the `Game` trait, which is private.

use std::str::FromStr;

use super::laws::{Move, Rules};
use super::position::Position;
use super::variant::Variant;
use crate::game::{Colour, Game, MoveError, Outcome, ParseError};

impl<V: Variant> Position<V> {
    /// The position in which a game begins.
    pub fn start(rules: Rules<V>) -> Self {
        Game::start(rules)
    }

    /// Reads a FEN, for a game under `rules`. `str::parse` reads one under the modern rules.
    pub fn from_fen(fen: &str, rules: Rules<V>) -> Result<Self, ParseError> {
        Game::parse(fen, rules)
    }

    /// The rules in force.
    pub fn rules(&self) -> Rules<V> {
        Game::rules(self)
    }

    /// Whose turn it is.
    pub fn to_move(&self) -> Colour {
        Game::to_move(self)
    }

    /// How many men and kings `colour` has.
    pub fn count(&self, colour: Colour) -> u32 {
        Game::count(self, colour)
    }

    /// The legal moves. Empty when the game is over.
    pub fn legal_moves(&self) -> Vec<Move<V>> {
        Game::legal_moves(self)
    }

    /// Reads a move, such as `32-28` or `28x19x10`, and checks that it is legal here.
    pub fn parse_move(&self, text: &str) -> Result<Move<V>, MoveError> {
        Game::parse_move(self, text)
    }

    /// Formats a legal move by its ends, or by its whole route where another capture has the same ends.
    pub fn spell_move(&self, legal_move: Move<V>) -> String {
        Game::format_move(self, legal_move)
    }

    /// The position after a move, or the reason why it is illegal.
    ///
    /// Over the board a draw must be claimed, so play may go on past one that [`Position::outcome`] reports.
    pub fn play(&self, wanted: Move<V>) -> Result<Self, MoveError> {
        self.parse_move(&self.spell_move(wanted)).map(|legal_move| self.after(legal_move))
    }

    /// `None` while the game goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        Game::outcome(self)
    }
}

impl<V: Variant> FromStr for Position<V> {
    type Err = ParseError;

    fn from_str(fen: &str) -> Result<Self, ParseError> {
        Self::from_fen(fen, Rules::default())
    }
}
