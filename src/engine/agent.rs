//! The computer as a player of any game.

use std::sync::atomic::AtomicBool;

use rayon::ThreadPool;

use super::clock::Clock;
use super::settings::{Settings, SettingsError};
use crate::game::GameState;

/// A computer player. It is given one seat's observation, never the whole game state.
pub(crate) trait Agent: Send + Sized + 'static {
    /// The game that the agent plays.
    type Table: GameState;

    /// Refuses the settings that make no sense for its game.
    fn new(settings: &Settings) -> Result<Self, SettingsError>;

    /// Changes the settings, or keeps the old ones if the new are refused.
    fn configure(&mut self, settings: &Settings) -> Result<(), SettingsError> {
        Self::new(settings).map(|agent| *self = agent)
    }

    /// Does the one-off preparation that a later move would otherwise wait for. Call it before a clock runs.
    fn warm_up(&self) {}

    /// Resets the agent, and seeds its random choices with `seed`.
    fn new_game(&mut self, seed: u64);

    /// Chooses a legal action, with `clock` left. Returns the best so far once `stop` is set, and `None` if the game is
    /// over.
    fn act(
        &mut self,
        seen: &<Self::Table as GameState>::Observation,
        clock: Option<Clock>,
        stop: &AtomicBool,
    ) -> Option<<Self::Table as GameState>::Action>;

    /// Whether the agent ponders under these settings.
    fn ponders(_settings: &Settings) -> bool {
        false
    }

    /// Thinks during another seat's turn, until `stop` is set, to give its own next search a head start.
    fn ponder(&mut self, _seen: &<Self::Table as GameState>::Observation, _stop: &AtomicBool) {}

    /// The agent's threads besides the caller's. Their CPU time counts as the agent's.
    fn threads(&self) -> Option<&ThreadPool>;
}
