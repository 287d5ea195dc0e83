//! Reading the matches and positions of a text one by one.

use super::json::{self, Found};
use super::position::read_position;
use super::record;
use super::wanted::PartialRules;
use crate::decode::Damage;
use crate::dominoes::contest::Match;
use crate::dominoes::knowledge::Knowledge;
use crate::game::Record;
use crate::notation::{Lines, take_object};

#[derive(Clone, Debug)]
pub(crate) enum Item {
    Match(Box<Record<Match>>),
    Position(Box<Knowledge>),
}

/// An iterator of records, each with its first line number. It continues after a malformed record.
pub(crate) struct Reader<'a> {
    lines: Lines<'a>,
    wanted: PartialRules,
    /// The rules stated in a journal's header line.
    header: PartialRules,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(lines: Lines<'a>, wanted: PartialRules) -> Self {
        Self { lines, wanted, header: PartialRules::default() }
    }

    /// Set once the text has had bytes that could not be decoded.
    pub(crate) fn damage(&self) -> Option<Damage> {
        self.lines.damage()
    }

    /// Consumes at least part of the next line. `None` if the consumed text is not a record.
    fn read(&mut self) -> Option<Result<Item, String>> {
        let line = self.lines.peek()?;
        let is_list_mark = line.starts_with([',', ']']) || line == "[" || line.starts_with("[{");
        if is_list_mark || record::is_comment(line) {
            let length = if is_list_mark { 1 } else { line.len() };
            self.lines.advance(length);
            return None;
        }
        let found = if line.starts_with('{') {
            json::read(&take_object(&mut self.lines), self.wanted, self.header)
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
    type Item = (usize, Result<Item, String>);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            self.lines.begin_record();
            let is_at_end = self.lines.peek().is_none();
            let (line, found) = (self.lines.number() + usize::from(is_at_end), self.read());
            let found = self.lines.take_fault().map(|refusal| Err(refusal.cause)).or(found);
            if found.is_some() || is_at_end {
                return found.map(|found| (line, found));
            }
        }
    }
}
