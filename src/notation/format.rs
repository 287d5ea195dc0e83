//! The formats that games are written in.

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

    /// Whether it has a place for comments and variations.
    pub(crate) fn holds_trees(self) -> bool {
        matches!(self, Self::Pgn | Self::Pdn | Self::Sgf)
    }
}

/// Why a format can't hold a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct WriteError(pub(crate) String);
