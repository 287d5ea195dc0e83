//! The `(;KEY[value]...)` syntax that GGF and SGF share.

use std::mem::take;

use arrayvec::ArrayString;
use compact_str::CompactString;

use crate::game::notes::Note;
use crate::notation::limits::{MAX_NESTING, too_deep};
use crate::notation::tags::{self, Tags};
use crate::notation::{Draft, Escapes, Lines, RecordError};
use crate::reversi::{Position, Record, Square};
use crate::text::quoted;

/// Keys that end in `B` or `W` and may hold a square, but are not moves.
const NOT_MOVES: [&str; 10] = ["AB", "AW", "KB", "KW", "LB", "PB", "PW", "TB", "TW", "VW"];
/// The keys that give the game, its board or its moves, and so are never written from a tag or a note.
const STRUCTURAL: [&str; 11] = ["B", "W", "AB", "AW", "AE", "BO", "GM", "SZ", "CA", "FF", "C"];
/// Room for a whole game in SGF, where each move has its `;`.
const USUAL_PROPERTIES: usize = 160;
/// A tag has one line.
const LINE_BREAKS: Escapes = Escapes(&['\n']);

/// Far longer than the keys of any program.
type Key = ArrayString<16>;

/// One value of a key. Each `(`, `;` and `)` is a key without a value.
pub(super) struct Property {
    pub(super) key: Key,
    pub(super) value: CompactString,
    /// Whether the property has been read into the record. Any other is kept verbatim, so nothing is lost.
    pub(super) is_taken: bool,
}

impl Property {
    pub(super) fn is_punctuation(&self) -> bool {
        matches!(self.key.as_bytes(), [b'(' | b';' | b')'])
    }

    /// The note that keeps this property of `format`, whose value reads as `text`.
    pub(super) fn to_command(&self, format: &str, text: &str) -> Note {
        Note::command(format, format!("{} {text}", self.key).trim_end())
    }

    /// Splits a note made by `to_command` into its key and value.
    pub(super) fn of_command(command: &str) -> Option<(&str, &str)> {
        Some(command.split_once(' ').unwrap_or((command, ""))).filter(|(key, value)| is_plain_key(key, value))
    }
}

/// A record's keys and values, in order. A key with several values is repeated.
pub(super) struct Properties {
    pub(super) all: Vec<Property>,
    /// How many properties come before the first variation ends.
    main_length: usize,
    /// The indices of the few main-line properties that are neither moves nor punctuation.
    others: Vec<usize>,
}

impl Properties {
    fn new(all: Vec<Property>) -> Self {
        let main_length = all.iter().position(|property| property.key.as_bytes() == b")").unwrap_or(all.len());
        let is_other = |&index: &usize| !matches!(all[index].key.as_bytes(), [b'(' | b';' | b'B' | b'W']);
        Self { others: (0..main_length).filter(is_other).collect(), all, main_length }
    }

    /// The properties before the first variation ends.
    pub(super) fn main_line(&self) -> &[Property] {
        &self.all[..self.main_length]
    }

    /// The indices of `key` in the main line. `key` must not be a move's.
    fn indices_of<'a>(&'a self, key: &'a str) -> impl Iterator<Item = usize> + 'a {
        self.others.iter().copied().filter(move |&index| self.all[index].key.bytes().eq(key.bytes()))
    }

    /// The main line's first value of `key`, unless it is empty.
    pub(super) fn get(&self, key: &str) -> Option<&str> {
        let index = self.indices_of(key).next()?;
        Some(self.all[index].value.trim()).filter(|value| !value.is_empty())
    }

    /// As `get`, for a value of one line whose meaning goes into the record.
    pub(super) fn take(&mut self, key: &str) -> Option<String> {
        let (index, value) = (self.indices_of(key).next()?, self.get(key)?);
        let value = if value.contains('\n') { value.replace('\n', " ") } else { value.into() };
        self.all[index].is_taken = true;
        Some(value)
    }

