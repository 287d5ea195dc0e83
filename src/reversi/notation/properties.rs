//! The `(;KEY[value]...)` syntax that GGF and SGF share.

use std::mem::take;

use arrayvec::ArrayString;

use crate::notation::limits::{MAX_NESTING, too_deep};
use crate::notation::{Lines, Refusal};
use crate::reversi::Square;
use crate::text::quoted;

/// The keys that end as a move's does, and may hold a square without being a move.
const NOT_MOVES: [&str; 10] = ["AB", "AW", "KB", "KW", "LB", "PB", "PW", "TB", "TW", "VW"];

/// No key that we know is longer.
pub(super) type Key = ArrayString<4>;

/// A record's keys and values, in order. A key with several values is repeated.
/// Each `(`, `;` and `)` is a key without a value.
pub(super) struct Properties(pub(super) Vec<(Key, String)>);

impl Properties {
    /// Those before the first variation ends.
    pub(super) fn main_line(&self) -> &[(Key, String)] {
        self.0.split(|(key, _)| key == ")").next().unwrap_or_default()
    }

    /// The main line's first value of `key`, unless it is empty.
    pub(super) fn get(&self, key: &str) -> Option<&str> {
        let (_, value) = self.0.iter().take_while(|(name, _)| name != ")").find(|(name, _)| name == key)?;
        Some(value.trim()).filter(|value| !value.is_empty())
    }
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
pub(super) fn read(lines: &mut Lines<'_>) -> Result<Properties, Refusal> {
    let mut lexer = Lexer::default();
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
            return lexer.fault.map_or(Ok(Properties(lexer.properties)), |cause| Err(cause.into()));
        }
        if let Some(value) = &mut lexer.value {
            value.extend((!take(&mut lexer.escaped)).then_some(' '));
            lines.peek();
            lines.untidy();
        }
    }
    Err(format!("the record stops without its closing {}", if lexer.value.is_some() { ']' } else { ')' }).into())
}

#[derive(Default)]
struct Lexer {
    properties: Vec<(Key, String)>,
    key: Key,
    /// The letters since the last value, which the next `[` makes the key.
    word: String,
    /// Whether a blank has come after `word`.
    word_has_ended: bool,
    value: Option<String>,
    escaped: bool,
    depth: usize,
    fault: Option<String>,
}

impl Lexer {
    /// Takes in one character, and says whether to stop.
    fn ends_with(&mut self, c: char) -> bool {
        match (&mut self.value, c) {
            (Some(value), _) if take(&mut self.escaped) => value.push(c),
            (Some(_), '\\') => self.escaped = true,
            (Some(_), ']') => self.end_value(),
            (Some(value), _) => value.push(c),
            (None, '[') => self.begin_value(),
            (None, '(' | ';' | ')') => {
                self.refuse_word();
                self.depth = self.depth + usize::from(c == '(') - usize::from(c == ')');
                self.properties.push((Key::from(c.encode_utf8(&mut [0; 4])).unwrap_or_default(), String::new()));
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
            let capitals = self.word.chars().filter(char::is_ascii_uppercase);
            capitals.clone().skip(capitals.count().saturating_sub(self.key.capacity())).for_each(|c| self.key.push(c));
        }
        self.word.clear();
        (self.word_has_ended, self.value) = (false, Some(String::new()));
    }

    fn end_value(&mut self) {
        let (key, value) = (self.key, self.value.take().unwrap_or_default());
        let hides_move = key.len() > 1 && key.ends_with(['B', 'W']) && !NOT_MOVES.contains(&key.as_str());
        if hides_move && value.split('/').next().is_some_and(|square| square.parse::<Square>().is_ok()) {
            self.fault.get_or_insert(format!("the move {} has the key {key}; write B or W", quoted(&value)));
        }
        self.properties.push((key, value));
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

/// Whether `line` begins a record, so that a torn one above it does not swallow it.
fn begins_another(line: &str) -> bool {
    let line = line.trim_start_matches(|c: char| c.is_ascii_digit() || c == ' ');
    line.starts_with("(;GM[") || line.starts_with("(;FF[")
}
