//! One attempt at an exercise: how far the user has come, and who judges the moves.

use super::puzzle::Puzzle;
use super::recital::Recital;
use crate::game::{Colour, Record};
use crate::play::history::History;
use crate::playable::BoardGame;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    /// The engine is at work.
    Waiting,
    /// It is the user's move.
    Asking,
    Solved,
    Failed,
}

#[derive(Clone)]
pub(crate) struct Attempt<G: BoardGame> {
    pub(crate) history: History<G>,
    pub(crate) solver: Colour,
    pub(crate) stage: Stage,
    /// The right move, once the attempt has failed.
    pub(crate) solution: Option<G::Move>,
}

impl<G: BoardGame> Attempt<G> {
    pub(super) fn new(start: &G, solver: Colour) -> Self {
        Self { history: History::new(&Record::new(start.clone())), solver, stage: Stage::Asking, solution: None }
    }

    pub(super) fn is_solvers_move(&self) -> bool {
        self.history.position().to_move() == self.solver
    }

    pub(super) fn fail(&mut self, solution: G::Move) {
        (self.stage, self.solution) = (Stage::Failed, Some(solution));
    }
}

#[derive(Clone)]
pub(super) enum Exercise<G: BoardGame> {
    Puzzle(Puzzle<G>),
    Recital(Recital<G>),
}

impl<G: BoardGame> Exercise<G> {
    pub(super) fn attempt(&self) -> &Attempt<G> {
        let (Self::Puzzle(Puzzle { attempt, .. }) | Self::Recital(Recital { attempt, .. })) = self;
        attempt
    }

    /// What the user is to do.
    pub(super) fn task(&self) -> String {
        match self {
            Self::Puzzle(puzzle) => puzzle.task(),
            Self::Recital(recital) => recital.task(),
        }
    }

    /// Makes the user's legal move, and says what it kept or lost.
    pub(super) fn play(&mut self, legal_move: G::Move) -> String {
        match self {
            Self::Puzzle(puzzle) => puzzle.play(legal_move),
            Self::Recital(recital) => recital.play(legal_move),
        }
    }

    /// Reveals the right move, and counts as a failure.
    pub(super) fn give_up(&mut self) -> String {
        match self {
            Self::Puzzle(puzzle) => puzzle.give_up(),
            Self::Recital(recital) => recital.give_up(),
        }
    }
}
