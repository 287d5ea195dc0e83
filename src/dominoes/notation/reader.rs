//! Reading the matches and positions of a text one by one, under the rules that they and the flags give.

use serde_json::{Map, Value};

use super::json::{self, Found};
use super::position::read_position;
use super::record;
use crate::dominoes::contest::Match;
use crate::dominoes::knowledge::Knowledge;
use crate::dominoes::rules::{Rules, Variant};
use crate::game::Record;
use crate::notation::{Lines, RecordPlace, take_object};
use crate::text::quoted;

#[derive(Clone, Debug)]
pub(crate) enum Item {
    Match(Box<Record<Match>>),
    Position(Box<Knowledge>),
}

/// An iterator of records. It continues after a malformed record.
pub(crate) struct Reader<'a> {
    pub(crate) lines: Lines<'a>,
    wanted: PartialRules,
    /// The rules stated in a journal's header line.
    header: PartialRules,
    /// Where the latest record is.
    pub(crate) place: Option<RecordPlace>,
    /// The fields of the latest record, valid or not, if it is a JSON object.
    pub(crate) fields: Map<String, Value>,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(lines: Lines<'a>, wanted: PartialRules) -> Self {
        Self { lines, wanted, header: PartialRules::default(), place: None, fields: Map::new() }
    }

    /// As `next`, but without `wait` it also returns `None` if no more input has arrived yet.
    pub(crate) fn read(&mut self, wait: bool) -> Option<Result<Item, String>> {
        loop {
            if !wait {
                self.lines.ready(0)?;
            }
            self.lines.begin_record();
            self.fields.clear();
            let is_at_end = self.lines.peek().is_none();
            let (line, found) = (Some(self.lines.number() + usize::from(is_at_end)), self.parse());
            if let Some(found) = self.lines.take_fault().map(|refusal| Err(refusal.cause)).or(found) {
                self.place = Some(RecordPlace { record: self.place.map_or(1, |place| place.record + 1), line });
                return Some(found);
            } else if is_at_end {
                return None;
            }
        }
    }

    /// Consumes at least part of the next line. `None` if the consumed text is not a record.
    fn parse(&mut self) -> Option<Result<Item, String>> {
        let line = self.lines.peek()?;
        let is_list_mark = line.starts_with([',', ']']) || line == "[" || line.starts_with("[{");
        if is_list_mark || record::is_comment(line) {
            let length = if is_list_mark { 1 } else { line.len() };
            self.lines.advance(length);
            return None;
        }
        let found = if line.starts_with('{') {
            let object = take_object(&mut self.lines);
            self.fields = serde_json::from_str(&object).unwrap_or_default();
            json::read(&object, self.wanted, self.header)
        } else if record::begins(line) {
            record::read(&mut self.lines, self.wanted).map(Box::new).map(Found::Match)
        } else {
            Ok(Found::Position(self.lines.take()?, PartialRules::default()))
        };
        Some(match found {
            Ok(Found::Header(header)) => {
                self.header = header;
                return None;
            }
            Ok(Found::Match(record)) => Ok(Item::Match(record)),
            Ok(Found::Position(text, stated)) => {
                let rules = self.wanted.rules(stated, None);
                rules
                    .and_then(|rules| read_position(&text, rules).map_err(|error| error.to_string()))
                    .map(Box::new)
                    .map(Item::Position)
            }
            Err(cause) => Err(cause),
        })
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Item, String>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read(true)
    }
}

/// A partly specified rule set, from flags or from a record.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct PartialRules {
    pub(crate) variant: Option<Variant>,
    pub(crate) seats: Option<usize>,
    pub(crate) target: Option<u32>,
}

impl PartialRules {
    /// The rules that a record states. Fails if `game` is not a domino game.
    pub(super) fn stated(game: Option<&str>, seats: Option<usize>, target: Option<u32>) -> Result<Self, String> {
        let named = |game: &str| {
            let variant = Variant::ALL.into_iter().find(|variant| variant.name().eq_ignore_ascii_case(game));
            variant.ok_or_else(|| format!("this is a game of {}, not of dominoes", quoted(game)))
        };
        Ok(Self { variant: game.map(named).transpose()?, seats, target })
    }

    /// Merges the user's flags (`self`) with the rules that a record has `stated`, and fails if they conflict. `dealt`,
    /// the number of seats in the first deal, is the fallback for the seats.
    pub(super) fn rules(self, stated: Self, dealt: Option<usize>) -> Result<Rules, String> {
        agree("--game", self.variant.map(Variant::name), stated.variant.map(Variant::name))?;
        agree("--seats", self.seats, stated.seats)?;
        agree("--target", self.target, stated.target)?;
        let variant = stated.variant.or(self.variant).ok_or("the game is not named; add --game")?;
        Rules::new(variant, stated.seats.or(self.seats).or(dealt), stated.target.or(self.target))
            .map_err(|error| error.to_string())
    }
}

fn agree<T: PartialEq + std::fmt::Display>(flag: &str, wanted: Option<T>, stated: Option<T>) -> Result<(), String> {
    match wanted.zip(stated) {
        Some((wanted, stated)) if wanted != stated => {
            Err(format!("the record says {stated}; leave out {flag} {wanted}"))
        }
        _ => Ok(()),
    }
}
