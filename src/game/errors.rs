//! Why a move or a position is refused.

/// Defines a public error: a message for people, and a kind for programs. `Kind::because` makes one.
macro_rules! error_with_kind {
    ($(#[$doc:meta])* $error:ident, $kind:ident) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
        #[error("{message}")]
        pub struct $error {
            kind: $kind,
            message: String,
        }

        impl $error {
            /// The kind of fault.
            pub fn kind(&self) -> $kind {
                self.kind
            }
        }

        impl $kind {
            pub(crate) fn because(self, message: impl Into<String>) -> $error {
                $error { kind: self, message: message.into() }
            }
        }
    };
}
pub(crate) use error_with_kind;

error_with_kind! {
    /// Why a move can't be played, with the moves that can.
    ///
    /// ```
    /// use reverses::{MoveErrorKind, Position, Rules};
    ///
    /// let error = Position::start(Rules::Modern).play("a1".parse()?).unwrap_err();
    /// assert_eq!(error.kind(), MoveErrorKind::Illegal);
    /// assert_eq!(error.to_string(), "a1 flips nothing for Black; legal moves: d3 c4 f5 e6");
    /// # Ok::<(), reverses::ParseError>(())
    /// ```
    MoveError, MoveErrorKind
}

/// The kinds of [`MoveError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MoveErrorKind {
    /// The text is not a move.
    Malformed,
    /// The rules forbid the move here.
    Illegal,
    /// The text fits several legal moves.
    Ambiguous,
    /// Nobody can move.
    GameOver,
}

error_with_kind! {
    /// Why a text is not a position, a rule set or a game.
    ///
    /// ```
    /// use reverses::{ParseErrorKind, Position};
    ///
    /// let fault = |text: &str| text.parse::<Position>().unwrap_err().kind();
    /// assert_eq!(fault("f5z9"), ParseErrorKind::Malformed);
    /// assert_eq!(fault("f5a1"), ParseErrorKind::IllegalMove);
    /// ```
    ParseError, ParseErrorKind
}

/// The kinds of [`ParseError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ParseErrorKind {
    /// The text does not spell what was asked for.
    Malformed,
    /// A transcript has a move that can't be played where it stands.
    IllegalMove,
    /// The game has no rule set of that name.
    UnknownRules,
}

impl ParseError {
    pub(crate) fn malformed(message: impl Into<String>) -> Self {
        ParseErrorKind::Malformed.because(message)
    }
}

impl MoveError {
    pub(crate) fn illegal(message: impl Into<String>) -> Self {
        MoveErrorKind::Illegal.because(message)
    }

    /// This error as a `ParseError` for move `number` of a transcript.
    pub(crate) fn in_transcript(self, number: usize) -> ParseError {
        let is_malformed = self.kind == MoveErrorKind::Malformed;
        let kind = if is_malformed { ParseErrorKind::Malformed } else { ParseErrorKind::IllegalMove };
        kind.because(format!("move {number}: {self}"))
    }
}
