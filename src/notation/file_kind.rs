//! Detects a file that is not text by its signature (magic bytes).

use std::io::{self, Read};

use super::error::{ReadErrorKind, RecordError};

const WORKBOOK: &str = "it is a workbook or a document; save the games as CSV or as plain text";
const PICTURE: &str = "it is a picture; give the moves or the board as text";
const COMPRESSED: &str = "it is compressed; unpack it first";
const UTF_8_BOM: &[u8] = b"\xef\xbb\xbf";
const ZIP: &[u8] = b"PK\x03\x04";
/// Enough for the name of the first file in a zip archive.
const HEAD_BYTES: u64 = 48;
/// How the first file in an Office or OpenDocument archive may be named.
const OFFICE_PARTS: [&[u8]; 5] = [b"[Content_Types]", b"_rels/", b"docProps/", b"xl/", b"mimetype"];
const SIGNATURES: [(&[u8], &str); 14] = [
    (b"XADEKOOB", "it is an opening book of Edax's, and other engines' books are not read"),
    (b"XADELAVE", "it holds Edax's weights, and no games"),
    (b"DICUORAGE", "it is an opening book of Egaroucid's, and other engines' books are not read"),
    (b"\x9e\x0a\x02\x0b", "it is an opening book of Zebra's, and other engines' books are not read"),
    (ZIP, COMPRESSED),
    (b"\x1f\x8b", COMPRESSED),
    (b"\xfd7zXZ", COMPRESSED),
    (b"7z\xbc\xaf", COMPRESSED),
    (b"(\xb5/\xfd", COMPRESSED),
    (b"\xd0\xcf\x11\xe0", WORKBOOK),
    (b"%PDF-", "it is a PDF; copy its games into a text file"),
    (b"\x89PNG", PICTURE),
    (b"\xff\xd8\xff", PICTURE),
    (b"\0\0\xfe\xff", "it is in UTF-32; save it as UTF-8"),
];

/// The first bytes of a file.
pub(super) struct LeadingBytes(pub(super) Vec<u8>);

impl LeadingBytes {
    /// Reads 2 bytes, and more only if they begin a known signature, so that a short line on stdin never blocks.
    pub(super) fn take_from(bytes: &mut impl Read) -> io::Result<Self> {
        let mut head = Vec::new();
        bytes.take(2).read_to_end(&mut head)?;
        let first = head.clone();
        let is_signed = |signature: &[u8]| first.len() == 2 && signature.starts_with(&first);
        if SIGNATURES.iter().any(|(signature, _)| is_signed(signature)) || is_signed(UTF_8_BOM) {
            bytes.take(if is_signed(UTF_8_BOM) { 1 } else { HEAD_BYTES }).read_to_end(&mut head)?;
        }
        Ok(Self(head))
    }

    /// Refuses a well-known kind of file that is not supported, and says what the file is.
    pub(super) fn check(&self) -> Result<(), RecordError> {
        let first_name = self.0.get(30..).unwrap_or_default();
        let is_office = self.0.starts_with(ZIP) && OFFICE_PARTS.iter().any(|part| first_name.starts_with(part));
        match SIGNATURES.iter().find(|(signature, _)| self.0.starts_with(signature)) {
            Some(&(_, cause)) => Err(ReadErrorKind::Unsupported.because(if is_office { WORKBOOK } else { cause })),
            None => Ok(()),
        }
    }

    /// No text begins with a control code, though UTF-16 may begin with a zero.
    pub(super) fn is_binary(&self) -> bool {
        matches!(self.0[..], [first, second, ..] if is_control(first) && (first != 0 || is_control(second)))
    }
}

fn is_control(byte: u8) -> bool {
    byte < b' ' && !matches!(byte, b'\t' | b'\n' | b'\r' | 0x0c | 0x1b)
}
