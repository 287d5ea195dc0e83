//! The two sides of a board game, and how their game ends.

use std::fmt::{self, Display};
use std::ops::Not;

/// One of the two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Colour {
    /// Has the dark pieces.
    Black,
    /// Has the light pieces. Which colour moves first depends on the game.
    White,
}

impl Colour {
    pub(crate) const BOTH: [Self; 2] = [Self::Black, Self::White];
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
    /// Black's lead in discs, empty squares included. In a game that is only won or lost, 1, 0 or -1.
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
