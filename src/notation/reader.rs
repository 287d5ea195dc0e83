//! The records of a file, one by one, each with its number.

use serde_json::Value;

use super::error::{ReadError, ReadErrorKind, RecordPlace, Refusal};
use super::game_formats::{Notation, Records};
use super::json;
use super::lines::Lines;
use super::reading::{Found, Reading};
use super::source::{Content, Source};
use super::table::Tables;
use crate::game::Record;

/// An iterator over the records of a [`Source`]. It goes on after a bad record.
pub(crate) struct Reader<'a, G: Notation> {
    state: State<'a, G>,
    place: Option<RecordPlace>,
}

enum State<'a, G: Notation> {
    Text(Box<Text<'a, G>>),
    Binary(Records<'a, G>),
    Unreadable(Option<Refusal>),
}

struct Text<'a, G: Notation> {
    lines: Lines<'a>,
    memory: G::Memory,
    json: json::Memory,
    tables: Tables,
    rules: Option<G::Rules>,
    id: Option<Value>,
}

impl<'a, G: Notation> Reader<'a, G> {
    /// `rules` are the ones that the user named, if any.
    pub(crate) fn new(Source { content, options }: Source<'a>, rules: Option<G::Rules>) -> Self {
        let unknown = || ReadErrorKind::Unsupported.because("it is not text, nor a known file of games");
        let state = match content {
            Content::Text(lines) => State::Text(Box::new(Text {
                lines: *lines,
                memory: G::Memory::default(),
                json: json::Memory::default(),
                tables: Tables::new(options.column),
                rules,
                id: None,
            })),
            Content::Binary(bytes) => G::read_binary(bytes, options.path.as_deref(), rules.unwrap_or_default())
                .map_or_else(|| State::Unreadable(Some(unknown())), State::Binary),
            Content::Unreadable(refusal) => State::Unreadable(Some(refusal)),
        };
        Self { state, place: None }
    }

    /// As `next`, but without `wait` it gives `None` too if the writer has sent no more yet.
    pub(crate) fn read(&mut self, wait: bool) -> Option<Result<Reading<G>, ReadError>> {
        let (line, found) = match &mut self.state {
            State::Text(text) => text.next(wait).map(|(line, found)| (Some(line), found))?,
            State::Binary(records) => (None, records.next()?),
            State::Unreadable(refusal) => return refusal.take().map(|refusal| Err(ReadError { place: None, refusal })),
        };
        self.place = Some(RecordPlace { record: self.place.map_or(1, |place| place.record + 1), line });
        Some(found.map_err(|refusal| ReadError { place: self.place, refusal }))
    }

    /// Where the latest record is.
    pub(crate) fn place(&self) -> Option<RecordPlace> {
        self.place
    }

    /// The `id` that JSON or a table gives the latest record, sound or not.
    pub(crate) fn id(&self) -> Option<&Value> {
        if let State::Text(text) = &self.state { text.id.as_ref() } else { None }
    }

    /// What the user should know about the text so far, apart from its records. Each note is given once.
    pub(crate) fn take_notes(&mut self) -> Vec<String> {
        if let State::Text(text) = &mut self.state { text.lines.take_notes() } else { Vec::new() }
    }
}

impl<G: Notation> Text<'_, G> {
    /// The next record, and the line that it begins on. Without `wait`, only one that has begun to arrive.
    fn next(&mut self, wait: bool) -> Option<(usize, Result<Reading<G>, Refusal>)> {
        loop {
            if !wait {
                self.lines.ready(0)?;
            }
            self.lines.begin_record();
            self.id = None;
            if self.lines.peek().is_none() {
                return self.lines.take_fault().map(|refusal| (self.lines.number() + 1, Err(refusal)));
            }
            let line = self.lines.number();
            let found = self.read_by_format();
            if let Some(found) = self.lines.take_fault().map(Err).or(found) {
                return Some((line, found));
            }
        }
    }

    fn read_by_format(&mut self) -> Found<G> {
        let Self { lines, rules, id, .. } = self;
        if self.json.begins(lines) {
            self.json.read(lines, *rules, id)
        } else if self.tables.takes_heading::<G>(lines) {
            None
        } else if self.tables.has_row_in(lines) {
            self.tables.read_row(lines, *rules, id)
        } else if lines.peek() == Some("start") {
            lines.take();
            Some(Ok(Record::new(G::start(rules.unwrap_or_default())).into()))
        } else {
            G::read(lines, &mut self.memory, *rules)
        }
    }
}

impl<G: Notation> Iterator for Reader<'_, G> {
    type Item = Result<Reading<G>, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read(true)
    }
}
