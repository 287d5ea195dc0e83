//! The bitboard pair, relative to the side to move, and the board's 8 symmetries.

use super::square::{Bits, Move, Square};

/// One bitboard for the side to move and one for its opponent. The search never needs their colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Board {
    pub(crate) own: Bits,
    pub(crate) opponent: Bits,
}

impl Board {
    #[inline(always)]
    pub(crate) const fn empty_squares(self) -> Bits {
        !(self.own | self.opponent)
    }

    #[inline(always)]
    pub(crate) const fn empties(self) -> u32 {
        self.empty_squares().count_ones()
    }

    /// The board after a pass: the two sides are swapped.
    #[inline(always)]
    pub(crate) const fn passed(self) -> Self {
        Self { own: self.opponent, opponent: self.own }
    }

    /// The board after a move on `square` that flips `flips`, with the opponent to move.
    #[inline(always)]
    pub(crate) const fn played(self, square: Square, flips: Bits) -> Self {
        Self { own: self.opponent ^ flips, opponent: self.own ^ flips ^ square.bit() }
    }

    pub(crate) const fn transformed(self, symmetry: Symmetry) -> Self {
        Self { own: symmetry.apply(self.own), opponent: symmetry.apply(self.opponent) }
    }

    /// The smallest of the board's 8 symmetric images, and the symmetry that gives it.
    pub(crate) fn canonical(self) -> (Self, Symmetry) {
        let images = Symmetry::ALL.map(|symmetry| (self.transformed(symmetry), symmetry));
        images.into_iter().fold(images[0], Ord::min)
    }
}

/// One of the eight ways to turn or mirror a Reversi board.
///
/// ```
/// use reverses::{Move, Position};
///
/// // One opening, begun in two ways.
/// let (one, other): (Position, Position) = ("f5d6".parse()?, "c4e3".parse()?);
/// let (from_one, from_other) = (one.canonical_symmetry(), other.canonical_symmetry());
/// assert_eq!(one.transformed(from_one), other.transformed(from_other));
///
/// let tiger: Move = "c3".parse()?;
/// assert_eq!(tiger.transformed(from_one).transformed(from_other.inverse()).to_string(), "f6");
/// # Ok::<(), reverses::ParseError>(())
/// ```
// Bit 0 mirrors the columns, bit 1 the rows, and bit 2 then exchanges rows with columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Symmetry(u8);

impl Symmetry {
    /// All 8 symmetries. The first is the identity.
    pub const ALL: [Self; 8] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];
    /// Rotations by 0, 90, 180 and 270 degrees: a1 goes to a1, h1, h8 and a8.
    pub(crate) const ROTATIONS: [Self; 4] = [Self(0), Self(6), Self(3), Self(5)];
    /// Reflection in the a1-h8 diagonal.
    pub(crate) const TRANSPOSITION: Self = Self(4);

    /// The symmetry that undoes this one.
    pub const fn inverse(self) -> Self {
        match self.0 {
            // Only the two quarter turns don't undo themselves.
            5 | 6 => Self(self.0 ^ 3),
            _ => self,
        }
    }

    pub(crate) const fn apply(self, mut set: Bits) -> Bits {
        if self.0 & 1 != 0 {
            set = set.reverse_bits().swap_bytes();
        }
        if self.0 & 2 != 0 {
            set = set.swap_bytes();
        }
        if self.0 & 4 != 0 { transposed(set) } else { set }
    }

    pub(crate) const fn map(self, square: Square) -> Square {
        Square::first_of(self.apply(square.bit()))
    }
}

impl Move {
    /// The same move on a board that `symmetry` has turned or mirrored.
    pub fn transformed(self, symmetry: Symmetry) -> Self {
        match self {
            Self::Place(square) => Self::Place(symmetry.map(square)),
            Self::Pass => Self::Pass,
        }
    }
}

/// Exchanges rows with columns by delta swaps of 4x4, 2x2 and 1x1 blocks.
const fn transposed(set: Bits) -> Bits {
    const fn swap(set: Bits, mask: Bits, shift: u32) -> Bits {
        let differing = mask & (set ^ set << shift);
        set ^ differing ^ differing >> shift
    }
    let set = swap(set, 0x0f0f_0f0f_0000_0000, 28);
    let set = swap(set, 0x3333_0000_3333_0000, 14);
    swap(set, 0x5500_5500_5500_5500, 7)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rotations_carry_a_square_round_the_board() {
        let images = Symmetry::ROTATIONS.map(|turn| turn.map("b1".parse().unwrap()).to_string());
        assert_eq!(images, ["b1", "h2", "g8", "a7"]);
    }

    #[test]
    fn all_images_share_one_canonical_board() {
        let board = Board { own: 0x0012_3400_0056_0001, opponent: 0x7000_0089_ab00_cd00 };
        for symmetry in Symmetry::ALL {
            assert_eq!(board.transformed(symmetry).transformed(symmetry.inverse()), board);
            assert_eq!(board.transformed(symmetry).canonical().0, board.canonical().0);
        }
    }
}
