//! Messages for the players.

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Notice {
    News(String),
    /// Why a command was refused, or a reminder.
    Caution(String),
    /// Something went wrong outside the game.
    Warning(String),
}
