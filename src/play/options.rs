//! How strictly a game is played.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Options {
    /// A player whose clock runs out loses.
    pub(crate) lose_on_time: bool,
    /// A person who blunders is asked whether to take the move back.
    pub(crate) coach: bool,
}
