//! An opened file, and finding which game it is about.

use std::io::{Cursor, Read};
use std::path::PathBuf;

use super::error::RecordError;
use super::file_kind::LeadingBytes;
use super::game_formats::Notation;
use super::lines::Lines;
use super::live::LiveInput;
use super::{json, tags};
use crate::decode::{Encoding, decoded};

/// How many lines and bytes are examined to detect the game.
const HEAD_LINES: usize = 200;
const HEAD_BYTES: usize = 1 << 16;

/// The user's options for reading a file whose content may be ambiguous.
#[derive(Clone, Debug, Default)]
pub(crate) struct ReadOptions {
    pub(crate) encoding: Option<&'static Encoding>,
    /// The heading of a table's column of games.
    pub(crate) column: Option<String>,
    /// The file's path, for finding companion files such as WTHOR's lists of names.
    pub(crate) path: Option<PathBuf>,
}

/// An opened file, whose game may not be known yet.
pub(crate) struct Source<'a> {
    pub(super) content: Content<'a>,
    pub(super) options: ReadOptions,
}

pub(super) enum Content<'a> {
    Text(Box<Lines<'a>>),
    Binary(Box<dyn Read + 'a>),
    Unreadable(RecordError),
}

impl<'a> Source<'a> {
    pub(crate) fn new(bytes: impl Read + 'a, path: Option<PathBuf>) -> Self {
        Self::with(bytes, ReadOptions { path, ..ReadOptions::default() })
    }

    /// Text that has been decoded already, such as a paste, whatever encoding it declares.
    pub(crate) fn of_text(text: String, options: ReadOptions) -> Self {
        Self::with(Cursor::new(text), ReadOptions { encoding: Some(encoding_rs::UTF_8), ..options })
    }

    pub(crate) fn with(bytes: impl Read + 'a, options: ReadOptions) -> Self {
        Self { content: Content::of(bytes, options.encoding, None).unwrap_or_else(Content::Unreadable), options }
    }

    /// A stream whose writer may wait for the answer to one record before it sends the next.
    /// The stream ends early if `is_stopped` returns true during a wait.
    pub(crate) fn live(stream: impl Read + Send + 'static, is_stopped: fn() -> bool, options: ReadOptions) -> Self {
        let live = LiveInput::new(stream, is_stopped).map_err(RecordError::from);
        let content = live.and_then(|live| Content::of(live.clone(), options.encoding, Some(live)));
        Self { content: content.unwrap_or_else(Content::Unreadable), options }
    }

    /// What the file is, if its first bytes show a kind that is not read.
    pub(crate) fn refusal(self) -> Option<String> {
        if let Content::Unreadable(error) = self.content { Some(error.cause) } else { None }
    }

    /// Calls `guess` on a growing prefix of the text until it detects the game. No input is consumed.
    pub(crate) fn find_game<T>(&mut self, guess: impl Fn(&str) -> Option<T>) -> Option<T> {
        let mut found = None;
        let head = self.head_until(|head| {
            found = guess(head);
            found.is_some()
        });
        found.or_else(|| guess(&head))
    }

    /// The first lines that have arrived, for a trial parse. No input is consumed.
    pub(crate) fn head(&mut self) -> String {
        self.head_until(|_| false)
    }

    /// `is_enough` is asked after each line that is not a PGN tag.
    fn head_until(&mut self, mut is_enough: impl FnMut(&str) -> bool) -> String {
        let mut head = String::new();
        let Content::Text(lines) = &mut self.content else { return head };
        let mut awaits_moves = true;
        for index in 0..HEAD_LINES {
            let Some(line) = (if awaits_moves { lines.peek_at(index) } else { lines.ready(index) }) else { break };
            head.extend(line.chars().take(HEAD_BYTES).chain(['\n']));
            awaits_moves = tags::is_whole_line(line);
            if !awaits_moves && is_enough(&head) || head.len() > HEAD_BYTES {
                break;
            }
        }
        head
    }

    /// Whether a text that begins with `head` is about `G`, by our own game label or else by `G::recognises`.
    pub(crate) fn is_about<G: Notation>(head: &str) -> bool {
        Self::is_labelled(head, G::NAME) || G::recognises(head)
    }

    /// Whether a text that begins with `head` says that it is about `game`, as our own files do.
    pub(crate) fn is_labelled(head: &str, game: &str) -> bool {
        let label = head.lines().find_map(|line| json::game_named(line).or_else(|| tags::game_named(line)));
        label.is_some_and(|label| label.eq_ignore_ascii_case(game))
    }

    /// The lines of text, for a game that has its own reader and no binary format.
    pub(crate) fn into_lines(self) -> Result<Lines<'a>, RecordError> {
        match self.content {
            Content::Text(lines) => Ok(*lines),
            Content::Binary(_) => Err("it is not text".into()),
            Content::Unreadable(refusal) => Err(refusal),
        }
    }
}

impl<'a> Content<'a> {
    fn of(
        mut bytes: impl Read + 'a,
        named: Option<&'static Encoding>,
        live: Option<LiveInput>,
    ) -> Result<Self, RecordError> {
        let head = LeadingBytes::take_from(&mut bytes)?;
        head.check()?;
        let is_binary = head.is_binary() && named.is_none_or(Encoding::is_ascii_compatible);
        let marked = Encoding::for_bom(&head.0).map(|(encoding, _)| encoding);
        let whole = Rejoined { head: Cursor::new(head.0), rest: bytes, live: live.clone() };
        Ok(match is_binary {
            true => Self::Binary(Box::new(whole)),
            false => Self::Text(Box::new(Lines::new(decoded(whole, named), marked.or(named), live))),
        })
    }
}

/// A stream with its first bytes put back. They are returned in one read with the bytes after them, so that no word is
/// split.
struct Rejoined<R> {
    head: Cursor<Vec<u8>>,
    rest: R,
    live: Option<LiveInput>,
}

impl<R: Read> Read for Rejoined<R> {
    fn read(&mut self, out: &mut [u8]) -> std::io::Result<usize> {
        let given = self.head.read(out)?;
        if given == out.len() || given > 0 && self.live.as_ref().is_some_and(|live| !live.is_ready()) {
            return Ok(given);
        }
        Ok(given + self.rest.read(&mut out[given..])?)
    }
}
