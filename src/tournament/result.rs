//! A finished game, as one line of the journal holds it.

use serde::{Deserialize, Serialize};

use crate::game::Colour;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Winner {
    Black,
    White,
    Draw,
}

impl From<Option<Colour>> for Winner {
    fn from(winner: Option<Colour>) -> Self {
        match winner {
            Some(Colour::Black) => Self::Black,
            Some(Colour::White) => Self::White,
            None => Self::Draw,
        }
    }
}

/// How a game came to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Ending {
    Finished,
    Time,
    Illegal,
    Crash,
    Resigned,
}

/// Arrays hold Black's value, then White's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct GameResult {
    pub(super) index: u64,
    pub(super) black: String,
    pub(super) white: String,
    /// Where `moves` begin, if not at the usual start.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) start: Option<String>,
    pub(super) moves: String,
    pub(super) discs: [u32; 2],
    pub(super) winner: Winner,
    pub(super) ending: Ending,
    /// Black's lead in a game that was played out, if the game has margins.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) margin: Option<i32>,
    /// What the loser of a forfeit did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) reason: Option<String>,
    #[serde(default)]
    pub(super) cpu_seconds: [f64; 2],
}
