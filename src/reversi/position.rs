//! A Reversi position, with checked moves and its one-line form.

use std::fmt::{self, Debug, Display, Write};
use std::str::FromStr;

use super::board::{Board, Symmetry};
use super::kernel::Kernel;
use super::rules::Rules;
use super::square::{Bits, Move, Square, Squares};
use crate::cpu::Portable;
use crate::game::{Colour, Game, MoveError, MoveErrorKind, Outcome, ParseError, Record};
use crate::text::{joined, quoted};

/// A Reversi board, the side to move and the rules in force.
///
/// It is written as 64 cells from a1 to h8 (`X` black, `O` white, `-` empty), a
/// space and the side to move. It is read from that, or from a transcript such
/// as `f5d6c3`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    board: Board,
    to_move: Colour,
    rules: Rules,
}

impl Position {
    /// The position in which a game begins.
    pub fn start(rules: Rules) -> Self {
        const D5_E4: Bits = 1 << 35 | 1 << 28;
        const D4_E5: Bits = 1 << 27 | 1 << 36;
        match rules {
            Rules::Modern => Self::from_discs(D5_E4, D4_E5, Colour::Black, rules),
            Rules::Victorian => Self::from_discs(0, 0, Colour::Black, rules),
        }
    }

    /// `black` and `white` must not overlap.
    pub(crate) fn from_discs(black: Bits, white: Bits, to_move: Colour, rules: Rules) -> Self {
        debug_assert_eq!(black & white, 0);
        let board = Board { own: black, opponent: white };
        let board = if to_move == Colour::Black { board } else { board.passed() };
        Self { board, to_move, rules }
    }

    /// The same discs under other rules.
    pub fn with_rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// The rules in force.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Whose turn it is.
    pub fn to_move(&self) -> Colour {
        self.to_move
    }

    /// The disc on `square`, if any.
    pub fn disc_at(&self, square: Square) -> Option<Colour> {
        [Colour::Black, Colour::White].into_iter().find(|&colour| self.discs(colour) & square.bit() != 0)
    }

    /// How many discs `colour` has on the board.
    pub fn count(&self, colour: Colour) -> u32 {
        self.discs(colour).count_ones()
    }

    /// Only [`Move::Pass`] when the side must pass, and nothing when the game is over.
    pub fn legal_moves(&self) -> Vec<Move> {
        match self.legal_squares() {
            0 => self.forced_pass().into_iter().collect(),
            squares => Squares(squares).map(Move::Place).collect(),
        }
    }

    /// The position after a move, or the reason why it is illegal.
    pub fn play(&self, wanted: Move) -> Result<Self, MoveError> {
        self.check(wanted).map(|()| self.after(wanted))
    }

    /// `None` while the game goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        if self.legal_squares() != 0 || self.after(Move::Pass).legal_squares() != 0 {
            return None;
        }
        let margin = self.rules.final_margin(self.board);
        Some(Outcome::with_margin(if self.to_move == Colour::Black { margin } else { -margin }))
    }

    pub(crate) fn board(&self) -> Board {
        self.board
    }

    /// The position turned or mirrored.
    pub fn transformed(self, symmetry: Symmetry) -> Self {
        Self { board: self.board.transformed(symmetry), ..self }
    }

    pub(crate) fn discs(&self, colour: Colour) -> Bits {
        if colour == self.to_move { self.board.own } else { self.board.opponent }
    }

    pub(crate) fn empties(&self) -> u32 {
        self.board.empties()
    }

    pub(crate) fn legal_squares(&self) -> Bits {
        Portable.legal_squares(self.board, self.rules)
    }

    /// The discs that a move on the empty `square` would reverse.
    pub(crate) fn flips(&self, square: Square) -> Bits {
        Portable.legal_flips(self.board, square, self.rules)
    }

    /// The position after a disc is put on `square`, if that is empty and the disc flips any.
    pub(crate) fn after_flipping(&self, square: Square) -> Option<Self> {
        let flips = Some(square).filter(|&square| self.disc_at(square).is_none()).map(|square| self.flips(square));
        let board = self.board.played(square, flips.filter(|&flips| flips != 0)?);
        Some(Self { board, to_move: !self.to_move, rules: self.rules })
    }

    fn check(&self, wanted: Move) -> Result<(), MoveError> {
        let legal = self.legal_squares();
        let side = self.to_move;
        let cause = match wanted {
            Move::Place(square) if legal & square.bit() != 0 => return Ok(()),
            _ if self.outcome().is_some() => {
                return Err(MoveErrorKind::GameOver.because(format!("{wanted} can't be played: the game is over")));
            }
            Move::Pass if legal == 0 => return Ok(()),
            Move::Pass => format!("{side} can move, so may not pass"),
            Move::Place(square) if self.disc_at(square).is_some() => format!("{square} is taken"),
            Move::Place(square) if self.rules.placements(self.board) != 0 => {
                format!("{square} must wait until the four centre squares are filled")
            }
            Move::Place(square) => format!("{square} flips nothing for {side}"),
        };
        Err(MoveError::illegal(format!("{cause}; legal moves: {}", joined(self.legal_moves(), " "))))
    }
}

