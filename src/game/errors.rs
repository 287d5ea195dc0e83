//! Why a move or a position is refused.

/// Why a move can't be played, with the moves that can.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct MoveError(pub(crate) String);

/// Why a text is not a position, a rule set or a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseError(pub(crate) String);
