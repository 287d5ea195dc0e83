//! A line of Hub, in either direction: a command, and then flags and `name=value` pairs.

use crate::text::printable;

pub(crate) struct Message<'a> {
    pub(crate) command: &'a str,
    /// A flag's value is empty.
    pub(super) pairs: Vec<(&'a str, &'a str)>,
}

impl<'a> Message<'a> {
    /// Never fails. A quote that is not closed takes the rest of the line.
    pub(crate) fn parse(line: &'a str) -> Self {
        let up_to = |text: &'a str, end: char| text.split_once(end).unwrap_or((text, ""));
        let (command, mut rest) = up_to(line.trim(), ' ');
        let mut pairs = Vec::new();
        while let Some(text) = Some(rest.trim_start()).filter(|text| !text.is_empty()) {
            let (name, tail) = text.split_at(text.find([' ', '=']).unwrap_or(text.len()));
            let (value, tail) = match tail.trim_start().strip_prefix('=').map(str::trim_start) {
                Some(value) => value.strip_prefix('"').map_or(up_to(value, ' '), |value| up_to(value, '"')),
                None => ("", tail),
            };
            pairs.push((name, value));
            rest = tail;
        }
        Self { command, pairs }
    }

    pub(crate) fn get(&self, wanted: &str) -> Option<&'a str> {
        self.pairs.iter().find(|&&(name, _)| name == wanted).map(|&(_, value)| value)
    }
}

/// An `error` line. Double quotes become single ones, since Hub can't escape them inside a value.
pub(super) fn error(cause: &str) -> String {
    format!("error message=\"{}\"", printable(cause).replace('"', "'"))
}
