//! The records of a file, one by one, each with its number.

use std::fmt::{self, Display};
use std::io::{self, Read};
use std::path::PathBuf;

use super::decode::{Sniffed, sniff};
use super::live::Live;
use super::{Entry, Lines, Notation, Records, json, tags};
use crate::game::ParseError;
use crate::game::Record;

/// How far into a text its game is looked for.
const HEAD_LINES: usize = 200;
const HEAD_BYTES: usize = 1 << 16;

/// Why a record could not be read, and where it is.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ReadError {
    /// `None` for a fault of the whole file.
    pub(crate) place: Option<Place>,
    pub(crate) cause: String,
}

impl Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.place {
            Some(place) => write!(f, "{place}: {}", self.cause),
            None => f.write_str(&self.cause),
        }
    }
}

/// Where a record is in its file. Both count from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Place {
    record: usize,
    line: Option<usize>,
}

impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "record {}", self.record)?;
        self.line.map_or(Ok(()), |line| write!(f, ", line {line}"))
    }
}

/// An opened file, whose game may not be known yet.
pub(crate) struct Source<'a> {
    content: Content<'a>,
    /// Where to look for the files that belong with it.
    path: Option<PathBuf>,
}

enum Content<'a> {
    Text(Lines<'a>),
    Binary(Box<dyn Read + 'a>),
    Unreadable(io::Error),
}

impl<'a> Source<'a> {
    pub(crate) fn new(bytes: impl Read + 'a, path: Option<PathBuf>) -> Self {
        Self { content: Content::of(Box::new(bytes), None), path }
    }

    /// A stream whose writer may wait for the answer to one record before it sends the next.
    /// It ends early if `is_stopped` says so while we wait for it.
    pub(crate) fn live(stream: impl Read + Send + 'static, is_stopped: fn() -> bool) -> Self {
        let live = Live::new(stream, is_stopped);
        Self { content: Content::of(Box::new(live.clone()), Some(live)), path: None }
    }

    /// Shows `guess` ever more of the text until it names the game. Nothing is used up.
    pub(crate) fn find_game<T>(&mut self, guess: impl Fn(&str) -> Option<T>) -> Option<T> {
        let Content::Text(lines) = &mut self.content else { return None };
        let mut head = String::new();
        for index in 0..HEAD_LINES {
            let Some(line) =
                (if index == 0 || head.ends_with("]\n") { lines.peek_at(index) } else { lines.ready(index) })
            else {
                break;
            };
            head.extend(line.chars().take(HEAD_BYTES).chain(['\n']));
            if head.len() > HEAD_BYTES {
                break;
            }
            if !tags::is_whole_line(line)
                && let Some(game) = guess(&head)
            {
                return Some(game);
            }
        }
        guess(&head)
    }

    /// Whether a text that begins with `head` is about `G`, by our own label or by the game's judgement.
    pub(crate) fn is_about<G: Notation>(head: &str) -> bool {
        let label = head.lines().find_map(|line| json::game_named(line).or_else(|| tags::game_named(line)));
        label.is_some_and(|label| label.eq_ignore_ascii_case(G::NAME)) || G::recognises(head)
    }
}

impl<'a> Content<'a> {
    fn of(bytes: Box<dyn Read + 'a>, live: Option<Live>) -> Self {
        match sniff(bytes) {
            Ok(Sniffed::Text(bytes)) => Self::Text(Lines::new(bytes, live)),
            Ok(Sniffed::Binary(bytes)) => Self::Binary(bytes),
            Err(error) => Self::Unreadable(error),
        }
    }
}

/// An iterator over the records of a [`Source`]. It goes on after a bad record.
pub(crate) struct Reader<'a, G: Notation> {
    state: State<'a, G>,
    place: Place,
}

enum State<'a, G: Notation> {
    Text(Box<Text<'a, G>>),
    Binary(Records<'a, G>),
    Unreadable(Option<String>),
}

struct Text<'a, G: Notation> {
    lines: Lines<'a>,
    memory: G::Memory,
    json: json::Memory,
    rules: Option<G::Rules>,
}

impl<'a, G: Notation> Reader<'a, G> {
    /// `rules` are the ones that the user named, if any.
    pub(crate) fn new(source: Source<'a>, rules: Option<G::Rules>) -> Self {
        let state = match source.content {
            Content::Text(lines) => State::Text(Box::new(Text {
                lines,
                memory: G::Memory::default(),
                json: json::Memory::default(),
                rules,
            })),
            Content::Binary(bytes) => G::read_binary(bytes, source.path.as_deref(), rules.unwrap_or_default())
                .map_or_else(
                    || State::Unreadable(Some("it is not text, nor a known file of games".into())),
                    State::Binary,
                ),
            Content::Unreadable(error) => State::Unreadable(Some(error.to_string())),
        };
        Self { state, place: Place::default() }
    }

    /// As `next`, but without `wait` it gives `None` too if the writer has sent no more yet.
    pub(crate) fn read(&mut self, wait: bool) -> Option<Result<Entry<G>, ReadError>> {
        let (line, found) = match &mut self.state {
            State::Text(text) => text.next(wait).map(|(line, found)| (Some(line), found))?,
            State::Binary(records) => (None, records.next()?),
            State::Unreadable(cause) => return cause.take().map(|cause| Err(ReadError { place: None, cause })),
        };
        self.place = Place { record: self.place.record + 1, line };
        Some(found.map_err(|ParseError(cause)| ReadError { place: Some(self.place), cause }))
    }

    /// Where the latest record is.
    pub(crate) fn place(&self) -> Place {
        self.place
    }
}

impl<G: Notation> Text<'_, G> {
    /// The next record, and the line that it begins on. Without `wait`, only one that has begun to arrive.
    fn next(&mut self, wait: bool) -> Option<(usize, Result<Entry<G>, ParseError>)> {
        loop {
            if !wait {
                self.lines.ready(0)?;
            }
            self.lines.begin_record();
            let is_json = self.lines.peek().is_some().then(|| self.json.begins(&mut self.lines));
            let line = self.lines.number();
            let found = match is_json {
                Some(false) if self.lines.peek() == Some("start") => {
                    self.lines.take();
                    Some(Ok(Record::new(G::start(self.rules.unwrap_or_default())).into()))
                }
                Some(true) => self.json.read(&mut self.lines, self.rules),
                Some(false) => G::read(&mut self.lines, &mut self.memory, self.rules),
                None => return self.lines.take_fault().map(|cause| (line + 1, Err(ParseError(cause)))),
            };
            if let Some(found) = self.lines.take_fault().map(|cause| Err(ParseError(cause))).or(found) {
                return Some((line, found));
            }
        }
    }
}

impl<G: Notation> Iterator for Reader<'_, G> {
    type Item = Result<Entry<G>, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read(true)
    }
}
