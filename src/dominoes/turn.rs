//! What a player does in one turn, and how it is written.

use std::fmt::{self, Debug, Display};

use super::tile::{NUMBERS, Tile, Tiles};
use crate::text::quoted;

/// Where a tile goes, when its numbers alone don't say.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Placement {
    Plain,
    /// `6-4*`: against the double, when the other end shows the same number and the ends are counted.
    AgainstDouble,
    /// `4-4+4-1`: against the double that the player lays in the same turn, in Tidley-Wink.
    AfterOwnDouble,
}

/// A tile laid against an end, or led.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(align(4))]
pub(crate) struct Play {
    /// The number that touches the end. For a lead, the higher number.
    pub(crate) matched: u8,
    /// The number that becomes the end.
    pub(crate) exposed: u8,
    pub(crate) manner: Placement,
}

impl Play {
    #[inline]
    pub(crate) fn tile(self) -> Tile {
        Tile::new(self.matched, self.exposed)
    }

    /// The double that goes down first, if two tiles are laid.
    #[inline]
    pub(crate) fn own_double(self) -> Option<Tile> {
        (self.manner == Placement::AfterOwnDouble).then(|| Tile::new(self.matched, self.matched))
    }

    /// The total pips laid, counting both tiles of a Tidley-Wink pair.
    #[inline]
    pub(crate) fn pips(self) -> u8 {
        self.matched + self.exposed + self.own_double().map_or(0, |_| 2 * self.matched)
    }

    #[inline]
    pub(crate) fn is_double(self) -> bool {
        self.matched == self.exposed
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Turn {
    /// A pass, by a player with no tile that fits.
    Go,
    Lay(Play),
}

impl Turn {
    /// The tiles that leave the hand.
    #[inline]
    pub(crate) fn tiles(self) -> Tiles {
        match self {
            Self::Go => Tiles::NONE,
            Self::Lay(play) => play.own_double().map_or(Tiles::NONE, Tiles::from) | play.tile().into(),
        }
    }

    /// The tile that is laid first.
    pub(crate) fn first_tile(self) -> Option<Tile> {
        let Self::Lay(play) = self else { return None };
        play.own_double().or(Some(play.tile()))
    }

    /// Reads a turn as it is written, whether or not it is legal anywhere.
    pub(crate) fn parse(word: &str) -> Result<Self, String> {
        if word.eq_ignore_ascii_case("go") || word.eq_ignore_ascii_case("pass") {
            return Ok(Self::Go);
        }
        let (first, follower) = word.split_once('+').map_or((word, None), |(first, second)| (first, Some(second)));
        let (first, manner) = match first.strip_suffix('*') {
            Some(bare) if follower.is_none() => (bare, Placement::AgainstDouble),
            _ => (first, Placement::Plain),
        };
        let (matched, exposed) = numbers(first)?;
        match follower.map(numbers).transpose()? {
            None => Ok(Self::Lay(Play { matched, exposed, manner })),
            Some((a, b)) if matched == exposed && a != b && (a == matched || b == matched) => {
                Ok(Self::Lay(Play { matched, exposed: a + b - matched, manner: Placement::AfterOwnDouble }))
            }
            Some(_) => Err(format!("{} is not a double and a tile against it; write it like 4-4+4-1", quoted(word))),
        }
    }
}

/// Reads a tile, with its numbers in either order.
pub(crate) fn parse_tile(word: &str) -> Result<Tile, String> {
    numbers(word).map(|(a, b)| Tile::new(a, b))
}

/// The two numbers of `6-4`, in order. People also write `64`, `6:4`, `6|4` and `[6|4]`.
fn numbers(word: &str) -> Result<(u8, u8), String> {
    let bare = word.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(word);
    match *bare.as_bytes() {
        [a @ b'0'..=b'9', b @ b'0'..=b'9'] | [a @ b'0'..=b'9', b'-' | b':' | b'|', b @ b'0'..=b'9'] => {
            Some((a - b'0', b - b'0'))
                .filter(|&(a, b)| a.max(b) < NUMBERS)
                .ok_or_else(|| format!("{bare} is not in the double-six set; the numbers run from 0 to 6"))
        }
        _ => Err(format!("{} is not a tile; write its two numbers, like 6-4, or go for a pass", quoted(word))),
    }
}

impl Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::Lay(Play { matched, exposed, manner }) = *self else { return f.pad("go") };
        f.pad(&match manner {
            Placement::Plain => format!("{matched}-{exposed}"),
            Placement::AgainstDouble => format!("{matched}-{exposed}*"),
            Placement::AfterOwnDouble => format!("{matched}-{matched}+{matched}-{exposed}"),
        })
    }
}

impl Debug for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}
