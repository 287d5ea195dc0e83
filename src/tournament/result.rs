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
pub(crate) struct BoardResult {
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
    /// Ways in which an outside engine's limits differed from the stated ones.
    #[serde(default, skip_serializing_if = "are_empty")]
    pub(super) caveats: [Vec<String>; 2],
}

fn are_empty(lists: &[Vec<String>; 2]) -> bool {
    lists.iter().all(Vec::is_empty)
}

/// A game of chance. Lists hold a value for each seat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct DealtResult {
    pub(super) index: u64,
    pub(super) seats: Vec<String>,
    pub(super) hands: serde_json::Value,
    /// Each seat's points over all the hands.
    pub(super) points: Vec<u32>,
    /// The first seat of the side that won, from 1.
    pub(super) winner: Option<usize>,
    pub(super) ending: Ending,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) reason: Option<String>,
    #[serde(default)]
    pub(super) cpu_seconds: Vec<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub(crate) enum GameResult {
    Board(BoardResult),
    Dealt(DealtResult),
}

/// The part of a result that is common to all games. Lists hold a value for each seat.
#[derive(Clone)]
pub(crate) struct GameSummary {
    pub(super) index: u64,
    pub(super) names: Vec<String>,
    /// The winning side, from 0. `None` for a draw.
    pub(super) winner: Option<usize>,
    pub(super) ending: Ending,
    pub(super) reason: Option<String>,
    pub(super) cpu_seconds: Vec<f64>,
    pub(super) caveats: Vec<Vec<String>>,
}

impl GameResult {
    pub(super) fn from_json(line: &str, is_dealt: bool) -> serde_json::Result<Self> {
        if is_dealt { serde_json::from_str(line).map(Self::Dealt) } else { serde_json::from_str(line).map(Self::Board) }
    }

    pub(super) fn index(&self) -> u64 {
        let (Self::Board(BoardResult { index, .. }) | Self::Dealt(DealtResult { index, .. })) = self;
        *index
    }

    pub(super) fn summary(&self) -> GameSummary {
        let (Self::Board(BoardResult { ending, reason, .. }) | Self::Dealt(DealtResult { ending, reason, .. })) = self;
        let (names, winner, cpu_seconds) = match self {
            Self::Board(game) => {
                let winner = [Winner::Black, Winner::White].iter().position(|&winner| winner == game.winner);
                (vec![game.black.clone(), game.white.clone()], winner, game.cpu_seconds.into())
            }
            Self::Dealt(game) => {
                (game.seats.clone(), game.winner.map(|seat| seat.wrapping_sub(1)), game.cpu_seconds.clone())
            }
        };
        let caveats = if let Self::Board(game) = self { game.caveats.to_vec() } else { Vec::new() };
        GameSummary {
            index: self.index(),
            names,
            winner,
            ending: *ending,
            reason: reason.clone(),
            cpu_seconds,
            caveats,
        }
    }

    /// The lead of `side` over each of the other `sides`, summed, if the game has margins.
    pub(super) fn margin(&self, side: usize, sides: usize) -> Option<i64> {
        match self {
            Self::Board(game) => game.margin.map(|margin| i64::from(margin) * if side == 0 { 1 } else { -1 }),
            Self::Dealt(game) => {
                let points = game.points.get(..sides)?;
                Some(points.iter().map(|&other| i64::from(points[side]) - i64::from(other)).sum())
            }
        }
    }

    /// The moves that distinguish games from the same opening. Empty for a dealt game, since a deal is never replayed.
    pub(super) fn moves(&self) -> &str {
        match self {
            Self::Board(game) => &game.moves,
            Self::Dealt(_) => "",
        }
    }
}
