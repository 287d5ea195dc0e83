//! The `[Name "value"]` pairs at the head of a PGN or PDN record.

use super::error::{ReadErrorKind, Refusal};
use super::limits::MAX_TAGS;
use super::lines::Lines;
use super::tidy::folded;
use crate::game::Game;
use crate::text::{printable, quoted};

/// The `Format` tag of our own files, up to the version.
const OUR_FORMAT: &str = "reverses ";
const VERSION: u64 = 1;
/// Tags that say how to read the moves. A record holds their meaning, not them.
const FRAMING: [&str; 7] = ["Format", "Game", "GameType", "Rules", "Position", "FEN", "SetUp"];

/// Names and values, in the order read.
pub(crate) type Tags = Vec<(String, String)>;

/// Whether `line` begins with a tag, sound or not.
pub(crate) fn begins(line: &str) -> bool {
    name(line).is_some()
}

/// Takes the tags of one record. Of two with one name the first stands.
pub(crate) fn read(lines: &mut Lines<'_>) -> Result<Tags, Refusal> {
    let mut tags = Tags::new();
    let mut fault = None;
    while let Some(line) = lines.peek().filter(|line| begins(line)) {
        let Some((name, value, length)) = split(line) else {
            fault.get_or_insert(format!("the tag {} is not closed; end it with \"]", quoted(line)).into());
            lines.take();
            continue;
        };
        match tags.iter().position(|(old, _)| old == name) {
            // A record without moves is followed at once by the next one's first tag.
            Some(0) if tags.len() > 1 => break,
            None if fault.is_none() => fault = add(&mut tags, name, value).err(),
            _ => {}
        }
        lines.advance(length);
    }
    fault.map_or(Ok(tags), Err)
}

/// The tags that a writer supplies don't count towards the limit, so that whatever was read can be read again.
pub(super) fn add(tags: &mut Tags, name: &str, value: String) -> Result<(), Refusal> {
    tags.push((name.to_owned(), value));
    let counts = |(name, _): &&(String, String)| name != "Result" && !FRAMING.contains(&name.as_str());
    if tags.len() > MAX_TAGS && tags.iter().filter(counts).count() > MAX_TAGS {
        return Err(ReadErrorKind::TooLarge.because(format!("the record passes the limit of {MAX_TAGS} tags")));
    }
    Ok(())
}

/// The value of a tag that says how to read the moves, whose name may be in any case.
pub(crate) fn setting(tags: &Tags, name: &str) -> Option<String> {
    let (_, value) = tags.iter().find(|(key, _)| key.eq_ignore_ascii_case(name))?;
    Some(folded(value).trim().to_owned()).filter(|value| !value.is_empty())
}

pub(crate) fn is_framing(name: &str) -> bool {
    FRAMING.iter().any(|framing| framing.eq_ignore_ascii_case(name))
}

/// Whether the tags are those of a file of ours. One from a later release is refused.
pub(crate) fn are_ours(tags: &Tags) -> Result<bool, Refusal> {
    let version = setting(tags, "Format").and_then(|format| format.strip_prefix(OUR_FORMAT)?.parse().ok());
    version.map_or(Ok(false), |version| Refusal::check_version(version, VERSION).map(|()| true))
}

/// Appends the tags that mark a file as ours, so that its `Rules` are believed.
pub(crate) fn write_ours<G: Game>(rules: G::Rules, out: &mut String) {
    write_format(G::NAME, out);
    write("Rules", &rules.to_string(), out);
}

/// Appends the first two of them, which name the format and the game.
pub(crate) fn write_format(game: &str, out: &mut String) {
    write("Format", &format!("{OUR_FORMAT}{VERSION}"), out);
    write("Game", game, out);
}

/// The rules of a record that may name its game and its rules, as our own files do.
pub(crate) fn rules_of<G: Game>(
    game: Option<&str>,
    own: Option<&str>,
    wanted: Option<G::Rules>,
) -> Result<G::Rules, Refusal> {
    let other = |cause| Err(ReadErrorKind::Unsupported.because(cause));
    if let Some(game) = game.filter(|game| !folded(game).trim().eq_ignore_ascii_case(G::NAME)) {
        return other(format!("this is a game of {}, not of {}", quoted(game), G::NAME));
    }
    match (own.map(|own| folded(own).trim().parse::<G::Rules>()).transpose()?, wanted) {
        (Some(own), Some(wanted)) if own != wanted => {
            other(format!("the game was played under the {own} rules; leave out --rules {wanted}"))
        }
        (own, wanted) => Ok(own.or(wanted).unwrap_or_default()),
    }
}

/// The sound tags that `line` begins with, and what follows them.
pub(crate) fn split_off(mut line: &str) -> (Tags, &str) {
    let mut tags = Tags::new();
    while let Some((name, value, length)) = split(line) {
        tags.push((name.to_owned(), value));
        line = line[length..].trim_start();
    }
    (tags, line)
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
pub(crate) fn is_name(text: &str) -> bool {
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
