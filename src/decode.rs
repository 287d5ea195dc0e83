//! The one place where bytes become text. Nothing is guessed: the byte order mark gives the encoding, or else
//! the user or the format does, or else it is UTF-8.

use std::borrow::Cow;
use std::io::Read;
use std::sync::Arc;

pub(crate) use encoding_rs::Encoding;
use encoding_rs::{GBK, SHIFT_JIS, UTF_8, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::text::{joined, quoted};

/// The encodings that files of games most often have, if not UTF-8.
static LIKELY: [&Encoding; 5] = [WINDOWS_1252, WINDOWS_1250, WINDOWS_1251, SHIFT_JIS, GBK];

/// `bytes` as UTF-8, by their byte order mark or else by `named`. With neither, they pass as they are.
pub(crate) fn decoded<R: Read>(bytes: R, named: Option<&'static Encoding>) -> impl Read + use<R> {
    let named = named.filter(|&named| named != UTF_8);
    let mut builder = DecodeReaderBytesBuilder::new();
    builder.encoding(named).bom_override(true).utf8_passthru(named.is_none()).strip_bom(true).build(bytes)
}

/// The text of a file that we wrote in UTF-8, and that an editor may have saved again with a byte order mark.
pub(crate) fn own_text(bytes: &[u8]) -> Cow<'_, str> {
    UTF_8.decode(bytes).0
}

/// Reads the value of `--encoding`.
pub(crate) fn encoding_named(name: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(name.as_bytes())
        .ok_or("give a name such as utf-8, utf-16le, latin1, windows-1251 or shift_jis")
}

/// A file has bytes that are no text in its encoding, and U+FFFD stands in their place. Its moves can be
/// analyzed, but a name with such a hole must not be stored or searched for.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct Damage(Arc<str>);

impl Damage {
    /// Shows how the first bad word of `line` reads in each likely encoding, so that the user can choose.
    pub(crate) fn in_line(number: usize, line: &[u8], used: &'static Encoding) -> Self {
        let mut words = line.split(|byte| b" \t\",;".contains(byte));
        let word = words.find(|word| std::str::from_utf8(word).is_err()).unwrap_or_default();
        let others = LIKELY.iter().filter(|&&likely| likely != used).filter_map(|likely| {
            let text = likely.decode_without_bom_handling_and_without_replacement(word)?;
            let name = likely.name().to_lowercase();
            Some(if text.is_empty() { name } else { format!("{name} (which gives {})", quoted(&text)) })
        });
        let (used, others) = (used.name(), joined(others, ", "));
        Self(
            format!("line {number} is not in {used}; name the file's encoding with --encoding, such as {others}")
                .into(),
        )
    }

    /// Refuses `text`, which comes from the damaged file, if it has a hole.
    pub(crate) fn check(&self, text: &str) -> Result<(), Self> {
        if text.contains(char::REPLACEMENT_CHARACTER) { Err(self.clone()) } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn text(bytes: &[u8], named: Option<&'static Encoding>) -> std::io::Result<String> {
        std::io::read_to_string(decoded(bytes, named))
    }

    #[test]
    fn a_byte_order_mark_overrides_a_name_and_without_either_nothing_is_guessed() {
        assert_eq!(text(b"Pr\xe9qualif", encoding_named("cp1251").ok()).unwrap(), "Prйqualif");
        for named in [None, Some(UTF_8), Some(SHIFT_JIS)] {
            assert_eq!(text(b"\xff\xfe\xe9\0", named).unwrap(), "é");
            assert_eq!(text(b"\xef\xbb\xbf\xc3\xa9", named).unwrap(), "é");
        }
        assert!(text(b"H\xe9l\xe8ne", None).is_err());
    }

    #[test]
    fn damage_is_shown_in_the_likely_encodings() {
        let message = Damage::in_line(3, b"[Black \"H\xe9l\xe8ne\"]", UTF_8).to_string();
        assert!(message.starts_with("line 3 is not in UTF-8; name the file's encoding with --encoding"));
        assert!(message.contains("windows-1252 (which gives \"Hélène\"), windows-1250 (which gives \"Hélčne\")"));
    }
}
