//! What the engine needs to search a board game.

use super::levels::Levels;
use super::request::Goal;
use super::settings::{Settings, SettingsError, Terms};
use crate::search::{Analysis, Job};

pub(crate) trait Searchable: Levels {
    /// The evaluation, and whatever else a game keeps between searches.
    type State: Send + Sync;

    /// The weights of the hand-made evaluation that settings can change.
    const TERMS: Terms;

    /// Whether the game always ends within so many plies, so that a search can reach the end.
    const CAN_BE_SOLVED: bool;

    /// Refuses the settings that make no sense for this game.
    fn new_state(settings: &Settings, threads: usize) -> Result<Self::State, SettingsError>;

    /// Forgets whatever could make a later search differ from a new engine's.
    fn clear(state: &mut Self::State);

    /// Does what has to be done once before a search from `position`, or from any, unless it `must_stop` first.
    /// If the search `is_urgent`, whatever takes long is only begun, in the background.
    fn prepare(_position: Option<&Self>, _settings: &Settings, _is_urgent: bool, _must_stop: &dyn Fn() -> bool) {}

    /// Plans the iterations for `settings.depth` and `goal`, and hands them to `search::deepen`.
    fn search(
        &self,
        state: &Self::State,
        settings: &Settings,
        goal: Goal,
        job: Job<Self::Move>,
    ) -> Analysis<Self::Move>;

    /// Whether the settings ask for this position to be searched to the end.
    fn is_to_be_solved(&self, _settings: &Settings) -> bool {
        false
    }

    /// The most plies that can still be played, passes aside, if the rules bound them.
    fn plies_left(&self) -> Option<u32> {
        None
    }

    /// Over how many of its own moves the side to move should spread its clock.
    fn moves_to_plan_for(&self) -> u32;
}
