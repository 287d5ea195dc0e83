//! Reading and writing games: the part that is the same for every game.
//!
//! Bytes become [`Lines`] of clean text. A [`Reader`] numbers the records in
//! them, and leaves the reading of each one to the game's [`Notation`].

mod decode;
mod json;
mod lines;
mod live;
mod move_writer;
mod reader;
pub(crate) mod tags;

use std::path::Path;

pub(crate) use decode::{decoded, folded};
pub(crate) use lines::Lines;
pub(crate) use move_writer::MoveWriter;
pub use reader::ReadError;
pub(crate) use reader::{Place, Reader, Source};

use crate::game::Record;
use crate::game::{Game, ParseError};

/// The longest line and the largest record, in bytes. A long game with comments takes a few thousand.
pub(crate) const MAX_BYTES: usize = 4 << 20;
/// How deeply variations may nest.
pub(crate) const MAX_NESTING: usize = 200;

/// A way to write a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// The moves in one line, after the board if the start is not the usual one.
    Transcript,
    /// The Generic Game Format of GGS and NBoard.
    Ggf,
    /// Tags and numbered moves.
    Pgn,
    /// The Smart Game Format.
    Sgf,
    /// The last position alone, as in a problem file.
    Obf,
    /// One JSON object.
    Json,
    /// Portable Draughts Notation.
    Pdn,
}

impl Format {
    pub(crate) const ALL: [Self; 7] =
        [Self::Transcript, Self::Ggf, Self::Pgn, Self::Sgf, Self::Obf, Self::Json, Self::Pdn];

    /// As `--to` spells it.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Transcript => "transcript",
            Self::Ggf => "ggf",
            Self::Pgn => "pgn",
            Self::Sgf => "sgf",
            Self::Obf => "obf",
            Self::Json => "json",
            Self::Pdn => "pdn",
        }
    }
}

/// Why a format can't hold a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct WriteError(pub(crate) String);

/// One record of a file. A position is a game without moves.
#[derive(Clone, Debug)]
pub(crate) struct Entry<G: Game> {
    pub(crate) record: Record<G>,
    /// The exact scores that a problem file gives for the last position.
    pub(crate) stated: Vec<Stated<G::Move>>,
    /// Something that the user should know about how the record was read.
    pub(crate) note: Option<&'static str>,
}

impl<G: Game> From<Record<G>> for Entry<G> {
    fn from(record: Record<G>) -> Self {
        Self { record, stated: Vec::new(), note: None }
    }
}

/// An exact score for the side to move: after a move, or of the position itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stated<M> {
    pub(crate) after: Option<M>,
    pub(crate) score: i32,
}

/// What [`Notation::read`] found: `None` for a title, a comment or other prose.
pub(crate) type Found<G> = Option<Result<Entry<G>, ParseError>>;

/// The records of a binary file.
pub(crate) type Records<'a, G> = Box<dyn Iterator<Item = Result<Entry<G>, ParseError>> + 'a>;

/// A game's own formats. Encodings, limits, JSON and the numbering of records are handled for it.
pub(crate) trait Notation: Game {
    /// What `read` carries from one record of a file to the next; `()` if nothing.
    type Memory: Default;

    /// The formats that `write` takes. JSON is always added.
    const FORMATS: &'static [Format];

    /// What to type for a position, for a message that follows "give".
    const TO_TYPE: &'static str;

    /// Whether a text that begins with `head` is certainly about this game.
    ///
    /// Every game is asked after each line that is not a PGN tag, with the lines
    /// so far, until one says yes. If none does, the text is taken for Reversi.
    fn recognises(head: &str) -> bool;

    /// Reads the record that begins on the next line, which exists; `rules` are the user's, if named.
    ///
    /// It takes at least a part of that line, and the whole of a bad record, so that
    /// the next call starts afresh. An error names the move at fault; the file, the
    /// line and the record's number are added by the caller. So that a line on stdin
    /// is answered at once, it looks past a complete record only with [`Lines::ready`].
    fn read(lines: &mut Lines<'_>, memory: &mut Self::Memory, rules: Option<Self::Rules>) -> Found<Self>;

    /// The records of a file that is not text, or `None` if the game has no such format.
    fn read_binary<'a>(
        _bytes: Box<dyn std::io::Read + 'a>,
        _path: Option<&Path>,
        _rules: Self::Rules,
    ) -> Option<Records<'a, Self>> {
        None
    }

    /// Appends `record`, ending in a newline, in one of `FORMATS`. [`tags::write`] writes PGN tags.
    fn write(record: &Record<Self>, format: Format, out: &mut String) -> Result<(), WriteError>;

    /// [`Record::transcript`], for a game that can spell its moves without replaying them.
    fn transcript(record: &Record<Self>) -> String {
        record.transcript()
    }
}

/// Appends `record` to `out` in `format`.
pub(crate) fn write<G: Notation>(record: &Record<G>, format: Format, out: &mut String) -> Result<(), WriteError> {
    check_format::<G>(format)?;
    if format == Format::Json {
        json::write(record, out);
        return Ok(());
    }
    G::write(record, format, out)
}

/// Refuses a format that belongs to another game.
pub(crate) fn check_format<G: Notation>(format: Format) -> Result<(), WriteError> {
    if format == Format::Json || G::FORMATS.contains(&format) {
        return Ok(());
    }
    let choices = crate::text::joined(G::FORMATS.iter().map(|format| format.name()), ", ");
    Err(WriteError(format!("{} can't hold a game of {}; choose {choices} or json", format.name(), G::NAME)))
}

/// The rules of a record that may name its game and its rules, as our own files do.
pub(crate) fn rules_of<G: Game>(
    game: Option<&str>,
    own: Option<&str>,
    wanted: Option<G::Rules>,
) -> Result<G::Rules, ParseError> {
    if let Some(game) = game.filter(|game| !folded(game).trim().eq_ignore_ascii_case(G::NAME)) {
        return Err(ParseError(format!("this is a game of {}, not of {}", crate::text::quoted(game), G::NAME)));
    }
    match (own.map(|own| folded(own).trim().parse::<G::Rules>()).transpose()?, wanted) {
        (Some(own), Some(wanted)) if own != wanted => {
            Err(ParseError(format!("the game was played under the {own} rules; leave out --rules {wanted}")))
        }
        (own, wanted) => Ok(own.or(wanted).unwrap_or_default()),
    }
}

/// Property tests that try the same cases on every run.
#[cfg(test)]
pub(crate) fn seeded() -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1887);
    proptest::test_runner::Config { rng_seed, failure_persistence: None, ..Default::default() }
}
