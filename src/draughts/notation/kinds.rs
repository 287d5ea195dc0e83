//! The kinds of draughts that a record's tags can name.

use crate::draughts::{English, Polish, Position, Variant};
use crate::game::Colour;
use crate::notation::movetext::Movetext;
use crate::notation::tags::{Tags, setting};
use crate::notation::{ReadErrorKind, RecordError};
use crate::text::quoted;

/// The other values of `GameType`, by the PDN standard.
const OTHER_TYPES: [(u32, &str); 12] = [
    (22, "Italian"),
    (23, "pool"),
    (24, "Spanish"),
    (25, "Russian"),
    (26, "Brazilian"),
    (27, "Canadian"),
    (28, "Portuguese"),
    (29, "Czech"),
    (30, "Turkish"),
    (31, "Thai"),
    (40, "Frisian"),
    (41, "Spantsiretti"),
];
/// The `GameType` that lidraughts gives an international game from a set-up position.
const FROM_POSITION: u32 = 99;
/// More `Variant` tag words that name unsupported games. Some files use that tag for the opening, so an unknown word is
/// ignored.
const OTHER_VARIANTS: [&str; 8] =
    ["antidraughts", "frysk", "breakthrough", "giveaway", "suicide", "losing", "killer", "dameo"];
const ENGLISH_VARIANTS: [&str; 3] = ["english", "american", "checkers"];
const POLISH_VARIANTS: [&str; 2] = ["international", "polish"];

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Kind {
    /// A supported variant, by its `GameType`.
    Played(u32),
    /// An unsupported variant, with a description for the error message.
    Other(String),
}

impl Kind {
    pub(super) fn named_by(tags: &Tags) -> Option<Self> {
        match (setting(tags, "Variant").and_then(|name| Self::of_variant(&name)), setting(tags, "GameType")) {
            (Some(other @ Self::Other(_)), _) => Some(other),
            (by_variant, game_type) => game_type.map(|value| Self::of_game_type(&value)).or(by_variant),
        }
    }

    /// Reads a value such as `20,W,10,10,N2,0`.
    fn of_game_type(value: &str) -> Self {
        let number = value.split(',').next().and_then(|number| number.trim().parse().ok());
        match (number, OTHER_TYPES.iter().find(|&&(other, _)| Some(other) == number)) {
            (Some(number @ (English::GAME_TYPE | Polish::GAME_TYPE)), _) => Self::Played(number),
            (Some(FROM_POSITION), _) => Self::Played(Polish::GAME_TYPE),
            (_, Some((_, name))) => Self::Other(format!("its GameType is {}, which is {name} draughts", quoted(value))),
            _ => Self::Other(format!("its GameType is {}", quoted(value))),
        }
    }

    fn of_variant(name: &str) -> Option<Self> {
        let has = |known: &str| name.split(|c: char| !c.is_alphabetic()).any(|word| word.eq_ignore_ascii_case(known));
        match () {
            () if OTHER_TYPES.iter().any(|(_, other)| has(other)) || OTHER_VARIANTS.into_iter().any(has) => {
                Some(Self::Other(format!("it is the variant {} of draughts", quoted(name))))
            }
            () if POLISH_VARIANTS.into_iter().any(has) => Some(Self::Played(Polish::GAME_TYPE)),
            () => ENGLISH_VARIANTS.into_iter().any(has).then_some(Self::Played(English::GAME_TYPE)),
        }
    }

    /// Refuses a game with lettered squares that names no kind, if it shows the signs of Russian draughts:
    /// a `:` for a capture, or the other side beginning.
    pub(super) fn check_unnamed<V: Variant>(start: &Position<V>, text: &Movetext) -> Result<(), RecordError> {
        let is_full = Colour::BOTH.iter().all(|&colour| start.count(colour) == V::MEN);
        if is_full && start.to_move() != V::FIRST_TO_MOVE || text.main_line().any(|word| word.contains(':')) {
            return Self::Other("it is written as Russian and Brazilian draughts are".into()).check::<V>();
        }
        Ok(())
    }

    /// Refuses any kind but `V`.
    pub(super) fn check<V: Variant>(self) -> Result<(), RecordError> {
        let other = |title, name| format!("it is {title}, not {}; read it with --game {name}", V::TITLE);
        Err(ReadErrorKind::Unsupported.because(match self {
            Self::Played(number) if number == V::GAME_TYPE => return Ok(()),
            Self::Played(English::GAME_TYPE) => other(English::TITLE, English::NAME),
            Self::Played(_) => other(Polish::TITLE, Polish::NAME),
            Self::Other(what) => format!("{what}; only 20 (Polish) and 21 (English) are supported"),
        }))
    }
}
