//! What one move was worth.

use super::reviewable::Reviewable;
use crate::game::{Colour, Game, Record, Score, Value};
use crate::play::numbering::MoveNumber;
use crate::search::Line;

/// The most plies of a line that are shown.
pub(super) const LONGEST_LINE: usize = 12;
/// A move that surely loses this much of the chance of winning is a mistake, however few discs or men it costs.
const COSTLY: f64 = 0.05;

/// Scores are for the side that made the move.
#[derive(Clone, Debug)]
pub(crate) struct Judgement<G: Game> {
    /// Its place in the record, from 1, passes aside. People count as `label` does.
    pub(crate) number: usize,
    /// Where it was played.
    pub(crate) position: G,
    pub(crate) played: G::Move,
    pub(crate) score: Score,
    /// The move played, and the best play after it.
    pub(crate) played_line: Vec<G::Move>,
    /// The best move and the play expected after it. If nothing beats the move played, that alone.
    pub(crate) best_line: Vec<G::Move>,
    /// Never below `score`.
    pub(crate) best_score: Score,
    /// Whether both scores are proven.
    pub(crate) exact: bool,
}

/// Turns a score for `side` into one for Black, or back.
pub(super) fn for_black(score: Score, side: Colour) -> Score {
    if side == Colour::Black { score } else { -score }
}

/// A share of 1 as people read it.
fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

impl<G: Game> Judgement<G> {
    pub(crate) fn mover(&self) -> Colour {
        self.position.to_move()
    }

    pub(crate) fn best(&self) -> G::Move {
        self.best_line[0]
    }

    pub(crate) fn loss(&self) -> Score {
        self.best_score - self.score
    }

    /// The lead of `side` after the move.
    pub(crate) fn lead_of(&self, side: Colour) -> Score {
        if side == self.mover() { self.score } else { -self.score }
    }

    pub(crate) fn value(&self, score: Score) -> Value {
        if self.exact { Value::exact(score) } else { Value::estimate(score) }
    }

    /// The move played, then the best.
    pub(super) fn lines(&self) -> [Line<G::Move>; 2] {
        let line = |moves: &[G::Move], score| Line::new(moves.to_vec(), self.value(score));
        [line(&self.played_line, self.score), line(&self.best_line, self.best_score)]
    }

    /// The best line's moves, each with the position that it is played in.
    pub(crate) fn best_steps(&self) -> Vec<(G, G::Move)> {
        let mut line = Record::new(self.position.clone());
        self.best_line.iter().take(LONGEST_LINE).for_each(|&next| line.push(next));
        line.steps().collect()
    }
}

impl<G: Reviewable> Judgement<G> {
    pub(crate) fn label(&self) -> MoveNumber {
        MoveNumber::of(&self.position, self.number - 1)
    }

    /// The mover's chance of winning after the best move, and after the one played.
    pub(crate) fn chances(&self) -> [f64; 2] {
        let after = self.position.after(self.played);
        [self.best_score, self.score].map(|lead| after.chance(lead))
    }

    /// From 0 to 1.
    pub(crate) fn chance_lost(&self) -> f64 {
        let [before, after] = self.chances();
        before - after
    }

    /// Whether the loss is proven, or beyond the search's own error.
    pub(super) fn is_sure_loss(&self) -> bool {
        let [played, best] = self.lines();
        G::is_worse(&played, &best)
    }

    pub(crate) fn is_mistake(&self) -> bool {
        self.loss() >= G::MISTAKE || self.is_sure_loss() && self.chance_lost() >= COSTLY
    }

    /// In plain words, what is wrong with the move played and right with the best, if it is surely worse.
    pub(crate) fn reasons(&self) -> Vec<String> {
        if !self.is_sure_loss() {
            return Vec::new();
        }
        let (position, [played, best]) = (&self.position, self.lines());
        let named = |line: &Line<G::Move>, phrases: Vec<String>| {
            let name = position.spell_move(line.moves[0]);
            phrases.into_iter().map(move |phrase| format!("{name} {phrase}"))
        };
        let faults = named(&played, position.faults(&played, Some(&best)));
        faults.chain(named(&best, position.merits(&best, Some(&played)))).collect()
    }

    /// "Black's chances fall from 48% to 30%."
    pub(crate) fn fall(&self) -> String {
        match self.chances().map(percent) {
            [before, after] if before == after => format!("{}'s chances stay at {after}.", self.mover()),
            [before, after] => format!("{}'s chances fall from {before} to {after}.", self.mover()),
        }
    }

    /// A score or a loss of this move, as people read it: with a point unless it is proven.
    pub(crate) fn amount(&self, score: Score) -> String {
        amount::<G>(score, self.exact)
    }

    /// As `amount`, with a sign.
    pub(crate) fn signed(&self, score: Score) -> String {
        signed::<G>(score, self.exact)
    }
}

fn amount<G: Reviewable>(score: Score, exact: bool) -> String {
    let decimals = if exact && score.0 % Score::UNIT == 0 { 0 } else { G::DECIMALS };
    format!("{:.decimals$}", score.to_f64())
}

pub(super) fn signed<G: Reviewable>(score: Score, exact: bool) -> String {
    let size = amount::<G>(Score(score.0.abs()), exact);
    format!("{}{size}", if score < Score::ZERO && size.contains(|c| matches!(c, '1'..='9')) { '-' } else { '+' })
}
