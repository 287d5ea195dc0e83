//! A position to be answered, and what its answer is known by.

use serde::Serialize;
use serde_json::Value;

use crate::game::{Game, Record, Score};

/// A position, with what its file says about it.
pub(in crate::cli) struct Problem<G: Game> {
    pub(in crate::cli) position: G,
    /// The game that leads to it.
    pub(in crate::cli) record: Record<G>,
    /// Where it came from, for messages: "hard.obf, record 3, line 4".
    pub(in crate::cli) place: String,
    pub(in crate::cli) label: Label,
    /// Exact scores that the file states: of a move, or of the position itself.
    pub(in crate::cli) stated: Vec<(Option<G::Move>, Score)>,
}

/// The fields that link a line of JSON output to its input record.
#[derive(Clone, Debug, Default, Serialize)]
pub(in crate::cli) struct Label {
    /// The record's number in the whole input, from 1. Bad records count too.
    pub(super) record: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) id: Option<Value>,
    /// Under `--move all`, how many moves had been played.
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    pub(super) moves_played: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) error: Option<String>,
}
