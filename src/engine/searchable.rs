//! What the engine needs to search a board game.

use super::bench::Workload;
use super::book::Bookable;
use super::level::Level;
use super::request::Goal;
use super::settings::{Settings, SettingsError, Terms};
use crate::game::Score;
use crate::search::{Analysis, Job};

pub(crate) trait Searchable: Bookable {
    /// The evaluation, and whatever else a game keeps between searches.
    type State: Send + Sync;

    /// The settings that each level stands for, as a SPEC, level 1 first.
    const LEVELS: [&str; Level::COUNT];

    /// The Elo that each level from the second gains on the one below. docs/levels.md has the matches.
    const LEVEL_GAINS: [u16; Level::COUNT - 1];

    /// The searches whose node counts are the bench signature.
    const WORKLOADS: &[Workload];

    /// The weights of the hand-made evaluation that settings can change.
    const TERMS: Terms;

    /// Whether the length of a game is bounded, so that a search can reach the end.
    const CAN_BE_SOLVED: bool;

    /// The most that an estimate is moved to take out the swing between odd and even depths.
    const PARITY_SWING: Score;

    /// Refuses the settings that make no sense for this game.
    fn new_state(settings: &Settings, threads: usize) -> Result<Self::State, SettingsError>;

    /// Forgets whatever could make a later search differ from a new engine's.
    fn clear(state: &mut Self::State);

    /// Does the one-off work, such as building tablebases, that a search from `position` needs, or any search if that
    /// is `None`. Returns early when `must_stop` is true. If `is_urgent`, long work is only started, in the background.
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

    /// How far the game has gone, by a measure that no move lowers.
    fn headway(&self) -> u32;

    /// The most plies that can still be played, passes aside, if the rules bound them.
    fn plies_left(&self) -> Option<u32> {
        None
    }

    /// Moves to go: how many more moves the clock of the side to move should last for.
    fn moves_to_plan_for(&self) -> u32;

    /// By how much a move looks better at first sight than its `searched` score, in a game that has an `instinct`.
    fn illusion(&self, _legal_move: Self::Move, _searched: Score) -> Score {
        Score::ZERO
    }

    /// The noise to play with when the settings have none, so that games vary.
    fn default_noise(&self, _settings: &Settings) -> Score {
        Score::ZERO
    }
}
