//! A game as one JSON object.

use serde::{Serialize, Serializer};

use crate::game::Colour;
use crate::notation::draft::Draft;
use crate::notation::game_formats::Notation;
use crate::text::one_line;

/// The version of our records and journals that this program knows.
pub(super) const VERSION: u64 = 1;
/// The tags that have a field of their own.
pub(super) const FIELDS: [(&str, &str); 4] =
    [("black", "Black"), ("white", "White"), ("date", "Date"), ("result", "Result")];

#[derive(Serialize)]
struct Written<'a> {
    format: u64,
    game: &'static str,
    rules: String,
    black: Option<String>,
    white: Option<String>,
    date: Option<String>,
    result: Option<String>,
    start: String,
    moves: String,
    position: String,
    discs: [u32; 2],
    finished: bool,
    #[serde(serialize_with = "other_tags")]
    tags: Vec<(&'a str, &'a str)>,
}

fn other_tags<S: Serializer>(tags: &[(&str, &str)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(tags.iter().map(|(name, value)| (name, one_line(value))))
}

pub(in crate::notation) fn write<G: Notation>(draft: &mut Draft<'_, G>, out: &mut String) {
    let [black, white, date, result] = FIELDS.map(|(_, name)| draft.take_tag(name).map(one_line));
    let (record, mut tags) = (draft.record, Vec::new());
    // JSON keys must be unique, so only the first tag of each name is written.
    draft.take_tags(|name, value| {
        let is_new = FIELDS.iter().all(|&(_, field)| field != name) && tags.iter().all(|&(old, _)| old != name);
        is_new.then(|| tags.push((name, value))).is_some()
    });
    let last = record.last();
    let written = Written {
        format: VERSION,
        game: G::NAME,
        rules: last.rules().to_string(),
        black,
        white,
        date,
        result,
        start: record.start().to_string(),
        moves: G::transcript(record),
        position: last.to_string(),
        discs: [Colour::Black, Colour::White].map(|colour| last.count(colour)),
        finished: last.outcome().is_some(),
        tags,
    };
    out.push_str(&serde_json::to_string(&written).expect("strings and numbers are always JSON"));
    out.push('\n');
}
