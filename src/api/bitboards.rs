//! Reversi positions as bitboards, and their mirror images.

use crate::game::Colour;
use crate::reversi::{Position, Rules, Symmetry};

impl Position {
    /// A position under the modern rules, in which bit `n` stands for the square of [`index`](crate::Square::index) `n`.
    /// `None` if a square has two discs.
    ///
    /// ```
    /// use reverses::{Colour, Position, Rules};
    ///
    /// let start = Position::start(Rules::Modern);
    /// let (black, white) = (start.bitboard(Colour::Black), start.bitboard(Colour::White));
    /// assert_eq!((black, white), (0x0008_1000_0000, 0x0010_0800_0000));
    /// assert_eq!(start.legal_bitboard(), 0x1020_0408_0000);
    /// assert_eq!(Position::from_bitboards(black, white, Colour::Black), Some(start));
    /// assert_eq!(Position::from_bitboards(black, black, Colour::Black), None);
    /// ```
    pub fn from_bitboards(black: u64, white: u64, to_move: Colour) -> Option<Self> {
        (black & white == 0).then(|| Self::from_discs(black, white, to_move, Rules::Modern))
    }

    /// The discs of `colour`, a1 in the lowest bit.
    pub fn bitboard(&self, colour: Colour) -> u64 {
        self.discs(colour)
    }

    /// The squares that the side to move may play on, a1 in the lowest bit.
    pub fn legal_bitboard(&self) -> u64 {
        self.legal_squares()
    }

    /// The symmetry that takes this position to the one image that all its images share: the one in which
    /// the mover's bitboard, and then the other's, is the least number. [`Symmetry`] has an example.
    pub fn canonical_symmetry(&self) -> Symmetry {
        self.board().canonical().1
    }
}