impl Game for Position {
    type Move = Move;
    type Rules = Rules;

    const NAME: &'static str = "reversi";
    const SCORE_UNIT: &'static str = "discs";
    const SCORE_DECIMALS: usize = 1;
    const HAS_MARGINS: bool = true;
    const MOVE_SEPARATOR: &'static str = "";

    fn start(rules: Rules) -> Self {
        Self::start(rules)
    }

    fn parse(text: &str, rules: Rules) -> Result<Self, ParseError> {
        let mut cells = text.chars().filter(|c| !c.is_whitespace());
        let (mut black, mut white) = (0, 0);
        for square in Squares(!0) {
            match cells.next() {
                Some('X' | 'x') => black |= square.bit(),
                Some('O' | 'o') => white |= square.bit(),
                Some('-') => {}
                Some(other) => {
                    let other = quoted(&other.to_string());
                    return Err(ParseError::malformed(format!(
                        "the board has {other} on {square}; a cell is X, O or -"
                    )));
                }
                None => {
                    return Err(ParseError::malformed(format!(
                        "the board stops before {square}; it needs 64 cells and the side to move"
                    )));
                }
            }
        }
        let to_move = match cells.collect::<String>().as_str() {
            "X" | "x" => Colour::Black,
            "O" | "o" => Colour::White,
            other => {
                return Err(ParseError::malformed(format!(
                    "the 64 cells are followed by {}; end with the side to move, X or O",
                    quoted(other)
                )));
            }
        };
        Ok(Self::from_discs(black, white, to_move, rules))
    }

    fn rules(&self) -> Rules {
        self.rules
    }

    fn to_move(&self) -> Colour {
        self.to_move
    }

    fn legal_moves(&self) -> Vec<Move> {
        self.legal_moves()
    }

    fn after(&self, legal_move: Move) -> Self {
        let board = match legal_move {
            Move::Place(square) => self.board.played(square, self.flips(square)),
            Move::Pass => self.board.passed(),
        };
        Self { board, to_move: !self.to_move, rules: self.rules }
    }

    fn outcome(&self) -> Option<Outcome> {
        self.outcome()
    }

    fn count(&self, colour: Colour) -> u32 {
        self.count(colour)
    }

    fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        let wanted = text.parse().map_err(|error: ParseError| MoveErrorKind::Malformed.because(error.to_string()))?;
        self.check(wanted).map(|()| wanted)
    }

    fn forced_pass(&self) -> Option<Move> {
        (self.legal_squares() == 0 && self.after(Move::Pass).legal_squares() != 0).then_some(Move::Pass)
    }

    fn canonical(&self) -> Self {
        self.transformed(self.board().canonical().1)
    }

    fn digest(&self) -> u64 {
        crate::game::digest_of([self.discs(Colour::Black), self.discs(Colour::White), self.to_move() as u64])
    }

    fn images_of(&self, line: &[Move]) -> Vec<Vec<Move>> {
        let own = Symmetry::ALL.into_iter().filter(|&symmetry| self.transformed(symmetry) == *self);
        own.map(|symmetry| line.iter().map(|next| next.transformed(symmetry)).collect()).collect()
    }

    /// A game that ends early counts as one leaf.
    fn perft(&self, depth: u32) -> u64 {
        super::perft::count(self.board, self.rules, depth, crate::cpu::KernelChoice::chosen())
    }
}

impl Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = |disc| match disc {
            Some(Colour::Black) => 'X',
            Some(Colour::White) => 'O',
            None => '-',
        };
        for square in Squares(!0) {
            f.write_char(letter(self.disc_at(square)))?;
        }
        write!(f, " {}", letter(Some(self.to_move)))
    }
}

impl Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} ({} rules)", self.rules)
    }
}

impl FromStr for Position {
    type Err = ParseError;

    /// Reads a board string or a transcript, under the modern rules.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        if text.trim_start().starts_with(['X', 'x', 'O', 'o', '-']) {
            return Self::parse(text, Rules::Modern);
        }
        Ok(*Record::from_transcript(Self::start(Rules::Modern), text)?.last())
    }
}
