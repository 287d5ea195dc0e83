//! One self-play game for training. A turn's code is the move's index among the legal moves.

use std::ops::RangeInclusive;

use rand::RngExt;
use rand::rngs::ChaCha8Rng;

use crate::draughts::{Position, Rules, Variant};
use crate::engine::{Engine, Request};
use crate::game::{Game, Score};
use crate::learning::data::{CODES, MOST_TURNS, PlayedGame, Turn};

/// How many plies are played at random before the first search.
const OPENING_PLIES: RangeInclusive<usize> = 0..=6;
/// Each game draws one of these rates of exploratory moves. Most positions in a search follow a poor move, so the
/// evaluation must be trained on such positions too.
const EXPLORATION_RATES: [f64; 4] = [0.02, 0.05, 0.1, 0.2];
/// Each game draws one of these rates of greedy moves, which the static score chooses once the captures are played out.
/// They lead to positions that the evaluation overrates, which mislead a search and which good play never reaches.
const GREEDY_RATES: [f64; 3] = [0.1, 0.25, 0.5];
/// A move that loses more than this is seldom played, since accuracy matters most in close games.
const BLUNDER: Score = Score(Score::UNIT * 2 / 3);
const ONE_IN_BLUNDERS: u32 = 12;
/// Only 1 game in `ONE_IN_PLAYED_OUT` continues past this lead, or past a proven result.
const DECISIVE: Score = Score::whole(3);
const ONE_IN_PLAYED_OUT: u32 = 8;
/// A game is stopped after this many idle plies if the score is within `LEVEL` of 0.
const SHUFFLING_PLIES: u8 = 8;
const LEVEL: Score = Score(Score::UNIT / 12);

pub(super) fn play<V: Variant>(engine: &mut Engine<Position<V>>, rng: &mut ChaCha8Rng) -> PlayedGame {
    let opening = rng.random_range(OPENING_PLIES);
    let exploration_rate = EXPLORATION_RATES[rng.random_range(0..EXPLORATION_RATES.len())];
    let greedy_rate = GREEDY_RATES[rng.random_range(0..GREEDY_RATES.len())];
    let is_played_out = rng.random_ratio(1, ONE_IN_PLAYED_OUT);
    let (mut position, mut turns) = (Position::start(Rules::default()), Vec::new());
    loop {
        let legal_moves = position.legal_moves();
        if legal_moves.is_empty() || legal_moves.len() > CODES || turns.len() == MOST_TURNS {
            return turns;
        }
        let mut code = rng.random_range(0..legal_moves.len());
        if turns.len() < opening || legal_moves.len() == 1 {
            turns.push(Turn { code: code as u8, off_policy: legal_moves.len() > 1, score: None });
            position = position.after(legal_moves[code]);
            continue;
        }

        let other = match rng.random_bool(exploration_rate) {
            true => Some(legal_moves[code]),
            false => rng.random_bool(greedy_rate).then(|| engine.judge_at_depth(&position, 1).best_move()).flatten(),
        };
        let analysis = engine.judge(&position, &Request { also: other, ..Request::default() });
        let score = analysis.score;
        let is_tolerable = |loss| loss < BLUNDER || rng.random_ratio(1, ONE_IN_BLUNDERS);
        let off_policy = analysis.lines.get(1).map(|line| score - line.score).is_some_and(is_tolerable);
        let chosen = analysis.lines[usize::from(off_policy)].moves[0];
        code = legal_moves.iter().position(|&legal_move| legal_move == chosen).unwrap_or(code);
        turns.push(Turn { code: code as u8, off_policy, score: Some(score) });

        let is_decided = analysis.exact || score.0.abs() >= DECISIVE.0;
        if is_decided && !is_played_out || position.idle_plies() >= SHUFFLING_PLIES && score.0.abs() <= LEVEL.0 {
            return turns;
        }
        position = position.after(chosen);
    }
}
