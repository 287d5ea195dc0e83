//! The 28 tiles of the double-six set, and sets of them as bits.

use std::fmt::{self, Debug, Display};
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub, SubAssign};

use crate::text::joined;

/// The number of suits: the numbers on the tiles run from 0 to 6.
pub(crate) const NUMBERS: u8 = 7;
const TILES: usize = 28;

/// The higher and the lower number of each tile.
const FACES: [(u8, u8); TILES] = {
    let mut faces = [(0, 0); TILES];
    let mut at = 1;
    while at < TILES {
        let (high, low) = faces[at - 1];
        faces[at] = if low == high { (high + 1, 0) } else { (high, low + 1) };
        at += 1;
    }
    faces
};

/// The bit set of tiles that bear each number. Entry 7 is empty, and stands for an absent end.
const SUITS: [u32; 8] = {
    let mut suits = [0; 8];
    let mut at = 0;
    while at < TILES {
        suits[FACES[at].0 as usize] |= 1 << at;
        suits[FACES[at].1 as usize] |= 1 << at;
        at += 1;
    }
    suits
};

/// Ordered by the higher number, then the lower: 0-0 is 0, 1-0 is 1, 6-6 is 27.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Tile(u8);

impl Tile {
    /// Both numbers are below `NUMBERS`, in either order.
    #[inline]
    pub(crate) fn new(a: u8, b: u8) -> Self {
        let (high, low) = (a.max(b), a.min(b));
        Self(high * (high + 1) / 2 + low)
    }

    /// The higher number and the lower.
    #[inline]
    pub(crate) fn numbers(self) -> (u8, u8) {
        FACES[usize::from(self.0)]
    }

    #[inline]
    pub(crate) fn pips(self) -> u8 {
        self.numbers().0 + self.numbers().1
    }

    pub(crate) fn is_double(self) -> bool {
        self.numbers().0 == self.numbers().1
    }

    /// The tiles that outrank this one for the lead.
    pub(crate) fn called_before(self) -> Tiles {
        Tiles::ALL.iter().filter(|other| other.call() > self.call()).collect()
    }

    /// The sort key for the lead: doubles outrank other tiles, and then the higher tile wins.
    fn call(self) -> (bool, Self) {
        (self.is_double(), self)
    }
}

impl Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.numbers().0, self.numbers().1)
    }
}

impl Debug for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

/// A set of tiles; bit `n` stands for tile `n`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Tiles(pub(super) u32);

impl Tiles {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const ALL: Self = Self((1 << TILES) - 1);

    /// The 7 tiles that bear `number`. Empty for 7, which stands for an absent end.
    #[inline]
    pub(crate) fn suit(number: u8) -> Self {
        Self(SUITS[usize::from(number & 7)])
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub(crate) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline]
    pub(crate) fn contains(self, tile: Tile) -> bool {
        self.meets(tile.into())
    }

    #[inline]
    pub(crate) fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// The sum of the pips.
    #[inline]
    pub(crate) fn weight(self) -> u8 {
        self.iter().map(Tile::pips).sum()
    }

    /// The tile of this set that ranks highest for the lead.
    pub(crate) fn first_called(self) -> Option<Tile> {
        self.iter().max_by_key(|tile| tile.call())
    }

    /// The tiles, highest first.
    #[inline]
    pub(crate) fn iter(self) -> impl Iterator<Item = Tile> {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let highest = left.checked_ilog2()?;
            left ^= 1 << highest;
            Some(Tile(highest as u8))
        })
    }
}

impl From<Tile> for Tiles {
    #[inline]
    fn from(tile: Tile) -> Self {
        Self(1 << tile.0)
    }
}

impl<T: Into<Self>> FromIterator<T> for Tiles {
    #[inline]
    fn from_iter<I: IntoIterator<Item = T>>(tiles: I) -> Self {
        tiles.into_iter().fold(Self::NONE, |all, more| all | more.into())
    }
}

impl BitOr for Tiles {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Tiles {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl BitAnd for Tiles {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Tiles {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl SubAssign for Tiles {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Display for Tiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&joined(self.iter(), " "))
    }
}

impl Debug for Tiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{self}]")
    }
}

/// A number as players say it: "blanks", "sixes".
pub(crate) fn suit_name(number: u8) -> &'static str {
    ["blanks", "ones", "twos", "threes", "fours", "fives", "sixes"][usize::from(number)]
}
