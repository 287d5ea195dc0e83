//! Annotations: the comments, marks and commands around a move.

/// The marks that have symbols of their own, in the order of their NAGs (numeric annotation glyphs): `$1` is `!`.
const SIGNS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Note {
    /// A comment's text, line breaks included.
    Comment(String),
    /// A judgement as PGN or PDN writes it: `!?`, `(!)` or `$14`.
    Mark(String),
    /// Data for programs, which PGN embeds in a comment as `[%eval 2.5]`. The properties of SGF and GGF that
    /// we don't understand are the commands `sgf` and `ggf`, whose value is the key, a blank and the property's value.
    Command { name: String, value: String },
    /// A variation whose moves can't be played, with its brackets, as it was written.
    Unplayable(Syntax, String),
}

/// A way to write variations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Syntax {
    Pgn,
    Sgf,
}

/// Where a note stands, seen from its move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    /// At the start of the variation that the move begins.
    BeforeMove,
    /// Straight after the move. On the root: before the game.
    AfterMove,
    /// After this many of the variations that are alternatives to the move.
    AfterVariation(usize),
    /// After the game's result. The root holds these.
    AfterResult,
}

impl Note {
    pub(crate) fn command(name: &str, value: impl Into<String>) -> Self {
        Self::Command { name: name.into(), value: value.into() }
    }

    pub(crate) fn numbered_mark(number: u8) -> Self {
        Self::Mark(format!("${number}"))
    }

    /// A mark's NAG number.
    pub(crate) fn mark_number(&self) -> Option<u8> {
        let Self::Mark(mark) = self else { return None };
        let by_sign = || (1..).zip(SIGNS).find(|(_, sign)| sign == mark).map(|(number, _)| number);
        mark.strip_prefix('$').map_or_else(by_sign, |number| number.parse().ok())
    }

    /// The note's text for people to read. Marks and commands have none.
    pub(crate) fn text(&self) -> Option<&str> {
        match self {
            Self::Comment(text) | Self::Unplayable(_, text) => Some(text),
            Self::Mark(_) | Self::Command { .. } => None,
        }
    }
}
