//! Composes puzzles: positions in which few moves win.

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicBool, Ordering};

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use crate::engine::{Engine, Request, Settings, SettingsError};
use crate::game::{Colour, Score};
use crate::playable::BoardGame;
use crate::search::Line;

/// The self-play settings: strong enough for realistic games, with random moves at `SLIP_RATE` for variety.
const PLAYER: &str = "depth=2,threads=1,hash=1";
const SLIP_RATE: f64 = 0.1;
/// A game that can't be solved must stay level into the ending, so it gets a stronger player, with random moves only in
/// the first `OPENING_PLIES`.
const STEADY_PLAYER: &str = "depth=5,threads=1,hash=1";
const OPENING_PLIES: usize = 6;
/// A quick search that filters those endings before the drill's slower search checks one.
const SIFTER: &str = "nodes=3000,threads=1,hash=1";
/// The number of pieces on the board. Fewer make dull puzzles. With more, a slow win is too easily mistaken for no win.
const PIECES: RangeInclusive<u32> = 5..=9;
const FEWEST_MOVES: usize = 3;
/// At most one move in this many wins.
const MOVES_PER_WINNER: usize = 3;
/// In a game that can't be solved, the length of a puzzle's forced win, in plies.
const FORCED_WIN_PLIES: RangeInclusive<i32> = 3..=13;

pub(super) struct Composer<G: BoardGame> {
    player: Engine<G>,
    sifter: Engine<G>,
    rules: G::Rules,
    /// The number of empty squares in a puzzle, in a game that can be solved.
    empties: u32,
    random: ChaCha8Rng,
}

impl<G: BoardGame> Composer<G> {
    /// `tables` is the drill's own tablebase setting, so that the composer uses no more tablebases than the drill.
    pub(super) fn new(
        rules: G::Rules,
        empties: u32,
        tables: Option<u32>,
        random: ChaCha8Rng,
    ) -> Result<Self, SettingsError> {
        let engine = |spec| Engine::new(&Settings { tables, ..Settings::parse(spec, &[])? });
        let player = engine(if G::CAN_BE_SOLVED { PLAYER } else { STEADY_PLAYER })?;
        Ok(Self { player, sifter: engine(SIFTER)?, rules, empties, random })
    }

    /// A position that `judge` proves won, in which few moves win. `None` once `stop` is set.
    pub(super) fn compose(&mut self, judge: &mut Engine<G>, stop: &AtomicBool) -> Option<G> {
        let best = |lines| Request { lines, stop: Some(stop), ..Request::default() };
        while !stop.load(Ordering::Relaxed) {
            let candidates = self.candidates(stop);
            let is_good = |position: &G| {
                let moves = position.legal_moves().len();
                let mut sift = |lines| self.sifter.judge(position, &best(lines)).lines;
                moves >= FEWEST_MOVES
                    && (G::CAN_BE_SOLVED || is_near_win::<G>(&sift(1)[0]) && is_puzzle(position, &sift(moves)))
                    && is_puzzle(position, &judge.judge(position, &best(moves)).lines)
            };
            if let Some(found) = candidates.into_iter().find(is_good) {
                return Some(found);
            }
        }
        None
    }

    /// Plays one game and returns its candidate positions: the endgame with the right number of empties or, in a game
    /// that can't be solved, every child of each level position in the ending.
    fn candidates(&mut self, stop: &AtomicBool) -> Vec<G> {
        let (mut position, mut found) = (G::start(self.rules), Vec::new());
        for ply in 0.. {
            if position.plies_left() == Some(self.empties) {
                found.push(position);
                break;
            }
            let analysis = self.player.judge(&position, &Request { stop: Some(stop), ..Request::default() });
            let (Some(best), moves) = (analysis.best_move(), position.legal_moves()) else { break };
            if !G::CAN_BE_SOLVED && analysis.score.0.abs() < position.losing_margin().0 {
                let is_small = |child: &G| PIECES.contains(&(child.count(Colour::Black) + child.count(Colour::White)));
                found.extend(moves.iter().map(|&next| position.after(next)).filter(is_small));
            }
            let any = moves[self.random.random_range(0..moves.len())];
            let slips = if G::CAN_BE_SOLVED { self.random.random_bool(SLIP_RATE) } else { ply < OPENING_PLIES };
            position = position.after(if slips { any } else { best });
        }
        found.shuffle(&mut self.random);
        // Reparse each position, since a card stores it without the history that a draw by repetition needs.
        found.iter().filter_map(|position| G::parse(&position.to_string(), self.rules).ok()).collect()
    }
}

fn is_win<M>(line: &Line<M>) -> bool {
    line.value().result().is_some_and(|result| result.is_gt())
}

fn is_near_win<G: BoardGame>(line: &Line<G::Move>) -> bool {
    is_win(line) && G::plies_to_end(line.score).is_none_or(|plies| FORCED_WIN_PLIES.contains(&plies))
}

/// Whether few of the `lines` are proven wins, and none of the others has a real lead.
fn is_puzzle<G: BoardGame>(position: &G, lines: &[Line<G::Move>]) -> bool {
    let winners = lines.iter().take_while(|line| is_win(line)).count();
    let is_level = |line: &Line<_>| line.score <= Score(position.losing_margin().0 / 8);
    is_near_win::<G>(&lines[0]) && winners * MOVES_PER_WINNER <= lines.len() && lines[winners..].iter().all(is_level)
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::draughts::{self, English};
    use crate::reversi;

    /// Whether the side to move can force a win within so many plies.
    fn wins<G: BoardGame>(position: &G, side: crate::game::Colour, plies: u32) -> bool {
        if let Some(outcome) = position.outcome() {
            return outcome.winner == Some(side);
        }
        let mut results = position.legal_moves().into_iter().map(|next| wins(&position.after(next), side, plies - 1));
        plies > 0 && if position.to_move() == side { results.any(|won| won) } else { results.all(|won| won) }
    }

    fn composed<G: BoardGame>(spec: &str, seed: u64) -> G {
        let mut composer = Composer::<G>::new(G::Rules::default(), 6, None, ChaCha8Rng::seed_from_u64(seed)).unwrap();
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
    fn a_draughts_puzzle_is_a_forced_win_that_most_moves_miss_under_a_deeper_search() {
        let position = composed::<draughts::Position<English>>("nodes=50000,threads=1,hash=1", 1);
        let mut deep = Engine::new(&"nodes=1500000,threads=1,hash=16,tables=4".parse().unwrap()).unwrap();
        let lines = deep.judge(&position, &Request { lines: usize::MAX, ..Request::default() }).lines;
        assert!(lines[0].exact && is_near_win::<draughts::Position<English>>(&lines[0]), "{position}");
        let leading = lines.iter().filter(|line| line.score >= position.losing_margin()).count();
        assert!(leading * MOVES_PER_WINNER <= lines.len(), "{position}");
    }
}
