//! The computer as a player of any game.

use std::sync::atomic::AtomicBool;

use rayon::ThreadPool;

use super::clock::Clock;
use super::settings::{Settings, SettingsError};
use crate::game::GameState;

/// It is shown what one seat sees, and nothing else.
pub(crate) trait Agent: Send + Sized + 'static {
    type Table: GameState;

    /// Refuses the settings that make no sense for its game.
    fn new(settings: &Settings) -> Result<Self, SettingsError>;

    /// Changes the settings, or keeps the old ones if the new are refused.
    fn configure(&mut self, settings: &Settings) -> Result<(), SettingsError> {
        Self::new(settings).map(|agent| *self = agent)
    }

    /// Does now what some later move would have to wait for. Call it before a clock runs.
    fn warm_up(&self) {}

    /// Makes the agent as good as new, with its random choices fixed by `seed`.
    fn new_game(&mut self, seed: u64);

    /// A legal action with `clock` left, and the best so far once `stop` is set. `None` if the game is over.
    fn act(
        &mut self,
        seen: &<Self::Table as GameState>::Observation,
        clock: Option<Clock>,
        stop: &AtomicBool,
    ) -> Option<<Self::Table as GameState>::Action>;

    /// Whether it has a use for the time that others take.
    fn ponders(_settings: &Settings) -> bool {
        false
    }

    /// Thinks during another seat's turn, until `stop` is set, so that its own next turn goes further.
    fn ponder(&mut self, _seen: &<Self::Table as GameState>::Observation, _stop: &AtomicBool) {}

    /// The threads that work for it besides the caller's, whose CPU time counts as its own.
    fn threads(&self) -> Option<&ThreadPool>;
}
