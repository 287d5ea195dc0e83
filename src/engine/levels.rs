//! How a board game's engine is made weaker, and more varied.

use super::settings::Settings;
use crate::game::{Game, Score};

pub(crate) trait Levels: Game {
    /// The SPEC that a level from 1 to 10 stands for.
    fn level(level: u32) -> &'static str;

    /// The opening book's moves with their scores, best first.
    fn book_moves(&self, _settings: &Settings) -> Vec<(Self::Move, Score)> {
        Vec::new()
    }

    /// The noise to play with when the settings have none, so that games vary.
    fn least_noise(&self, _settings: &Settings) -> Score {
        Score::ZERO
    }
}
