//! The turns of a hand so far, and what anyone at the table can infer from them.

use super::board::Board;
use super::rules::{MAX_SEATS, Rules};
use super::tile::{Tile, Tiles};
use super::turn::Turn;

/// Each side's points in the match.
pub(crate) type Scores = [u16; MAX_SEATS];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct History {
    /// The match scores before this hand.
    pub(crate) scores: Scores,
    start: Board,
    board: Board,
    turns: Vec<Turn>,
}

/// A turn, with the board on which it was taken.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    pub(crate) before: Board,
    pub(crate) turn: Turn,
}

impl Step {
    pub(crate) fn seat(&self) -> usize {
        self.before.mover()
    }
}

impl History {
    pub(crate) fn new(rules: Rules, leader: usize, scores: Scores) -> Self {
        let start = Board::new(rules, leader, &scores);
        Self { scores, start, board: start, turns: Vec::new() }
    }

    pub(crate) fn rules(&self) -> Rules {
        self.board.rules
    }

    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    pub(crate) fn turns(&self) -> &[Turn] {
        &self.turns
    }

    pub(crate) fn push(&mut self, turn: Turn) {
        self.board.apply(turn);
        self.turns.push(turn);
    }

    pub(crate) fn steps(&self) -> impl Iterator<Item = Step> + '_ {
        self.turns.iter().scan(self.start, |board, &turn| {
            let before = *board;
            board.apply(turn);
            Some(Step { before, turn })
        })
    }

    /// The tiles on the table.
    pub(crate) fn laid(&self) -> Tiles {
        self.turns.iter().map(|turn| turn.tiles()).collect()
    }

    pub(crate) fn laid_by(&self, seat: usize) -> Tiles {
        let seats = self.rules().seats().len();
        let first = (seat + seats - self.start.mover()) % seats;
        self.turns.iter().skip(first).step_by(seats).map(|turn| turn.tiles()).collect()
    }

    pub(crate) fn tiles_left(&self, seat: usize) -> usize {
        self.rules().hand_size() - self.laid_by(seat).len()
    }

    pub(crate) fn lead(&self) -> Option<Tile> {
        self.turns.first()?.first_tile()
    }

    /// The passes of `seat`, each with its 0-based turn index.
    pub(crate) fn passes(&self, seat: usize) -> impl Iterator<Item = (usize, Step)> + '_ {
        self.steps().enumerate().filter(move |(_, step)| step.turn == Turn::Go && step.seat() == seat)
    }

    /// The numbers on which `seat` has passed, highest first.
    pub(crate) fn passed_numbers(&self, seat: usize) -> Vec<u8> {
        let mut numbers: Vec<u8> = self.passes(seat).flat_map(|(_, step)| step.before.ends.numbers()).collect();
        numbers.sort_by(|a, b| b.cmp(a));
        numbers.dedup();
        numbers
    }

    /// Each side's points in the match, including those scored by plays in this hand.
    pub(crate) fn running_scores(&self) -> Scores {
        let mut scores = self.scores;
        scores.iter_mut().zip(self.board.marked).for_each(|(score, marked)| *score += u16::from(marked));
        scores
    }
}
