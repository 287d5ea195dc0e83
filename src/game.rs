//! What a game is: two colours, positions, moves, an outcome and a score.

use std::fmt::{self, Debug, Display};
use std::ops::{Add, Neg, Not, Sub};
use std::str::FromStr;

/// One of the two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Colour {
    /// Moves first in Reversi and in English draughts.
    Black,
    /// Moves first in Polish draughts.
    White,
}

impl Not for Colour {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }
}

impl Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Black => "Black",
            Self::White => "White",
        })
    }
}

/// How a finished game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// `None` for a draw.
    pub winner: Option<Colour>,
    /// Black's lead in discs, empty squares included; in draughts 1, 0 or -1.
    pub margin: i32,
}

impl Outcome {
    pub(crate) fn with_margin(margin: i32) -> Self {
        let winner = match margin {
            1.. => Some(Colour::Black),
            0 => None,
            ..0 => Some(Colour::White),
        };
        Self { winner, margin }
    }
}

/// The lead expected by the side to move, in 128ths of a disc or of a man.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(pub(crate) i32);

impl Score {
    /// Steps in one disc or man.
    pub(crate) const UNIT: i32 = 128;
    pub(crate) const ZERO: Self = Self(0);
    /// The smallest difference, and so the width of a null window.
    pub(crate) const STEP: Self = Self(1);
    /// Beyond every real score, and within the table's 16 bits, and an even number of discs.
    pub(crate) const INFINITY: Self = Self(32_000);

    pub(crate) const fn whole(pieces: i32) -> Self {
        Self(pieces * Self::UNIT)
    }

    /// The score in discs (in draughts, men). It is a whole number when exact.
    pub fn to_f64(self) -> f64 {
        f64::from(self.0) / f64::from(Self::UNIT)
    }

    /// As JSON shows it: whole numbers without a point, others to two places.
    pub(crate) fn to_json(self) -> serde_json::Value {
        if self.0 % Self::UNIT == 0 {
            (self.0 / Self::UNIT).into()
        } else {
            ((self.to_f64() * 100.0).round() / 100.0).into()
        }
    }
}

impl Neg for Score {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Add for Score {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Score {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

/// Why a move can't be played, with the moves that can.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct MoveError(pub(crate) String);

/// Why a text is not a position, a rule set or a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseError(pub(crate) String);

/// A position of a two-player game, with all that decides its future: the rule
/// set, the side to move and any history that a draw rule needs.
///
/// The sides strictly alternate, so a pass is a move. `Display` writes the
/// one-line form that `parse` reads.
pub trait Game: Clone + Eq + Debug + Display + Send + Sync + 'static {
    /// `Display` writes the move's short form.
    type Move: Copy + Eq + Debug + Display + Send + Sync + 'static;
    /// A rule set, spelt as `--rules` spells it.
    type Rules: Copy + Eq + Debug + Default + Display + FromStr<Err = ParseError> + Send + Sync;

    /// As `--game` spells it.
    const NAME: &'static str;
    /// What a score counts: "discs" or "men".
    const SCORE_UNIT: &'static str;
    /// What stands between the moves of a transcript.
    const MOVE_SEPARATOR: &'static str;

    /// The position in which a game begins.
    fn start(rules: Self::Rules) -> Self;

    /// Reads what `Display` writes.
    fn parse(text: &str, rules: Self::Rules) -> Result<Self, ParseError>;

    /// The rule set in force.
    fn rules(&self) -> Self::Rules;

    /// Whose turn it is.
    fn to_move(&self) -> Colour;

    /// Only the pass when the side must pass, and nothing when the game is over.
    fn legal_moves(&self) -> Vec<Self::Move>;

    /// The position after `legal_move`, which must be one of `legal_moves`.
    fn after(&self, legal_move: Self::Move) -> Self;

    /// `None` while the game goes on.
    fn outcome(&self) -> Option<Outcome>;

    /// How many pieces `colour` has on the board.
    fn count(&self, colour: Colour) -> u32;

    /// Reads a move and checks that it is legal here.
    fn parse_move(&self, text: &str) -> Result<Self::Move, MoveError>;

    /// A spelling that `parse_move` reads back as this very move.
    fn spell_move(&self, legal_move: Self::Move) -> String {
        legal_move.to_string()
    }

    /// The pass, when the side to move has nothing else and the game goes on.
    fn forced_pass(&self) -> Option<Self::Move> {
        None
    }

    /// A score as people read it.
    fn describe_score(score: Score, exact: bool) -> String;

    /// How far off the end is, in a game whose scores for forced wins say so.
    fn plies_to_end(_score: Score) -> Option<i32> {
        None
    }

    /// Counts the positions `depth` plies on. Each game says what an early end counts as.
    fn perft(&self, depth: u32) -> u64;
}
