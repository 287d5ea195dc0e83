//! Plays one self-play game of Reversi. A turn's code is its square, and passes are left out.

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use crate::engine::{Engine, Request};
use crate::game::{Game, Score};
use crate::learning::data::{PlayedGame, Turn};
use crate::reversi::{Move, Position, Rules};

/// Added to the code of the four placements that begin an 1887 game.
pub(super) const PLACEMENT: u8 = 64;
/// One game in this many starts by the 1887 rules, which give a parallel centre 2 times in 3.
const ONE_IN_1887: u32 = 8;
/// Each game has one of these chances of a random move. A search meets mostly
/// positions that follow a bad move, so the evaluation must know them too.
const BLUNDER_RATES: [f64; 5] = [0.0, 0.04, 0.1, 0.2, 0.4];
/// Multiplies the blunder rate of the side that is behind. This keeps games close, where accuracy matters most.
const BLUNDER_FACTOR_WHEN_BEHIND: f64 = 0.125;
/// A game uses `EARLY_BLUNDER_RATE` until it has this many off-policy moves. With fewer, games repeat each other.
const MIN_OFF_POLICY_MOVES: usize = 7;
const EARLY_BLUNDER_RATE: f64 = 0.6;
/// The share of the non-random moves that are greedy: chosen by static evaluation alone. They lead to positions that
/// the evaluation overrates, which mislead a search and which good play never reaches.
const GREEDY_RATE: f64 = 0.8;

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
            let caution = if behind { BLUNDER_FACTOR_WHEN_BEHIND } else { 1.0 };
            let is_varied = turns.iter().filter(|turn| turn.off_policy).count() >= MIN_OFF_POLICY_MOVES;
            let rate = if is_varied { blunder_rate } else { EARLY_BLUNDER_RATE };
            chosen = best.filter(|_| !rng.random_bool(rate * caution)).unwrap_or(any_move);
            if Some(chosen) == best && rng.random_bool(GREEDY_RATE) {
                chosen = greedy_move(engine, &position).unwrap_or(chosen);
            }
            if let Move::Place(square) = chosen {
                let code = square.index() as u8 + u8::from(position.empties() > 60) * PLACEMENT;
                turns.push(Turn {
                    code,
                    off_policy: Some(chosen) != best,
                    score: analysis.map(|analysis| analysis.score),
                });
            }
        }
        position = position.after(chosen);
        // One evaluation serves both rule sets, and is trained on modern scoring.
        if position.empties() <= 60 {
            position = position.with_rules(Rules::Modern);
        }
    }
    turns
}

/// The move that leaves the opponent the lowest static score.
fn greedy_move(engine: &mut Engine<Position>, position: &Position) -> Option<Move> {
    position.legal_moves().into_iter().min_by_key(|&next| engine.evaluate(&position.after(next)).score)
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::engine::Settings;
    use crate::reversi::square::Square;

    #[test]
    fn most_off_policy_moves_in_the_midgame_are_greedy() {
        let mut engine = Engine::new(&Settings::parse("depth=4,threads=1,hash=1", &[]).unwrap()).unwrap();
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let (mut greedy, mut blunders) = (0, 0);
        let games: Vec<_> = (0..40).map(|_| play(&mut engine, &mut rng)).collect();
        for game in games.iter().filter(|game| game[0].code < PLACEMENT) {
            let mut position = Position::start(Rules::Modern);
            for turn in game {
                if position.legal_moves().contains(&Move::Pass) {
                    position = position.after(Move::Pass);
                }
                let played = Move::Place(Square::from_index(turn.code.into()));
                if turn.off_policy && position.empties() < 44 {
                    let count =
                        if greedy_move(&mut engine, &position) == Some(played) { &mut greedy } else { &mut blunders };
                    *count += 1;
                }
                position = position.after(played);
            }
        }
        assert!(greedy > blunders && blunders > 0, "{greedy} greedy moves and {blunders} blunders");
    }
}
