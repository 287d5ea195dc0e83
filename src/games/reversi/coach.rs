//! Reversi's moves in words, and the scale on which a review judges them.

use crate::engine::Settings;
use crate::game::Score;
use crate::play::coach::Coach;
use crate::reversi::eval::classic::Classic;
use crate::reversi::{Move, Position, advice};
use crate::review::Reviewable;

impl Coach for Position {
    fn explain(&self, legal_move: Move) -> Vec<String> {
        advice::merits(self, legal_move)
    }

    fn warnings(&self, legal_move: Move) -> Vec<String> {
        advice::faults(self, legal_move)
    }

    fn terms(&self, settings: &Settings) -> Vec<(&'static str, Score)> {
        Classic::with(&settings.weights).unwrap_or_default().shares(self.board())
    }
}

impl Reviewable for Position {
    const DEPTH: u32 = 22;
    const EXACT_AT: Option<u32> = Some(22);
    const DECISIVE: Score = Score::whole(64);
    const MISTAKE: Score = Score::whole(4);
    const SLIGHT: Score = Score::whole(1);
    const DECIMALS: usize = 1;
}
