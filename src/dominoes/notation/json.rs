//! A match as JSON: what `convert` writes, and the lines of a tournament's journal.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::reader::PartialRules;
use super::record::is_kept;
use super::written::{WrittenHand, replay, written_hands};
use crate::dominoes::contest::Match;
use crate::game::Record;
use crate::notation::RecordError;
use crate::notation::limits::MAX_TAGS;
use crate::text::{printable, quoted};

const VERSION: u64 = 1;

/// A journal's header counts the seats, and its games name them.
#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "seats is a number, or a list of names")]
enum Seats {
    Count(usize),
    Names(Vec<String>),
}

/// A journal header has the tournament's seed, as a number. A match's seed is a string, so that JSON readers don't
/// round it.
#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "seed is a whole number")]
enum Seed {
    Number(u64),
    Text(String),
}

#[derive(Serialize, Deserialize)]
struct Object {
    format: Option<u64>,
    game: Option<String>,
    seats: Option<Seats>,
    target: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<Seed>,
    hands: Option<Vec<WrittenHand>>,
    /// Each seat's points. Like `finished`, it is derived from the hands and ignored on reading.
    #[serde(skip_deserializing)]
    points: Vec<u16>,
    #[serde(skip_deserializing)]
    finished: bool,
    #[serde(default)]
    tags: BTreeMap<String, String>,
    /// Present in the output of `analyze`.
    #[serde(skip_serializing)]
    position: Option<String>,
}

pub(super) enum Found {
    /// The rules of the games that follow.
    Header(PartialRules),
    Match(Box<Record<Match>>),
    Position(String, PartialRules),
}

fn seat_tag(seat: usize) -> String {
    format!("Seat{}", seat + 1)
}

/// Appends `record` as one line.
pub(crate) fn write_json(record: &Record<Match>, out: &mut String) {
    let (game, rules) = (record.last(), record.last().rules());
    let mut tags = BTreeMap::<String, String>::new();
    // An object has each name once, so the values of a repeated tag are joined.
    for (name, value) in &record.tags {
        tags.entry(name.clone())
            .and_modify(|old| *old += &format!("; {}", printable(value)))
            .or_insert(printable(value));
    }
    let object = Object {
        format: Some(VERSION),
        game: Some(rules.variant.name().into()),
        seats: Some(Seats::Names(rules.seats().map(|seat| tags.remove(&seat_tag(seat)).unwrap_or_default()).collect())),
        target: Some(rules.target.into()),
        seed: (!game.is_over()).then(|| Seed::Text(game.dealer.seed.to_string())),
        hands: Some(written_hands(game)),
        points: rules.seats().map(|seat| game.current().scores()[rules.side_of(seat)]).collect(),
        finished: game.is_over(),
        tags,
        position: None,
    };
    *out += &(serde_json::to_string(&object).expect("a match has only text for keys") + "\n");
}

/// Reads one object. A game in a journal takes any rules that it omits from the journal's `header`.
pub(super) fn read(text: &str, wanted: PartialRules, header: PartialRules) -> Result<Found, String> {
    #[derive(Deserialize)]
    struct Version {
        format: Option<u64>,
    }
    let unsound = |error| format!("the JSON is not sound: {error}");
    let Version { format } = serde_json::from_str(text).map_err(unsound)?;
    RecordError::check_version(format.unwrap_or(VERSION), VERSION).map_err(|refusal| refusal.cause)?;
    let Object { game, seats, target, seed, hands, tags, position, .. } =
        serde_json::from_str(text).map_err(unsound)?;
    let (count, names) = match seats {
        Some(Seats::Names(names)) => (Some(names.len()), names),
        Some(Seats::Count(count)) => (Some(count), Vec::new()),
        None => (None, Vec::new()),
    };
    let own = PartialRules::stated(game.as_deref(), count, target)?;
    let header = if own.variant.is_some() { PartialRules::default() } else { header };
    let stated = PartialRules {
        variant: own.variant.or(header.variant),
        seats: own.seats.or(header.seats),
        target: own.target.or(header.target),
    };
    let hands = match (hands, position) {
        (Some(hands), _) => hands,
        (None, Some(position)) => return Ok(Found::Position(position, stated)),
        (None, None) if format.is_some() => return Ok(Found::Header(own)),
        (None, None) => return Err("the JSON object has no \"hands\" and no \"position\"".into()),
    };
    let seed = seed.map(|seed| match seed {
        Seed::Number(seed) => Ok(seed),
        Seed::Text(text) => {
            text.parse().map_err(|_| format!("the seed can't be {}; give a whole number", quoted(&text)))
        }
    });
    let mut record = replay(wanted, stated, seed.transpose()?, &hands)?;
    if tags.len() + names.len() > MAX_TAGS {
        return Err(format!("the record passes the limit of {MAX_TAGS} tags"));
    }
    let names =
        names.into_iter().enumerate().filter(|(_, name)| !name.is_empty()).map(|(seat, name)| (seat_tag(seat), name));
    names.chain(tags).filter(|(name, _)| is_kept(name)).for_each(|(name, value)| record.set_tag(&name, value));
    Ok(Found::Match(Box::new(record)))
}