    /// Marks `key` as read if it has a single value that the writer would reproduce.
    pub(super) fn take_if_only(&mut self, key: &str, is_written: impl Fn(&str) -> bool) {
        if let [only] = self.indices_of(key).collect::<Vec<_>>()[..] {
            self.all[only].is_taken = self.get(key).is_none_or(is_written);
        }
    }

    /// The date and the result as they were written, since each program has its own way.
    pub(super) fn spellings(&self) -> Tags {
        ["DT", "RE"].into_iter().filter_map(|key| Some((key.into(), self.get(key)?.into()))).collect()
    }

    /// Keeps the unread properties that describe the whole game as tags: `GN` becomes `SgfGN`.
    pub(super) fn take_as_tags(
        &mut self,
        prefix: &str,
        is_of_game: impl Fn(usize, &Property) -> bool,
        text: impl Fn(&str) -> String,
        record: &mut Record,
    ) -> Result<(), RecordError> {
        for &index in &self.others {
            let property = &mut self.all[index];
            if !property.is_taken && is_of_game(index, property) {
                property.is_taken = true;
                let value = LINE_BREAKS.apply(&text(&property.value)).into();
                tags::add(&mut record.tags, format!("{prefix}{}", property.key), value)?;
            }
        }
        Ok(())
    }
}

/// What `Properties::spellings` gave for `key`, unless the `tag` that it was read into has gone.
pub(super) fn spelling<'a>(draft: &Draft<'a, Position>, key: &str, tag: &str) -> Option<&'a str> {
    let (_, value) = draft.own_source?.settings.iter().find(|(own, _)| own == key)?;
    draft.record.tag(tag).map(|_| value.as_str())
}

/// Calls `write` with the key and value of each tag made by `take_as_tags`. `write` returns whether it wrote them.
pub(super) fn write_tags<'a>(
    draft: &mut Draft<'a, Position>,
    prefix: &str,
    mut write: impl FnMut(&'a str, &str) -> bool,
) {
    draft.take_tags(|name, value| {
        let key = name.strip_prefix(prefix).filter(|key| is_plain_key(key, value));
        key.is_some_and(|key| write(key, &LINE_BREAKS.undo(value)))
    });
}

/// Whether a property can be written without changing the game.
fn is_plain_key(key: &str, value: &str) -> bool {
    let is_key = key.starts_with(|c: char| c.is_ascii_uppercase())
        && key.chars().all(|c| c.is_ascii_uppercase() || c.is_ascii_digit())
        && Key::from(key).is_ok();
    is_key && !STRUCTURAL.contains(&key) && !hides_move(key, value)
}

/// Whether a typo has joined other text to a move's `B` or `W`.
fn hides_move(key: &str, value: &str) -> bool {
    let ends_as_move = key.len() > 1 && key.ends_with(['B', 'W']) && !NOT_MOVES.contains(&key);
    ends_as_move && value.split('/').next().is_some_and(|square| square.parse::<Square>().is_ok())
}

/// Where a record begins in `line`.
pub(super) fn find(line: &str) -> Option<usize> {
    let begins = |&offset: &usize| {
        let Some(rest) = line[offset + 1..].trim_start().strip_prefix(';').map(str::trim_start) else {
            return line == "(";
        };
        let after_key = rest.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        rest.is_empty() && offset == 0 || after_key.len() < rest.len() && after_key.trim_start().starts_with('[')
    };
    line.match_indices('(').map(|(offset, _)| offset).find(begins)
}

/// Reads the record at the start of the next line.
pub(super) fn read(lines: &mut Lines<'_>) -> Result<Properties, RecordError> {
    let mut lexer = Lexer { properties: Vec::with_capacity(USUAL_PROPERTIES), ..Lexer::default() };
    while let Some(line) = lines.peek().filter(|line| lexer.depth == 0 || !begins_another(line)) {
        let end = line.char_indices().find(|&(_, c)| lexer.ends_with(c)).map(|(index, _)| index + 1);
        let length = end.unwrap_or(line.len());
        if lexer.depth > MAX_NESTING {
            lines.take();
            return Err(too_deep());
        }
        lines.advance(length);
        if end.is_some() {
            if lines.ready(0).is_some_and(begins_with_move) {
                lines.take();
                return Err("moves follow the ) that closes the record".into());
            }
            return lexer.fault.map_or(Ok(Properties::new(lexer.properties)), |cause| Err(cause.into()));
        }
        if let Some(value) = &mut lexer.value {
            lines.peek();
            // A line break after a backslash is only in the file.
            value.extend(lines.untidy().chars().skip(take(&mut lexer.escaped).into()));
        }
    }
    Err(format!("the record stops without its closing {}", if lexer.value.is_some() { ']' } else { ')' }).into())
}

