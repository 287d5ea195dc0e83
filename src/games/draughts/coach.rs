//! The moves of draughts in words, and the scale on which a review judges them.

use crate::draughts::eval::Weights;
use crate::draughts::{Move, Position, Variant, advice};
use crate::engine::Settings;
use crate::game::Score;
use crate::play::coach::Coach;
use crate::review::Reviewable;

impl<V: Variant> Coach for Position<V> {
    fn explain(&self, legal_move: Move<V>) -> Vec<String> {
        advice::merits(self, legal_move)
    }

    fn warnings(&self, legal_move: Move<V>) -> Vec<String> {
        advice::faults(self, legal_move)
    }

    fn terms(&self, settings: &Settings) -> Vec<(&'static str, Score)> {
        Weights::with::<V>(&settings.weights).map(|weights| self.shares(&weights)).unwrap_or_default()
    }
}

impl<V: Variant> Reviewable for Position<V> {
    const DEPTH: u32 = 12;
    const EXACT_AT: Option<u32> = None;
    const DECISIVE: Score = Score::whole(5);
    const MISTAKE: Score = Score(Score::UNIT / 2);
    const SLIGHT: Score = Score(Score::UNIT / 4);
    const DECIMALS: usize = 2;
}
