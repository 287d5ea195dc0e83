//! The moves of draughts in words, and the scale on which a review judges them.

use crate::draughts::eval::Weights;
use crate::draughts::{Move, Position, Variant, advice};
use crate::engine::Settings;
use crate::game::{Colour, Score};
use crate::play::coach::Coach;
use crate::review::Reviewable;
use crate::review::chances::Curve;
use crate::search::Line;

impl<V: Variant> Coach for Position<V> {
    const TELLING: Score = Score(Score::UNIT / 4);

    fn merits(&self, line: &Line<Move<V>>, rival: Option<&Line<Move<V>>>) -> Vec<String> {
        advice::merits(self, line, rival)
    }

    fn faults(&self, line: &Line<Move<V>>, rival: Option<&Line<Move<V>>>) -> Vec<String> {
        advice::faults(self, line, rival)
    }

    fn terms(&self, settings: &Settings) -> Vec<(&'static str, Score)> {
        Weights::with::<V>(&settings.weights).map(|weights| self.shares(&weights)).unwrap_or_default()
    }
}

impl<V: Variant> Reviewable for Position<V> {
    const NODES: [u64; 3] = [50_000, 300_000, 1_500_000];
    const SOLVED_AT: Option<u32> = None;
    // Captures and forced moves are searched on, so the horizon has no one parity.
    const SWING: Score = Score::ZERO;
    const DECISIVE: Score = Score::whole(5);
    const MISTAKE: Score = Score(Score::UNIT / 2);
    const SLIGHT: Score = Score(Score::UNIT / 4);
    // docs/review.md has the commands that fit them.
    const CHANCES: Curve = Curve(if V::INTERNATIONAL {
        [1.20, 1.20, 1.19, 1.02, 1.07, 1.16, 1.19]
    } else {
        [1.03, 1.03, 1.03, 1.16, 1.59, 2.74, 4.14]
    });

    /// The flying king makes it easier to hold a draw, so it takes more to lose the Polish game.
    fn losing_margin(&self) -> Score {
        Score(Score::UNIT * if V::INTERNATIONAL { 3 } else { 2 } / 4)
    }

    fn with_draw_unclaimed(self) -> Self {
        self.without_history()
    }

    fn stage(&self) -> f64 {
        1.0 - f64::from(self.count(Colour::Black) + self.count(Colour::White)) / f64::from(2 * V::MEN)
    }
}
