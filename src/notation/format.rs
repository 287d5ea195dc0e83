//! The formats that games are written in.

use crate::game::error_with_kind;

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
    /// The board with each move's number on its square, as players keep score.
    Sheet,
}

impl Format {
    pub(crate) const ALL: [Self; 8] =
        [Self::Transcript, Self::Ggf, Self::Pgn, Self::Sgf, Self::Obf, Self::Json, Self::Pdn, Self::Sheet];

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
            Self::Sheet => "sheet",
        }
    }

    /// Whether it has a place for variations.
    pub(crate) fn supports_variations(self) -> bool {
        matches!(self, Self::Pgn | Self::Pdn | Self::Sgf)
    }
}

error_with_kind! {
    /// Why a format can't hold a game.
    ///
    /// ```
    /// use reverses::{Format, Position, Record, Rules, WriteErrorKind};
    ///
    /// let game = Record::new(Position::start(Rules::Victorian));
    /// assert_eq!(game.to_text(Format::Pdn).unwrap_err().kind(), WriteErrorKind::OtherGame);
    /// assert_eq!(game.to_text(Format::Ggf).unwrap_err().kind(), WriteErrorKind::Unsupported);
    /// ```
    WriteError, WriteErrorKind
}

/// The kinds of [`WriteError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WriteErrorKind {
    /// The format is another game's.
    OtherGame,
    /// The format has no way to write these rules, this start or these variations.
    Unsupported,
    /// A tag's name is not a letter followed by letters, digits and `_`.
    BadTagName,
    /// The game was read from a file whose encoding is unknown, so some of its letters could not be decoded.
    Undecoded,
}
