//! The one place where bytes become text. `chardetng` guesses the encoding, and `encoding_rs_io` decodes it.

use std::borrow::Cow;
use std::io::{self, Cursor, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
pub(crate) use encoding_rs::Encoding;
use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytesBuilder;

/// How much the detector is shown at a time.
const SAMPLE_BYTES: usize = 1 << 16;

/// A stream of any encoding, read as UTF-8. It never waits for more than its reader asks for.
pub(crate) struct Decoded<'a> {
    bytes: Box<dyn Read + 'a>,
    /// ASCII reads alike in every encoding, so the choice waits for the first byte that is not ASCII.
    is_decided: bool,
    /// The detector's choice, if the bytes left room for doubt.
    guess: Option<&'static Encoding>,
}

impl<'a> Decoded<'a> {
    /// A byte order mark settles the encoding; without one `named` does, or else the detector.
    pub(crate) fn new(bytes: impl Read + 'a, named: Option<&'static Encoding>) -> Self {
        match named {
            Some(encoding) => {
                let text = DecodeReaderBytesBuilder::new().encoding(Some(encoding)).bom_override(true).build(bytes);
                Self { bytes: Box::new(text), is_decided: true, guess: None }
            }
            None => Self { bytes: Box::new(bytes), is_decided: false, guess: None },
        }
    }

    pub(crate) fn of_str(text: &'a str) -> Self {
        Self { bytes: Box::new(text.as_bytes()), is_decided: true, guess: None }
    }

    /// The encoding that had to be guessed, for telling the user. It is given once.
    pub(crate) fn take_guess(&mut self) -> Option<&'static Encoding> {
        self.guess.take()
    }
}

impl Read for Decoded<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let length = self.bytes.read(out)?;
        if self.is_decided || out[..length].is_ascii() {
            return Ok(length);
        }
        let mut sample = out[..length].to_vec();
        // A full buffer may end in the middle of the first word that tells anything.
        if length == out.len() {
            sample.resize(length + SAMPLE_BYTES, 0);
            let more = self.bytes.read(&mut sample[length..])?;
            sample.truncate(length + more);
        }
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&sample, false);
        let encoding = detector.guess(None, Utf8Detection::Allow);
        let guess = Some(encoding).filter(|_| encoding != UTF_8 && Encoding::for_bom(&sample).is_none());
        let rest = std::mem::replace(&mut self.bytes, Box::new(io::empty()));
        *self = Self { guess, ..Self::new(Cursor::new(sample).chain(rest), Some(encoding)) };
        self.read(out)
    }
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

#[cfg(test)]
mod tests {
    use encoding_rs::{SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

    use super::*;

    fn decoded(bytes: &[u8], named: Option<&'static Encoding>) -> String {
        io::read_to_string(io::BufReader::new(Decoded::new(bytes, named))).unwrap()
    }

    #[test]
    fn names_are_read_in_each_encoding_however_late_they_come() {
        for (encoding, name) in [
            (UTF_8, "Пé山"),
            (WINDOWS_1252, "Préqualifié"),
            (WINDOWS_1251, "Петров Иванов"),
            (SHIFT_JIS, "オセロ ｆ５"),
        ] {
            for lead in [0, 8191, 200_000] {
                let text = format!("{}{name}\n", " ".repeat(lead));
                assert_eq!(decoded(&encoding.encode(&text).0, None).trim(), name, "after {lead} bytes");
            }
        }
    }

    #[test]
    fn a_name_overrides_the_guess_and_a_byte_order_mark_overrides_both() {
        assert_eq!(decoded(b"Pr\xe9qualif", encoding_named("cp1251").ok()), "Prйqualif");
        assert_eq!(decoded(b"\xff\xfe\xe9\0", Some(SHIFT_JIS)), "é");
        assert_eq!(decoded(b"\xef\xbb\xbff5", None), "f5");
    }
}
