//! Move generation. The open ends are the only part of the layout that affects the rest of the hand.

use arrayvec::ArrayVec;

use super::rules::Variant;
use super::tile::{NUMBERS, Tile, Tiles};
use super::turn::{Placement, Play, Turn};

/// A move list: at most 7 tiles, on 2 ends each.
pub(crate) type Turns = ArrayVec<Turn, 14>;

/// An end that the layout does not have. No tile bears this number.
const ABSENT: u8 = 7;
/// A flag added to an end's number: the end is a double in All Fives or All Threes, or a free side of the Fortress's
/// 6-6.
const DOUBLE: u8 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ends {
    /// A byte for each of up to four ends.
    bytes: u32,
    fitting: Tiles,
}

impl Ends {
    pub(crate) const BEFORE_LEAD: Self = Self { bytes: u32::from_le_bytes([ABSENT; 4]), fitting: Tiles::NONE };

    #[inline(always)]
    fn new(bytes: u32) -> Self {
        let ends = Self { bytes, fitting: bytes.to_le_bytes().into_iter().map(Tiles::suit).collect() };
        if ends.cross_is_open() { Self { fitting: Tiles::suit(6), ..ends } } else { ends }
    }

    /// The bit offset of the first byte equal to `end`, or at least 32 if there is none (a SWAR zero-byte search).
    #[inline(always)]
    fn find(self, end: u8) -> u32 {
        let differences = self.bytes ^ u32::from_le_bytes([end; 4]);
        (differences.wrapping_sub(0x0101_0101) & 0x8080_8080).trailing_zeros() & !7
    }

    #[inline(always)]
    fn has(self, end: u8) -> bool {
        self.find(end) < u32::BITS
    }

    #[inline(always)]
    pub(crate) fn is_before_lead(self) -> bool {
        self.fitting.is_empty()
    }

    /// Whether the Fortress's 6-6 still has a free side.
    #[inline(always)]
    pub(crate) fn cross_is_open(self) -> bool {
        self.bytes.to_le_bytes()[3] != ABSENT && self.has_double(6)
    }

    /// Whether the double of `number` lies at an end, in a game that counts the ends.
    #[inline(always)]
    pub(crate) fn has_double(self, number: u8) -> bool {
        self.has(number + DOUBLE)
    }

    /// The numbers that can be played against, highest first, each once.
    pub(crate) fn numbers(self) -> impl Iterator<Item = u8> {
        (0..NUMBERS).rev().filter(move |&number| self.takes(number))
    }

    #[inline(always)]
    fn takes(self, number: u8) -> bool {
        (Tiles::suit(number) - self.fitting).is_empty()
    }

    /// The tiles that fit.
    #[inline(always)]
    pub(crate) fn fitting(self) -> Tiles {
        self.fitting
    }

    /// The sum of a line's two ends, in a game that counts them.
    #[inline(always)]
    pub(crate) fn count(self) -> u8 {
        let pips = |end: u8| (end % DOUBLE) << (end / DOUBLE);
        let [a, b, ..] = self.bytes.to_le_bytes();
        // A double at both ends is the lead alone.
        if a == b && a >= DOUBLE { pips(a) } else { pips(a) + pips(b) }
    }

    /// What the play that left these ends scores at once.
    #[inline(always)]
    pub(crate) fn points(self, variant: Variant) -> u8 {
        let score = |divisor: u8| u8::from(self.count().is_multiple_of(divisor)) * (self.count() / divisor);
        match variant {
            Variant::AllFives => score(5),
            Variant::AllThrees => score(3),
            _ => 0,
        }
    }

    /// The two ends packed into 8 bits for a transposition key, the same in either order.
    #[inline(always)]
    pub(super) fn key(self) -> u8 {
        let [a, b, ..] = self.bytes.to_le_bytes();
        a.max(b) << 4 | a.min(b)
    }

    /// Calls `visit` for each legal play with `hand`, always in the same order. Equal ends give one play.
    #[inline(always)]
    pub(crate) fn for_each_play(self, hand: Tiles, variant: Variant, mut visit: impl FnMut(Play)) {
        let is_lead = self.is_before_lead();
        let playable = if is_lead { hand.first_called().into_iter().collect() } else { hand & self.fitting };
        for (high, low) in playable.iter().map(Tile::numbers) {
            let (matched, exposed) = if is_lead || self.takes(high) { (high, low) } else { (low, high) };
            let either_way = matched != exposed && self.takes(exposed);
            visit(Play { matched, exposed, manner: Placement::Plain });
            if either_way {
                visit(Play { matched: exposed, exposed: matched, manner: Placement::Plain });
            } else if variant.divisor().is_some() && self.has_double(matched) && self.has(matched) {
                visit(Play { matched, exposed, manner: Placement::AgainstDouble });
            } else if variant == Variant::TidleyWink && matched == exposed {
                for follower in (hand & Tiles::suit(matched)).iter().filter(|tile| !tile.is_double()) {
                    visit(Play { matched, exposed: follower.pips() - matched, manner: Placement::AfterOwnDouble });
                }
            }
        }
    }

    /// The legal turns with `hand`: only `Go` if nothing fits.
    #[inline(always)]
    pub(crate) fn turns(self, hand: Tiles, variant: Variant) -> Turns {
        let mut turns = Turns::new();
        self.for_each_play(hand, variant, |play| turns.push(Turn::Lay(play)));
        if turns.is_empty() {
            turns.push(Turn::Go);
        }
        turns
    }

    /// The ends after a legal play.
    #[inline(always)]
    pub(crate) fn after(self, play: Play, variant: Variant) -> Self {
        let mark = DOUBLE * u8::from(play.is_double() & variant.divisor().is_some());
        if self.is_before_lead() {
            return Self::new(u32::from_le_bytes(match variant {
                Variant::Fortress => [6 + DOUBLE; 4],
                _ => [play.matched + mark, play.exposed + mark, ABSENT, ABSENT],
            }));
        }
        let on_double = (play.manner == Placement::AgainstDouble) | self.cross_is_open() | !self.has(play.matched);
        let covered = play.matched + DOUBLE * u8::from(on_double);
        Self::new(self.bytes ^ u32::from(covered ^ (play.exposed + mark)) << self.find(covered))
    }
}
