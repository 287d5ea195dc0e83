//! From the bytes of a file, however it was saved, to plain text.

use std::borrow::Cow;
use std::io::{self, Read};

use encoding_rs::{Decoder, Encoding, SHIFT_JIS, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// What the first bytes say about a file.
pub(super) enum Sniffed<'a> {
    /// In UTF-8 or an older code page.
    Text(Box<dyn Read + 'a>),
    Binary(Box<dyn Read + 'a>),
}

/// Looks at the start of `bytes`, waiting for no more than a short line holds.
pub(super) fn sniff<'a>(mut bytes: Box<dyn Read + 'a>) -> io::Result<Sniffed<'a>> {
    let mut head = Vec::new();
    bytes.by_ref().take(2).read_to_end(&mut head)?;
    if head.iter().any(|&byte| is_binary(byte)) || matches!(head[..], [b'P', b'K'] | [0xff, 0xfe]) {
        bytes.by_ref().take(14).read_to_end(&mut head)?;
    }
    let refusal = match head[..] {
        [0x1f, 0x8b, ..] | [b'P', b'K', 3, 4, ..] => Some("it is compressed; unpack it first"),
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => Some("it is in UTF-32; save it as UTF-8"),
        _ => None,
    };
    if let Some(refusal) = refusal {
        return Err(io::Error::other(refusal));
    }
    let wide = utf16_kind(&head);
    // No text has two such bytes so early, while a binary header is mostly zeros.
    let binary = head.iter().filter(|&&byte| is_binary(byte)).count() > 1;
    let whole = Box::new(io::Cursor::new(head).chain(bytes));
    Ok(match wide {
        Some(encoding) => Sniffed::Text(Box::new(Narrowed::new(whole, encoding))),
        None if binary => Sniffed::Binary(whole),
        None => Sniffed::Text(whole),
    })
}

fn is_binary(byte: u8) -> bool {
    byte < b' ' && !matches!(byte, b'\t' | b'\n' | b'\r' | 0x0c | 0x1b)
}

/// UTF-16 shows by its byte order mark, or else by a zero beside every letter.
fn utf16_kind(head: &[u8]) -> Option<&'static Encoding> {
    let zeros_at =
        |side: usize| head.len() >= 2 && head.chunks_exact(2).all(|pair| pair[side] == 0 && !is_binary(pair[1 - side]));
    match head {
        [0xff, 0xfe, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] => Some(UTF_16BE),
        _ if zeros_at(1) => Some(UTF_16LE),
        _ if zeros_at(0) => Some(UTF_16BE),
        _ => None,
    }
}

/// UTF-16 read as UTF-8.
struct Narrowed<R> {
    wide: R,
    decoder: Decoder,
    narrow: io::Cursor<Vec<u8>>,
}

impl<R: Read> Narrowed<R> {
    fn new(wide: R, encoding: &'static Encoding) -> Self {
        Self { wide, decoder: encoding.new_decoder_with_bom_removal(), narrow: io::Cursor::default() }
    }
}

impl<R: Read> Read for Narrowed<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        loop {
            let given = self.narrow.read(out)?;
            if given > 0 || out.is_empty() {
                return Ok(given);
            }
            let mut chunk = [0; 4096];
            let taken = self.wide.read(&mut chunk)?;
            if taken == 0 {
                return Ok(0);
            }
            // Two bytes become three at most, so the whole chunk fits.
            let mut text = String::with_capacity(2 * chunk.len());
            let _ = self.decoder.decode_to_string(&chunk[..taken], &mut text, false);
            self.narrow = io::Cursor::new(text.into_bytes());
        }
    }
}

/// UTF-8 if it is that, Shift_JIS if that gives kana or full-width letters, and otherwise Latin-1.
pub(crate) fn decoded(bytes: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = std::str::from_utf8(bytes) {
        return text.into();
    }
    let japanese = |text: &Cow<'_, str>| text.contains(|c| matches!(c, '\u{3000}'..='\u{30ff}' | '！'..='～'));
    let shift_jis = SHIFT_JIS.decode_without_bom_handling_and_without_replacement(bytes).filter(japanese);
    shift_jis.unwrap_or_else(|| WINDOWS_1252.decode_without_bom_handling(bytes).0)
}

/// A line without its margins and an email's quote marks, and with its letters in ASCII.
pub(super) fn tidied(line: &str) -> String {
    let margin = |c: char| c.is_whitespace() || is_invisible(c);
    let line = line.trim_start_matches(|c| margin(c) || c == '>').trim_end_matches(margin);
    if line.is_ascii() || holds_names(line) { line.to_owned() } else { folded(line).into_owned() }
}

/// Whether a program wrote the line as a tag or a property, whose value must stay as it is.
fn holds_names(line: &str) -> bool {
    line.as_bytes().windows(2).any(|pair| matches!(pair, [b'[', b'A'..=b'Z'] | [b'A'..=b'Z', b'['] | [b'"', b':']))
}

/// `text` with ASCII for what an input method or a word processor puts in its place.
pub(crate) fn folded(text: &str) -> Cow<'_, str> {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    if text.is_ascii() {
        return text.into();
    }
    let mut plain = String::with_capacity(text.len());
    for c in text.chars().filter(|&c| !is_invisible(c)) {
        match c {
            '！'..='～' => plain.extend(char::from_u32(c as u32 - FULL_WIDTH_OFFSET)),
            '‐'..='–' | '−' => plain.push('-'),
            '—' => plain.push_str("--"),
            '“' | '”' => plain.push('"'),
            '、' => plain.push(','),
            _ if c.is_whitespace() => plain.push(' '),
            _ => plain.push(c),
        }
    }
    plain.into()
}

/// Byte order marks, zero-width spaces, direction marks and DOS's end of file.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{1a}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_code_page_is_told_from_the_others() {
        assert_eq!(decoded("Préqualif".as_bytes()), "Préqualif");
        assert_eq!(decoded(b"Pr\xe9qualif"), "Préqualif");
        assert_eq!(decoded(&SHIFT_JIS.encode("オセロ ｆ５").0), "オセロ ｆ５");
    }

    #[test]
    fn moves_are_folded_and_names_are_not() {
        assert_eq!(tidied("\u{feff}> > Ｆ５\u{3000}ｄ６\u{a0}"), "F5 d6");
        assert_eq!(tidied("[Black \"Ｎｏ１\"]"), "[Black \"Ｎｏ１\"]");
    }
}
