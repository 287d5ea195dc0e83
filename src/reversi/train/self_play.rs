//! One game of Reversi to learn from. A turn's code is its square, and passes are left out.

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use crate::engine::{Engine, Request};
use crate::game::{Game, Score};
use crate::learning::data::{PlayedGame, Turn};
use crate::reversi::{Move, Position, Rules};

/// Added to the code of the four placements that begin an 1887 game.
pub(super) const PLACEMENT: u8 = 64;
/// One game in this many begins as in 1887, which two times in three gives a side-by-side start.
const ONE_IN_1887: u32 = 8;
/// Each game has one of these chances of a random move. A search meets mostly
/// positions that follow a bad move, so the evaluation must know them too.
const BLUNDER_RATES: [f64; 5] = [0.0, 0.04, 0.1, 0.2, 0.4];
/// The side that is behind blunders this much less often, which keeps games close: accuracy matters most there.
const CAUTION_WHEN_BEHIND: f64 = 0.125;
/// With fewer moves astray, games repeat each other. Until it has these, a game has the higher rate.
const FEWEST_ASTRAY: usize = 7;
const EARLY_BLUNDER_RATE: f64 = 0.6;
/// The share of the other moves that the evaluation alone chooses. They lead to the
/// positions that it overrates, which mislead a search and which good play never reaches.
const HASTE: f64 = 0.8;

pub(super) fn play(engine: &mut Engine<Position>, rng: &mut ChaCha8Rng) -> PlayedGame {
    let mut position = Position::start(if rng.random_ratio(1, ONE_IN_1887) { Rules::Victorian } else { Rules::Modern });
    let scored_from = rng.random_range(46..=58);
    let blunder_rate = BLUNDER_RATES[rng.random_range(0..BLUNDER_RATES.len())];
    let mut turns: PlayedGame = Vec::new();
    while let Some(&any_move) = position.legal_moves().choose(rng) {
        let mut chosen = any_move;
        if any_move != Move::Pass {
            let analysis = (position.empties() <= scored_from).then(|| engine.judge(&position, &Request::default()));
            let best = analysis.as_ref().and_then(|analysis| analysis.best_move());
            let behind = analysis.as_ref().is_some_and(|analysis| analysis.score < Score::ZERO);
            let caution = if behind { CAUTION_WHEN_BEHIND } else { 1.0 };
            let has_strayed = turns.iter().filter(|turn| turn.astray).count() >= FEWEST_ASTRAY;
            let rate = if has_strayed { blunder_rate } else { EARLY_BLUNDER_RATE };
            chosen = best.filter(|_| !rng.random_bool(rate * caution)).unwrap_or(any_move);
            if Some(chosen) == best && rng.random_bool(HASTE) {
                chosen = hasty_move(engine, &position).unwrap_or(chosen);
            }
            if let Move::Place(square) = chosen {
                let code = square.index() as u8 + u8::from(position.empties() > 60) * PLACEMENT;
                turns.push(Turn { code, astray: Some(chosen) != best, score: analysis.map(|analysis| analysis.score) });
            }
        }
        position = position.after(chosen);
        // One evaluation serves both rule sets, and learns the modern count.
        if position.empties() <= 60 {
            position = position.with_rules(Rules::Modern);
        }
    }
    turns
}

/// The move that leaves the opponent the lowest static score.
fn hasty_move(engine: &mut Engine<Position>, position: &Position) -> Option<Move> {
    position.legal_moves().into_iter().min_by_key(|&next| engine.evaluate(&position.after(next)).score)
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::engine::Settings;
    use crate::reversi::square::Square;

    #[test]
    fn most_moves_astray_in_the_midgame_are_those_that_the_evaluation_likes() {
        let mut engine = Engine::new(&Settings::parse("depth=4,threads=1,hash=1", &[]).unwrap()).unwrap();
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let (mut hasty, mut blunders) = (0, 0);
        let games: Vec<_> = (0..40).map(|_| play(&mut engine, &mut rng)).collect();
        for game in games.iter().filter(|game| game[0].code < PLACEMENT) {
            let mut position = Position::start(Rules::Modern);
            for turn in game {
                if position.legal_moves().contains(&Move::Pass) {
                    position = position.after(Move::Pass);
                }
                let played = Move::Place(Square::from_index(turn.code.into()));
                if turn.astray && position.empties() < 44 {
                    let count =
                        if hasty_move(&mut engine, &position) == Some(played) { &mut hasty } else { &mut blunders };
                    *count += 1;
                }
                position = position.after(played);
            }
        }
        assert!(hasty > blunders && blunders > 0, "{hasty} hasty moves and {blunders} blunders");
    }
}
