//! The two rule sets.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::board::Board;
use super::square::{Bits, CENTRE};
use crate::game::{ParseError, ParseErrorKind};
use crate::text::quoted;

/// A rule set for Reversi.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rules {
    /// Four discs to start; the winner of a blocked game takes the empty squares.
    #[default]
    Modern,
    /// The rules of 1887: the players fill the centre themselves, and a blocked game is drawn.
    Victorian,
}

impl Rules {
    /// The centre squares that are still to be filled, without reversing anything.
    #[inline(always)]
    pub(crate) fn placements(self, board: Board) -> Bits {
        match self {
            Self::Modern => 0,
            Self::Victorian => board.empty_squares() & CENTRE,
        }
    }

    /// Whether the disc count decides a game that ends with empty squares. Stability cut-offs are valid only if it
    /// does.
    /// stable discs rest on this.
    #[inline(always)]
    pub(crate) fn counts_blocked_games(self) -> bool {
        self == Self::Modern
    }

    /// The margin of the side to move, in discs, when neither side can move.
    #[inline(always)]
    pub(crate) fn final_margin(self, board: Board) -> i32 {
        let lead = board.own.count_ones() as i32 - board.opponent.count_ones() as i32;
        match board.empties() as i32 {
            0 => lead,
            empties => self.blocked_margin(lead, empties),
        }
    }

    /// `final_margin` for a game that ends with at least 1 empty square, where the side to move is `lead` discs
    /// ahead.
    #[inline(always)]
    pub(crate) fn blocked_margin(self, lead: i32, empties: i32) -> i32 {
        if self.counts_blocked_games() { lead + lead.signum() * empties } else { 0 }
    }
}

impl Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Modern => "modern",
            Self::Victorian => "1887",
        })
    }
}

impl FromStr for Rules {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        match text.to_ascii_lowercase().as_str() {
            "modern" => Ok(Self::Modern),
            "1887" => Ok(Self::Victorian),
            _ => Err(ParseErrorKind::UnknownRules
                .because(format!("Reversi has no rules called {}; choose modern or 1887", quoted(text)))),
        }
    }
}
