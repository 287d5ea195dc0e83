//! The `(;KEY[value]...)` syntax that GGF and SGF share.

use std::mem::take;

use super::{ggf, sgf};
use crate::game::ParseError;
use crate::notation::{Found, Lines, MAX_NESTING};
use crate::reversi::{Position, Rules};
use crate::text::quoted;

/// The keys and values of a record's main line, in order. A key with several values is repeated.
pub(super) struct Properties(pub(super) Vec<(String, String)>);

impl Properties {
    /// The first value of `key`, unless it is empty.
    pub(super) fn get(&self, key: &str) -> Option<&str> {
        self.0.iter().find(|(name, _)| name == key).map(|(_, value)| value.trim()).filter(|value| !value.is_empty())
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
pub(super) fn read(lines: &mut Lines<'_>, rules: Rules) -> Found<Position> {
    let record = Lexer::default().read(lines).and_then(|properties| {
        let is_ggf =
            properties.get("BO").is_some() || properties.get("GM").is_some_and(|game| game.parse::<u32>().is_err());
        if is_ggf { ggf::read(&properties, rules) } else { sgf::read(&properties, rules) }
    });
    Some(record.map(Into::into))
}

#[derive(Default)]
struct Lexer {
    properties: Vec<(String, String)>,
    key: String,
    /// Whether `key` has had a value, so that a letter begins another.
    key_is_spent: bool,
    value: Option<String>,
    escaped: bool,
    depth: usize,
    /// The main line ends at the first `)`.
    past_main_line: bool,
    fault: Option<String>,
}

impl Lexer {
    fn read(mut self, lines: &mut Lines<'_>) -> Result<Properties, ParseError> {
        while let Some(line) = lines.peek().filter(|line| self.depth == 0 || !begins_another(line)) {
            let end = line.char_indices().find(|&(_, c)| self.ends_with(c)).map(|(index, _)| index + 1);
            let length = end.unwrap_or(line.len());
            if self.depth > MAX_NESTING {
                lines.take();
                return Err(ParseError(format!("variations nest more than {MAX_NESTING} deep")));
            }
            lines.advance(length);
            if end.is_some() {
                return self.fault.map_or(Ok(Properties(self.properties)), |cause| Err(ParseError(cause)));
            }
            if !take(&mut self.escaped) {
                self.value.iter_mut().for_each(|value| value.push(' '));
            }
        }
        Err(ParseError(format!(
            "the record stops without its closing {}",
            if self.value.is_some() { ']' } else { ')' }
        )))
    }

    /// Takes in one character, and says whether to stop.
    fn ends_with(&mut self, c: char) -> bool {
        match (&mut self.value, c) {
            (Some(value), _) if take(&mut self.escaped) => value.push(c),
            (Some(_), '\\') => self.escaped = true,
            (Some(_), ']') => {
                let value = self.value.take().filter(|_| !self.past_main_line);
                self.properties.extend(value.map(|value| (self.key.clone(), value)));
                self.key_is_spent = true;
            }
            (Some(value), _) => value.push(c),
            (None, '[') => self.value = Some(String::new()),
            (None, '(') => self.depth += 1,
            (None, ')') => {
                self.depth -= 1;
                self.past_main_line = true;
            }
            (None, 'A'..='Z') if take(&mut self.key_is_spent) => self.key = c.into(),
            // No key that we know is longer, and a long one would be copied for every value.
            (None, 'A'..='Z') if self.key.len() < 4 => self.key.push(c),
            // Old files spell keys out, as in `AddBlack`.
            (None, _) if c == ';' || c.is_whitespace() || c.is_ascii_alphanumeric() => {}
            (None, _) => {
                self.fault.get_or_insert_with(|| format!("{} stands outside any [value]", quoted(&c.to_string())));
            }
        }
        self.depth == 0 || self.depth > MAX_NESTING
    }
}

/// Whether `line` begins a record, so that a torn one above it does not swallow it.
fn begins_another(line: &str) -> bool {
    let line = line.trim_start_matches(|c: char| c.is_ascii_digit() || c == ' ');
    line.starts_with("(;GM[") || line.starts_with("(;FF[")
}
