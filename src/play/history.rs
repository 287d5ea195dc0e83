//! The moves of a game, with a place in them that undo and redo move.

use super::board_game::BoardGame;
use super::view::Trace;
use crate::game::Game;
use crate::game::Record;

/// Forced passes are made as they arise, so play never rests before one.
#[derive(Clone, Debug)]
pub(crate) struct History<G: Game> {
    /// One more than there are moves.
    positions: Vec<G>,
    moves: Vec<G::Move>,
    /// How many of the moves stand. The rest were taken back, and wait to be redone.
    ply: usize,
}

impl<G: Game> History<G> {
    pub(crate) fn new(record: &Record<G>) -> Self {
        let mut history = Self { positions: vec![record.start().clone()], moves: Vec::new(), ply: 0 };
        record.moves().iter().for_each(|&played| history.push(played));
        history.pass_if_forced();
        history
    }

    pub(crate) fn position(&self) -> &G {
        &self.positions[self.ply]
    }

    /// The position before each move, and the one after the last.
    pub(crate) fn positions(&self) -> &[G] {
        &self.positions
    }

    /// Those that were taken back are included.
    pub(crate) fn moves(&self) -> &[G::Move] {
        &self.moves
    }

    pub(crate) fn ply(&self) -> usize {
        self.ply
    }

    pub(crate) fn has_moves_ahead(&self) -> bool {
        self.ply < self.moves.len()
    }

    /// The game so far.
    pub(crate) fn record(&self) -> Record<G> {
        let mut record = Record::new(self.positions[0].clone());
        self.moves[..self.ply].iter().for_each(|&played| record.push(played));
        record
    }

    /// Makes a move, and forgets those that were taken back.
    pub(crate) fn play(&mut self, legal_move: G::Move) {
        self.moves.truncate(self.ply);
        self.positions.truncate(self.ply + 1);
        self.push(legal_move);
        self.pass_if_forced();
    }

    /// The plies at which play can rest, in order.
    pub(crate) fn stops(&self) -> impl DoubleEndedIterator<Item = usize> + '_ {
        (0..self.positions.len()).filter(|&ply| self.positions[ply].forced_pass().is_none())
    }

    /// Goes to the first stop at or after `ply`.
    pub(crate) fn go_to(&mut self, ply: usize) {
        let stop = self.stops().find(|&stop| stop >= ply);
        self.ply = stop.unwrap_or(self.moves.len());
    }

    /// The ply at which the last move before `ply` was made, passes aside.
    pub(crate) fn stop_before(&self, ply: usize) -> Option<usize> {
        self.stops().rfind(|&stop| stop < ply)
    }

    fn push(&mut self, legal_move: G::Move) {
        self.positions.push(self.position().after(legal_move));
        self.moves.push(legal_move);
        self.ply += 1;
    }

    fn pass_if_forced(&mut self) {
        if let Some(pass) = self.position().forced_pass() {
            self.push(pass);
        }
    }
}

impl<G: BoardGame> History<G> {
    /// What the last move before `ply` did.
    pub(crate) fn trace(&self, ply: usize) -> Trace {
        self.stop_before(ply).map_or_else(Trace::default, |stop| Trace::of(&self.positions[stop], self.moves[stop]))
    }

    /// The name of the latest position that has one.
    pub(crate) fn opening(&self) -> Option<&'static str> {
        self.positions[..=self.ply].iter().rev().find_map(G::opening_name)
    }

    pub(crate) fn spelling(&self, ply: usize) -> String {
        self.positions[ply].spell_move(self.moves[ply])
    }

    /// The number of the pair of moves that `ply` is in, from 1, and whether it is the pair's second.
    pub(crate) fn numbering(&self, ply: usize) -> (usize, bool) {
        let start = &self.positions[0];
        let index = ply + usize::from(start.to_move() != G::start(start.rules()).to_move());
        (index / 2 + 1, index % 2 == 1)
    }
}
