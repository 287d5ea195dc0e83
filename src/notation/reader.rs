//! The records of a file, one by one, each with its number.

use serde_json::Value;

use super::error::{ReadError, ReadErrorKind, RecordError, RecordPlace};
use super::format::Format;
use super::game_formats::{Notation, Records};
use super::limits::MAX_BYTES;
use super::lines::Lines;
use super::losses::Losses;
use super::reading::{Found, Reading};
use super::source::{Content, Source};
use super::table::Tables;
use super::tags::Tags;
use super::{fields, json};
use crate::game::Record;

/// An iterator over the records of a [`Source`]. It goes on after a bad record.
pub(crate) struct Reader<'a, G: Notation> {
    state: State<'a, G>,
    place: Option<RecordPlace>,
}

enum State<'a, G: Notation> {
    Text(Box<Text<'a, G>>),
    Binary(Records<'a, G>),
    Unreadable(Option<RecordError>),
}

struct Text<'a, G: Notation> {
    lines: Lines<'a>,
    memory: G::Memory,
    json: json::JsonState,
    tables: Tables,
    rules: Option<G::Rules>,
    id: Option<Value>,
    /// The text since the last valid record that is not part of any record.
    prose: String,
    /// Whether `prose` was truncated for its length.
    has_more_prose: bool,
    /// The `Label: value` fields before the next record, and the length of `prose` before them.
    fields: Option<(Tags, usize)>,
    /// The format of the last valid record.
    format: Option<Format>,
}

impl<'a, G: Notation> Reader<'a, G> {
    /// `rules` are the ones that the user named, if any.
    pub(crate) fn new(Source { content, options }: Source<'a>, rules: Option<G::Rules>) -> Self {
        let unknown = || ReadErrorKind::Unsupported.because("it is not text, nor a known file of games");
        let state = match content {
            Content::Text(lines) => State::Text(Box::new(Text {
                lines: *lines,
                memory: G::Memory::default(),
                json: json::JsonState::default(),
                tables: Tables::new(options.column),
                rules,
                id: None,
                prose: String::new(),
                has_more_prose: false,
                fields: None,
                format: None,
            })),
            Content::Binary(bytes) => G::read_binary(bytes, options.path.as_deref(), rules.unwrap_or_default())
                .map_or_else(|| State::Unreadable(Some(unknown())), State::Binary),
            Content::Unreadable(refusal) => State::Unreadable(Some(refusal)),
        };
        Self { state, place: None }
    }

    /// As `next`, but without `wait` it also returns `None` if no more input has arrived yet.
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

    /// The `id` that JSON or a table gives the latest record, valid or not.
    pub(crate) fn id(&self) -> Option<&Value> {
        if let State::Text(text) = &self.state { text.id.as_ref() } else { None }
    }

    /// Call after the last record. Returns the text that follows it, and that record's format.
    pub(crate) fn take_text_after(&mut self) -> (String, Option<Format>) {
        let State::Text(text) = &mut self.state else { return Default::default() };
        let prose = std::mem::take(&mut text.prose);
        // Only text that is complete and correctly decoded may be written back.
        let is_sound = !text.has_more_prose && text.lines.damage().is_none_or(|damage| damage.check(&prose).is_ok());
        let prose = if prose.trim().is_empty() { String::new() } else { prose.trim().to_owned() + "\n\n" };
        (prose, text.format.filter(|_| is_sound))
    }

    /// What the user should know about the text so far, apart from its records. Each note is given once.
    pub(crate) fn take_notes(&mut self) -> Vec<String> {
        if let State::Text(text) = &mut self.state { text.lines.take_notes() } else { Vec::new() }
    }
}

impl<G: Notation> Text<'_, G> {
    /// The next record, and the line that it begins on. Without `wait`, only one that has begun to arrive.
    fn next(&mut self, wait: bool) -> Option<(usize, Result<Reading<G>, RecordError>)> {
        loop {
            if !wait {
                self.lines.ready(0)?;
            }
            self.lines.begin_record();
            self.id = None;
            if self.lines.peek().is_none() {
                return self.lines.take_fault().map(|refusal| (self.lines.number() + 1, Err(refusal)));
            }
            let (line, gap) = (self.lines.number(), self.lines.taken_until()..self.lines.offset());
            let fields = self.fields.take();
            let mut found = self.read_by_format(gap.start);
            if let Some(Ok(reading)) = &mut found {
                self.complete(reading, fields, gap);
            } else if found.is_some() && !self.lines.follows_gap() {
                // The fields of a bad record must not go to the next one.
                fields::take::<G>(&mut self.lines, true);
            }
            if let Some(found) = self.lines.take_fault().map(Err).or(found) {
                return Some((line, found));
            }
        }
    }

    /// Reads the next record in whichever format fits. Text consumed from the offset `start` without giving a record is
    /// kept as prose, unless it is part of JSON or a table.
    fn read_by_format(&mut self, start: usize) -> Found<G> {
        let Self { lines, rules, id, .. } = self;
        if self.json.begins(lines) {
            return self.json.read(lines, *rules, id);
        } else if self.tables.takes_heading::<G>(lines) {
            return None;
        } else if self.tables.has_row_in(lines) {
            return self.tables.read_row(lines, *rules, id);
        }
        if lines.peek() == Some("start") {
            lines.take();
            return Some(Ok(Record::new(G::start(rules.unwrap_or_default())).into()));
        } else if fields::begin_block::<G>(lines) {
            let fields = fields::take::<G>(lines, false);
            let start = G::start(rules.unwrap_or_default());
            fields::unplayed(&fields, &start)
                .filter(|_| fields.len() == 1)
                .into_iter()
                .for_each(|note| lines.note(&note));
            self.fields = Some((fields, self.prose.len()));
        } else if let Some(found) = G::read(lines, &mut self.memory, *rules) {
            return Some(found);
        }
        self.has_more_prose |= self.prose.len() > MAX_BYTES;
        if !self.has_more_prose {
            self.prose += lines.written(start..lines.taken_until());
        }
        None
    }

    /// Attaches to a record its `Label: value` fields and the text before it, which ends with `gap`.
    fn complete(&mut self, reading: &mut Reading<G>, before: Option<(Tags, usize)>, gap: std::ops::Range<usize>) {
        let source = &mut reading.source;
        (source.span, source.encoding) = (gap.end..self.lines.taken_until(), Some(self.lines.encoding()));
        if source.format.is_none() && reading.record.tags.is_empty() && !reading.record.moves().is_empty() {
            let fields = match before.filter(|(fields, _)| fields::name_a_player(fields)) {
                Some((fields, prose)) => {
                    self.prose.truncate(prose);
                    fields
                }
                None if self.lines.ready(0).is_some() && !self.lines.follows_gap() => {
                    fields::take::<G>(&mut self.lines, true)
                }
                None => Tags::new(),
            };
            reading.notes.extend(fields::unplayed(&fields, reading.record.last()));
            fields::add_to(&mut reading.record, fields);
        }
        let prose = std::mem::take(&mut self.prose);
        // GGS begins each line of its archives with the number of games in it.
        let is_count = source.format == Some(Format::Ggf) && matches!(prose.trim(), "1" | "2");
        if !prose.trim().is_empty() && !is_count {
            source.text_before = prose.trim_start().to_owned() + self.lines.written(gap);
        }
        if std::mem::take(&mut self.has_more_prose) {
            source.unread.add(Losses::TEXT);
        }
        (source.damage, self.format) = (self.lines.damage(), source.format);
    }
}

impl<G: Notation> Iterator for Reader<'_, G> {
    type Item = Result<Reading<G>, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read(true)
    }
}
