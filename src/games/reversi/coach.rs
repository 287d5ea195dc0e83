//! Reversi's moves in words, and the scale on which a review judges them.

use crate::engine::Settings;
use crate::game::Score;
use crate::play::coach::Coach;
use crate::reversi::eval::classic::Classic;
use crate::reversi::{Move, Position, advice};
use crate::review::Reviewable;
use crate::review::chances::Curve;
use crate::search::Line;

impl Coach for Position {
    const TELLING: Score = Score::whole(2);

    fn merits(&self, line: &Line<Move>, rival: Option<&Line<Move>>) -> Vec<String> {
        advice::merits(self, &line.moves, rival.map(|rival| &rival.moves[..]))
    }

    fn faults(&self, line: &Line<Move>, rival: Option<&Line<Move>>) -> Vec<String> {
        advice::faults(self, &line.moves, rival.map(|rival| &rival.moves[..]))
    }

    fn maxims(&self, legal_move: Move) -> Vec<String> {
        advice::maxims(self, legal_move)
    }

    fn terms(&self, settings: &Settings) -> Vec<(&'static str, Score)> {
        Classic::with(&settings.weights).unwrap_or_default().shares(self.board())
    }
}

impl Reviewable for Position {
    const NODES: [u64; 3] = [100_000, 600_000, 3_000_000];
    const SOLVED_AT: Option<u32> = Some(20);
    const SWING: Score = Score::whole(1);
    const DECISIVE: Score = Score::whole(64);
    const MISTAKE: Score = Score::whole(3);
    const SLIGHT: Score = Score::whole(1);
    // docs/review.md has the commands that fit it.
    const CHANCES: Curve = Curve([10.57, 10.57, 6.20, 6.38, 6.17, 4.50, 2.45]);

    /// The narrowest loss is by 2 discs, so an estimate of 1.5 stands for one. The opening's are a disc less sure.
    fn losing_margin(&self) -> Score {
        let opening_tenths = self.empties().clamp(40, 50) as i32 - 40;
        Score((15 + opening_tenths) * Score::UNIT / 10)
    }

    fn stage(&self) -> f64 {
        1.0 - f64::from(self.empties()) / 60.0
    }
}
