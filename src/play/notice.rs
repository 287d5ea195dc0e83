//! What the players are told.

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Notice {
    News(String),
    /// Why a wish was not granted, or a reminder.
    Caution(String),
    /// Something went wrong outside the game.
    Warning(String),
}
