//! Squares, sets of squares and moves.

use std::fmt::{self, Debug, Display};
use std::str::FromStr;

use crate::game::ParseError;
use crate::text::quoted;

/// A bitboard: bit `n` stands for square `n`.
pub(crate) type Bits = u64;

pub(crate) const CORNERS: Bits = 0x8100_0000_0000_0081;
pub(crate) const CENTRE: Bits = 0x0000_0018_1800_0000;
pub(crate) const EDGES: Bits = 0xff81_8181_8181_81ff;
pub(crate) const COLUMN_A: Bits = 0x0101_0101_0101_0101;
pub(crate) const COLUMN_H: Bits = COLUMN_A << 7;
/// The quarters of the board that hold a1, h1, h8 and a8.
pub(crate) const QUADRANTS: [Bits; 4] = [0x0f0f_0f0f, 0xf0f0_f0f0, 0xf0f0_f0f0 << 32, 0x0f0f_0f0f << 32];

/// One of the 64 squares. Columns run a to h from the left, rows 1 to 8 from the top.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// The square at `column` and `row`, both counted from 0.
    pub const fn new(column: u8, row: u8) -> Option<Self> {
        if column < 8 && row < 8 { Some(Self(row * 8 + column)) } else { None }
    }

    /// The square given by the low 6 bits of `index`.
    #[inline(always)]
    pub(crate) const fn from_index(index: usize) -> Self {
        Self(index as u8 & 63)
    }

    /// The lowest square of a set that is not empty.
    #[inline(always)]
    pub(crate) const fn first_of(set: Bits) -> Self {
        Self::from_index(set.trailing_zeros() as usize)
    }

    /// a1 is 0, h1 is 7, h8 is 63.
    #[inline(always)]
    pub const fn index(self) -> usize {
        // The mask lets the compiler drop bounds checks.
        (self.0 & 63) as usize
    }

    /// 0 for column a.
    pub const fn column(self) -> u8 {
        self.0 % 8
    }

    /// 0 for row 1.
    pub const fn row(self) -> u8 {
        self.0 / 8
    }

    #[inline(always)]
    pub(crate) const fn bit(self) -> Bits {
        1 << self.index()
    }
}

impl Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = [b'a' + self.column(), b'1' + self.row()];
        f.pad(std::str::from_utf8(&name).map_err(|_| fmt::Error)?)
    }
}

impl Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl FromStr for Square {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let square = match *text.as_bytes() {
            [column, row] => Self::new(column.to_ascii_lowercase().wrapping_sub(b'a'), row.wrapping_sub(b'1')),
            _ => None,
        };
        square.ok_or_else(|| {
            ParseError::malformed(format!("{} is not a square; squares run from a1 to h8", quoted(text)))
        })
    }
}

/// The squares of a set, lowest first.
#[derive(Clone, Copy)]
pub(crate) struct Squares(pub(crate) Bits);

impl Iterator for Squares {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        if self.0 == 0 {
            return None;
        }
        let square = Square::first_of(self.0);
        self.0 &= self.0 - 1;
        Some(square)
    }
}

/// `set` plus every square adjacent to it.
#[inline(always)]
pub(crate) const fn with_neighbours(set: Bits) -> Bits {
    let row = set | (set << 1 & !COLUMN_A) | (set >> 1 & !COLUMN_H);
    row | row << 8 | row >> 8
}

/// The isolated empties: those with no empty neighbour. A move on one allows no local reply.
#[inline(always)]
pub(crate) const fn isolated_squares(empty: Bits) -> Bits {
    let beside = (empty << 1 & !COLUMN_A) | (empty >> 1 & !COLUMN_H);
    empty & !(beside | (empty | beside) << 8 | (empty | beside) >> 8)
}

/// A turn in Reversi.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Move {
    /// A disc placed on a square.
    Place(Square),
    /// The turn of a side that can reverse nothing.
    Pass,
}

impl Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Place(square) => Display::fmt(square, f),
            Self::Pass => f.pad("pass"),
        }
    }
}

impl FromStr for Move {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        if text.eq_ignore_ascii_case("pass") { Ok(Self::Pass) } else { text.parse().map(Self::Place) }
    }
}