#[derive(Default)]
struct Lexer {
    properties: Vec<Property>,
    key: Key,
    /// The letters since the last value, which the next `[` makes the key.
    word: String,
    /// Whether a blank has come after `word`.
    word_has_ended: bool,
    value: Option<CompactString>,
    escaped: bool,
    depth: usize,
    fault: Option<String>,
}

impl Lexer {
    /// Takes in one character, and says whether to stop.
    fn ends_with(&mut self, c: char) -> bool {
        match (&mut self.value, c) {
            // Before any other character, a backslash is more likely meant for itself, as in a path.
            (Some(value), _) if take(&mut self.escaped) => {
                value.extend((!"[]\\:(".contains(c)).then_some('\\').into_iter().chain([c]))
            }
            (Some(_), '\\') => self.escaped = true,
            // PlayStrategy leaves the brackets in its FEN bare.
            (Some(value), ']') if &self.key == "IP" && value.contains('[') && !value.contains(']') => value.push(c),
            (Some(_), ']') => self.end_value(),
            (Some(value), _) => value.push(c),
            (None, '[') => self.begin_value(),
            (None, '(' | ';' | ')') => {
                self.refuse_word();
                self.depth = self.depth + usize::from(c == '(') - usize::from(c == ')');
                let key = Key::from(c.encode_utf8(&mut [0; 4])).unwrap_or_default();
                self.properties.push(Property { key, value: CompactString::default(), is_taken: false });
            }
            (None, _) if c.is_whitespace() => self.word_has_ended = !self.word.is_empty(),
            (None, _) => {
                if self.word_has_ended {
                    self.refuse_word();
                }
                self.word.push(c);
            }
        }
        self.depth == 0 || self.depth > MAX_NESTING
    }

    fn begin_value(&mut self) {
        if !self.word.chars().all(|c| c.is_ascii_alphanumeric()) {
            self.refuse_word();
        }
        if !self.word.is_empty() {
            // Old files spell keys out, as in `AddBlack`, and people may type them in lower case.
            if !self.word.contains(|c: char| c.is_ascii_uppercase()) {
                self.word.make_ascii_uppercase();
            }
            self.key.clear();
            let mut letters =
                self.word.chars().skip_while(|c| !c.is_ascii_uppercase()).filter(|c| !c.is_ascii_lowercase());
            if letters.any(|c| self.key.try_push(c).is_err()) {
                self.refuse_word();
            }
        }
        self.word.clear();
        (self.word_has_ended, self.value) = (false, Some(CompactString::default()));
    }

    fn end_value(&mut self) {
        let (key, value) = (self.key, self.value.take().unwrap_or_default());
        if hides_move(&key, &value) {
            self.fault.get_or_insert(format!("the move {} has the key {key}; write B or W", quoted(&value)));
        }
        self.properties.push(Property { key, value, is_taken: false });
    }

    fn refuse_word(&mut self) {
        if !self.word.is_empty() {
            let word = take(&mut self.word);
            self.fault.get_or_insert_with(|| format!("{} stands outside any [value]", quoted(&word)));
        }
        self.word_has_ended = false;
    }
}

fn begins_with_move(line: &str) -> bool {
    let line = line.trim_start_matches([';', ' ']);
    line.starts_with("B[") || line.starts_with("W[")
}

/// Whether `line` begins a record, so that a truncated record above does not swallow it.
fn begins_another(line: &str) -> bool {
    let line = line.trim_start_matches(|c: char| c.is_ascii_digit() || c == ' ');
    line.starts_with("(;GM[") || line.starts_with("(;FF[")
}
