//! Making up positions that few moves win.

use std::sync::atomic::{AtomicBool, Ordering};

use rand::RngExt;
use rand::rngs::ChaCha8Rng;

use crate::engine::{Engine, Request, Searchable, Settings, SettingsError};
use crate::game::Score;
use crate::search::Analysis;

/// How the games that lead to the puzzles are played: well enough to look real, and with enough slips to vary.
const PLAYER: &str = "depth=2,threads=1,hash=1";
const SLIP_RATE: f64 = 0.1;
const FEWEST_MOVES: usize = 3;
/// At most one move in this many wins.
const MOVES_PER_WINNER: usize = 3;
/// Where a game can't be solved, a puzzle is a forced win within so many plies.
const FORCED_WIN_PLIES: std::ops::RangeInclusive<i32> = 3..=9;

pub(super) struct Composer<G: Searchable> {
    player: Engine<G>,
    rules: G::Rules,
    /// The size of an endgame, in a game that can be solved.
    empties: u32,
    random: ChaCha8Rng,
}

impl<G: Searchable> Composer<G> {
    pub(super) fn new(rules: G::Rules, empties: u32, random: ChaCha8Rng) -> Result<Self, SettingsError> {
        Ok(Self { player: Engine::new(&Settings::parse(PLAYER, &[])?)?, rules, empties, random })
    }

    /// A position that `judge` proves won, by few of its moves. `None` once `stop` is set.
    pub(super) fn compose(&mut self, judge: &mut Engine<G>, stop: &AtomicBool) -> Option<G> {
        let every_move = Request { lines: usize::MAX, stop: Some(stop), ..Request::default() };
        while !stop.load(Ordering::Relaxed) {
            let mut candidates =
                self.candidates().into_iter().filter(|position| position.legal_moves().len() >= FEWEST_MOVES);
            if let Some(found) = candidates.find(|position| is_puzzle::<G>(&judge.judge(position, &every_move))) {
                return Some(found);
            }
        }
        None
    }

    /// The positions of a new game that are worth a look.
    fn candidates(&mut self) -> Vec<G> {
        let mut game = vec![G::start(self.rules)];
        while let Some(position) = game.last().filter(|last| last.plies_left() != Some(self.empties))
            && let Some(best) = self.player.judge(position, &Request::default()).best_move()
        {
            let moves = position.legal_moves();
            let any = moves[self.random.random_range(0..moves.len())];
            game.push(position.after(if self.random.random_bool(SLIP_RATE) { any } else { best }));
        }
        let kept = if G::CAN_BE_SOLVED { 1 } else { *FORCED_WIN_PLIES.end() as usize + 1 };
        // As it is stored, without the history that a draw by repetition needs.
        let last = game.iter().skip(game.len().saturating_sub(kept));
        last.filter_map(|position| G::parse(&position.to_string(), self.rules).ok()).collect()
    }
}

fn is_puzzle<G: Searchable>(analysis: &Analysis<G::Move>) -> bool {
    let winners = analysis.lines.iter().filter(|line| line.exact && line.score > Score::ZERO).count();
    let is_near = G::plies_to_end(analysis.score).is_none_or(|plies| FORCED_WIN_PLIES.contains(&plies.abs()));
    winners > 0 && winners * MOVES_PER_WINNER <= analysis.lines.len() && is_near
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::draughts::{self, English};
    use crate::reversi;

    /// Whether the side to move can force a win within so many plies.
    fn wins<G: Searchable>(position: &G, side: crate::game::Colour, plies: u32) -> bool {
        if let Some(outcome) = position.outcome() {
            return outcome.winner == Some(side);
        }
        let mut results = position.legal_moves().into_iter().map(|next| wins(&position.after(next), side, plies - 1));
        plies > 0 && if position.to_move() == side { results.any(|won| won) } else { results.all(|won| won) }
    }

    fn composed<G: Searchable>(spec: &str, seed: u64) -> G {
        let mut composer = Composer::<G>::new(G::Rules::default(), 6, ChaCha8Rng::seed_from_u64(seed)).unwrap();
        composer.compose(&mut Engine::new(&spec.parse().unwrap()).unwrap(), &AtomicBool::new(false)).unwrap()
    }

    #[test]
    fn an_endgame_has_the_size_asked_for_and_few_winning_moves() {
        for seed in 0..3 {
            let position = composed::<reversi::Position>("depth=6,threads=1,hash=1", seed);
            let moves = position.legal_moves();
            let winners = moves
                .iter()
                .filter(|&&next| wins(&crate::game::Game::after(&position, next), position.to_move(), 12))
                .count();
            assert!(position.empties() == 6 && (1..=moves.len() / 3).contains(&winners), "{position}");
        }
    }

    #[test]
    fn a_draughts_puzzle_is_a_forced_win() {
        let position = composed::<draughts::Position<English>>("depth=5,selective=off,threads=1,hash=1", 1);
        assert!(wins(&position, crate::game::Game::to_move(&position), 9), "{position}");
    }
}
