//! Text helpers: making untrusted text safe for a terminal, and formatting lists and numbers.

use std::borrow::Cow;

/// The most characters of a faulty input that a message repeats.
const LONGEST_QUOTE: usize = 40;

/// Whether `c` is a control code, or changes the direction of the text after it.
pub(crate) fn acts_on_terminal(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Whether `text` is printable ASCII, as nearly all of an archive is.
pub(crate) fn is_plain(text: &str) -> bool {
    text.bytes().all(|byte| matches!(byte, b' '..=b'~'))
}

/// `text` with control and direction-changing characters replaced.
pub(crate) fn printable(text: &str) -> String {
    if is_plain(text) {
        return text.into();
    }
    text.chars().map(|c| if acts_on_terminal(c) { '?' } else { c }).collect()
}

/// As `printable`, with a blank for a line break or a tab.
pub(crate) fn one_line(text: &str) -> String {
    if is_plain(text) { text.into() } else { printable(&text.replace(['\t', '\n', '\r'], " ")) }
}

/// As `printable`, for a file: tabs stay, and every line ends in a line feed.
pub(crate) fn printable_lines(text: &str) -> Cow<'_, str> {
    if is_plain(text) {
        return text.into();
    }
    let shown = |c: char| match c {
        '\r' => '\n',
        _ if acts_on_terminal(c) && !matches!(c, '\n' | '\t') => {
            if c.is_whitespace() {
                ' '
            } else {
                '?'
            }
        }
        _ => c,
    };
    text.split("\r\n").flat_map(|line| ['\n'].into_iter().chain(line.chars())).skip(1).map(shown).collect()
}

/// `value` as one line of JSON, with an escape for each character that could act on a terminal.
pub(crate) fn json_line(value: &impl serde::Serialize) -> serde_json::Result<String> {
    let json = serde_json::to_string(value)?;
    let escaped = |c: char| if acts_on_terminal(c) { format!("\\u{:04x}", u32::from(c)) } else { c.into() };
    Ok(if json.contains(acts_on_terminal) { json.chars().map(escaped).collect() } else { json })
}

/// `text` in quotes for a message, printable and cut short.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(LONGEST_QUOTE) {
        Some((end, _)) => format!("\"{}...\"", printable(&text[..end])),
        None => format!("\"{}\"", printable(text)),
    }
}

/// The items with `separator` between them.
pub(crate) fn joined<T: ToString>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    // A plain loop, because this is compiled for some 150 iterators, and `collect` brings much code with each.
    let (mut text, mut gap) = (String::new(), "");
    for item in items {
        text += std::mem::replace(&mut gap, separator);
        text += &item.to_string();
    }
    text
}

/// The items as a sentence lists them: `a, b and c`.
pub(crate) fn listed<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

/// The phrases whose conditions hold.
pub(crate) fn that_apply(phrases: impl IntoIterator<Item = (bool, String)>) -> Vec<String> {
    phrases.into_iter().filter_map(|(applies, phrase)| applies.then_some(phrase)).collect()
}

/// A count with thousands separators: `1,234,567`.
pub(crate) fn grouped(count: u64) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

/// `value` rounded to `PLACES` decimal places.
pub(crate) fn rounded<const PLACES: i32>(value: f64) -> f64 {
    let scale = 10_f64.powi(PLACES);
    // Adding zero turns -0 into 0.
    (value * scale).round() / scale + 0.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escape_codes_are_disarmed_and_long_text_is_cut() {
        assert_eq!(quoted("a\x1b[2J\u{202e}é"), "\"a?[2J?é\"");
        assert_eq!(quoted(&"é".repeat(41)), format!("\"{}...\"", "é".repeat(40)));
    }

    #[test]
    fn json_keeps_such_characters_as_escapes() {
        assert_eq!(json_line(&"a\x1b\u{9b}\u{202e}é").unwrap(), r#""a\u001b\u009b\u202eé""#);
    }

    #[test]
    fn counts_are_grouped() {
        assert_eq!([0, 999, 1000, 12_005_067].map(grouped), ["0", "999", "1,000", "12,005,067"]);
    }
}
