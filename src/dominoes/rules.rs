//! The six variants, and the number of seats and the target that complete a rule set.

use std::fmt::{self, Display};
use std::ops::Range;

use super::tile::Tiles;
use crate::game::ParseError;

pub(crate) const MAX_SEATS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Variant {
    Block,
    AllFives,
    AllThrees,
    TidleyWink,
    Fortress,
    Whist,
}

impl Variant {
    pub(crate) const ALL: [Self; 6] =
        [Self::AllThrees, Self::TidleyWink, Self::Fortress, Self::Whist, Self::AllFives, Self::Block];

    /// The variant's name for `--game`.
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Block => "dominoes",
            Self::AllFives => "all-fives",
            Self::AllThrees => "all-threes",
            Self::TidleyWink => "tidley-wink",
            Self::Fortress => "fortress",
            Self::Whist => "whist",
        }
    }

    pub(crate) const fn title(self) -> &'static str {
        match self {
            Self::Block => "Block Dominoes",
            Self::AllFives => "All Fives",
            Self::AllThrees => "All Threes",
            Self::TidleyWink => "Tidley-Wink",
            Self::Fortress => "The Fortress",
            Self::Whist => "Whist Dominoes",
        }
    }

    /// The numbers of players that the game allows, the usual one first.
    pub(crate) fn seat_choices(self) -> &'static [u8] {
        match self {
            Self::Block => &[2],
            Self::AllFives | Self::AllThrees => &[4, 2],
            Self::TidleyWink => &[4, 5, 6, 7, 8, 2, 3],
            Self::Fortress | Self::Whist => &[4],
        }
    }

    /// In All Fives and All Threes, a play scores if the ends add up to a multiple of this number.
    #[inline]
    pub(crate) fn divisor(self) -> Option<u8> {
        match self {
            Self::AllFives => Some(5),
            Self::AllThrees => Some(3),
            _ => None,
        }
    }

    /// The highest target allowed. A longer match would take days, and its record would exceed a journal's line limit.
    fn greatest_target(self) -> u16 {
        if self == Self::TidleyWink { 100 } else { 1000 }
    }

    fn usual_target(self) -> u16 {
        match self {
            Self::AllFives | Self::AllThrees => 31,
            Self::TidleyWink => 0,
            _ => 100,
        }
    }
}

/// Seats and sides are numbered from 0 here, and from 1 for people.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Rules {
    pub(crate) variant: Variant,
    seats: u8,
    sides: u8,
    /// The points that win a match; 0 for a single hand.
    pub(crate) target: u16,
}

impl Rules {
    /// `None` selects the variant's usual number of seats or target.
    pub(crate) fn new(variant: Variant, seats: Option<usize>, target: Option<u32>) -> Result<Self, ParseError> {
        let choices = variant.seat_choices();
        let seats = seats.unwrap_or(choices[0].into());
        let seats = choices.iter().copied().find(|&choice| usize::from(choice) == seats).ok_or_else(|| {
            let allowed = match choices {
                [only] => only.to_string(),
                [more, fewer] => format!("{fewer} or {more}"),
                _ => format!("2 to {MAX_SEATS}"),
            };
            ParseError::malformed(format!("{} is not played by {seats}; give {allowed} seats", variant.title()))
        })?;
        let target = target.unwrap_or(variant.usual_target().into());
        let most = variant.greatest_target();
        let target = u16::try_from(target).ok().filter(|&target| target <= most).ok_or_else(|| {
            ParseError::malformed(format!("the target can't be {target}; give up to {most}, or 0 for a single hand"))
        })?;
        let sides = if matches!(variant, Variant::TidleyWink | Variant::Fortress) { seats } else { 2 };
        Ok(Self { variant, seats, sides, target })
    }

    /// Reads what `Display` writes.
    pub(crate) fn parse(variant: Variant, text: &str) -> Result<Self, ParseError> {
        let numbers = text.split_once(" seats, ").and_then(|(seats, target)| {
            let target = if target == "one hand" { 0 } else { target.strip_prefix("to ")?.parse().ok()? };
            Some((seats.parse().ok()?, target))
        });
        let (seats, target) =
            numbers.ok_or_else(|| ParseError::malformed("write the rules like \"4 seats, to 100\""))?;
        Self::new(variant, Some(seats), Some(target))
    }

    #[inline]
    pub(crate) fn seats(self) -> Range<usize> {
        0..self.seats.into()
    }

    #[inline]
    pub(crate) fn sides(self) -> Range<usize> {
        0..self.sides.into()
    }

    #[inline]
    pub(crate) fn side_of(self, seat: usize) -> usize {
        if self.sides == 2 { seat % 2 } else { seat }
    }

    pub(crate) fn partner_of(self, seat: usize) -> Option<usize> {
        (self.sides < self.seats).then_some(seat ^ 2)
    }

    #[inline]
    pub(crate) fn after(self, seat: usize) -> usize {
        if seat + 1 == self.seats().end { 0 } else { seat + 1 }
    }

    pub(crate) fn single_hand(self) -> Self {
        Self { target: 0, ..self }
    }

    /// The number of tiles that are not dealt.
    pub(crate) fn stock_size(self) -> usize {
        Tiles::ALL.len() - self.seats().len() * self.hand_size()
    }

    /// The number of tiles dealt to each seat.
    pub(crate) fn hand_size(self) -> usize {
        match (self.variant, self.seats) {
            (Variant::TidleyWink, _) => 3,
            (Variant::AllFives | Variant::AllThrees, 4) => 5,
            _ => 7,
        }
    }
}

impl Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.target {
            0 => write!(f, "{} seats, one hand", self.seats),
            target => write!(f, "{} seats, to {target}", self.seats),
        }
    }
}
