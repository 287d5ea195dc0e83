//! A line of a repertoire, to be played from memory. No engine has a say.

use std::sync::Arc;

use super::attempt::{Attempt, Stage};
use crate::playable::BoardGame;
use crate::study::repertoire::Repertoire;
use crate::text::listed;

#[derive(Clone)]
pub(super) struct Recital<G: BoardGame> {
    pub(super) attempt: Attempt<G>,
    repertoire: Arc<Repertoire<G>>,
    /// An index into the repertoire's lines.
    line: usize,
}

impl<G: BoardGame> Recital<G> {
    pub(super) fn new(repertoire: &Arc<Repertoire<G>>, line: usize) -> Self {
        let attempt = Attempt::new(repertoire.lines[line].start(), repertoire.colour);
        let mut recital = Self { attempt, repertoire: Arc::clone(repertoire), line };
        recital.play_replies();
        recital
    }

    pub(super) fn task(&self) -> String {
        format!("Line {} of {}. Play your line as {}.", self.line + 1, self.repertoire.lines.len(), self.attempt.solver)
    }

    pub(super) fn play(&mut self, played: G::Move) -> String {
        let (position, expected) = (self.attempt.history.position(), self.expected());
        let [name, wanted] = [played, expected].map(|either| position.format_move(either));
        let leads_like_expected =
            |next| position.after(next).canonical().digest() == position.after(expected).canonical().digest();
        if leads_like_expected(played) {
            self.attempt.history.play(expected);
            self.play_replies();
            let mirrored = (played != expected).then(|| format!(" Your file has its mirror image, {wanted}."));
            format!("{name} is right.{}", mirrored.unwrap_or_default())
        } else if self.repertoire.reaches(&position.after(played)) {
            format!("{name} is in your repertoire too, but this line goes on with {wanted}.")
        } else {
            let others = self.repertoire.moves(position).into_iter().filter(|&other| !leads_like_expected(other));
            let all = listed([wanted].into_iter().chain(others.map(|other| position.format_move(other))));
            self.attempt.fail(expected);
            format!("{name} is not in your repertoire, which has {all}.")
        }
    }

    pub(super) fn give_up(&mut self) -> String {
        self.attempt.fail(self.expected());
        format!("Your repertoire has {}.", self.attempt.history.position().format_move(self.expected()))
    }

    fn moves_left(&self) -> &[G::Move] {
        self.repertoire.lines[self.line].moves().get(self.attempt.history.ply()..).unwrap_or_default()
    }

    /// The next move. There is one until the line is solved.
    fn expected(&self) -> G::Move {
        self.moves_left()[0]
    }

    fn play_replies(&mut self) {
        while !self.moves_left().is_empty() && !self.attempt.is_solvers_move() {
            self.attempt.history.play(self.expected());
        }
        if self.moves_left().is_empty() {
            self.attempt.stage = Stage::Solved;
        }
    }
}
