//! The `[Name "value"]` pairs at the head of a PGN or PDN record.

use super::Lines;
use crate::game::ParseError;
use crate::text::{printable, quoted};

/// The most tags in one record.
pub(super) const MAX_TAGS: usize = 1000;

/// Whether `line` begins with a tag, sound or not.
pub(crate) fn begins(line: &str) -> bool {
    name(line).is_some()
}

/// Takes the tags of one record. Of two with one name the first stands.
pub(crate) fn read(lines: &mut Lines<'_>) -> Result<Vec<(String, String)>, ParseError> {
    let mut tags: Vec<(String, String)> = Vec::new();
    let mut fault = None;
    while let Some(line) = lines.peek().filter(|line| begins(line)) {
        let Some((name, value, length)) = split(line) else {
            fault.get_or_insert(format!("the tag {} is not closed; end it with \"]", quoted(line)));
            lines.take();
            continue;
        };
        match tags.iter().position(|(old, _)| old == name) {
            // A record without moves is followed at once by the next one's first tag.
            Some(0) if tags.len() > 1 => break,
            Some(_) => {}
            None if tags.len() < MAX_TAGS => tags.push((name.to_owned(), value)),
            None => fault = Some(format!("the record passes the limit of {MAX_TAGS} tags")),
        }
        lines.advance(length);
    }
    fault.map_or(Ok(tags), |cause| Err(ParseError(cause)))
}

/// Appends one tag and a newline. The value stays a value, whatever it holds.
pub(crate) fn write(name: &str, value: &str, out: &mut String) {
    out.extend(["[", name, " \""]);
    for c in printable(value).chars() {
        if matches!(c, '"' | '\\') {
            out.push('\\');
        }
        out.push(c);
    }
    out.push_str("\"]\n");
}

/// Whether `text` may name a tag.
pub(super) fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic()) && text.chars().all(is_name_letter)
}

pub(super) fn is_whole_line(line: &str) -> bool {
    begins(line) && line.ends_with(']')
}

/// The value of a `Game` tag.
pub(super) fn game_named(line: &str) -> Option<String> {
    split(line).filter(|&(name, ..)| name == "Game").map(|(_, value, _)| value)
}

fn is_name_letter(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// A tag's name, and what follows its opening quote.
fn name(line: &str) -> Option<(&str, &str)> {
    let inside = line.strip_prefix('[')?.trim_start();
    let (name, rest) = inside.split_at(inside.find(|c| !is_name_letter(c))?);
    Some((name, rest.trim_start().strip_prefix(['"', '“'])?)).filter(|_| is_name(name))
}

/// The name, the value and the length of the tag that begins `line`. Many
/// writers leave quotes in a value bare, so only one before `]` ends it.
fn split(line: &str) -> Option<(&str, String, usize)> {
    let (name, rest) = name(line)?;
    let closing = if line[..line.len() - rest.len()].ends_with('“') { '”' } else { '"' };
    let mut value = String::new();
    let mut letters = rest.chars();
    while let Some(c) = letters.next() {
        let after = letters.as_str();
        if c == '\\' && after.starts_with(['"', '\\']) && after != "\"]" {
            value.extend(letters.next());
        } else if c == closing
            && let Some(left) = after.trim_start().strip_prefix(']')
        {
            return Some((name, value, line.len() - left.len()));
        } else {
            value.push(c);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn careless_quoting_is_understood() {
        for (line, value) in
            [(r#"[Black "the "Tiger""]"#, r#"the "Tiger""#), (r#"[Site "C:\"]"#, r"C:\"), ("[A “b”]", "b")]
        {
            assert_eq!(split(line).unwrap().1, value);
        }
    }

    proptest! {
        #![proptest_config(crate::notation::seeded())]

        #[test]
        fn any_value_survives(value in r#"[a\\"\]\[ ”]{0,8}"#) {
            let mut line = String::new();
            write("Black", &value, &mut line);
            prop_assert_eq!(split(line.trim_end()), Some(("Black", value, line.len() - 1)));
        }
    }
}
