//! Seeded random games for property tests.

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use super::position::Position;
use super::rules::Rules;
use crate::game::Game;

/// Every position of one random game, from the start to the end.
pub(crate) fn random_game(rules: Rules, seed: u64) -> Vec<Position> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let next = |position: &Position| position.legal_moves().choose(&mut rng).map(|&chosen| position.after(chosen));
    std::iter::successors(Some(Position::start(rules)), next).collect()
}

/// A random game's first position with at most `empties` empties, or its last if it ends sooner.
pub(crate) fn random_position(rules: Rules, seed: u64, empties: u32) -> Position {
    let game = random_game(rules, seed);
    *game.iter().find(|position| position.empties() <= empties).unwrap_or(&game[game.len() - 1])
}
