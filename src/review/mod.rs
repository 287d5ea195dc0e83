//! Judging every move of a game. Nothing here prints.
//!
//! The game is read backwards. A move's score is the value of the position that
//! it led to, which is known by then, so only its rivals need a search. That puts
//! all scores on one scale: from one to the next they change by a loss, and by nothing else.

pub(crate) mod html;
mod reviewable;
pub(crate) mod summary;
#[cfg(test)]
mod tests;

use std::sync::atomic::{AtomicBool, Ordering};

pub(crate) use reviewable::Reviewable;

use crate::engine::{Engine, Request, Settings};
use crate::game::Record;
use crate::game::{Colour, Game, Score};
use crate::search::Line;

/// The most plies of a better line that are shown.
const LONGEST_LINE: usize = 12;

/// A game with a judgement of each move.
#[derive(Clone, Debug)]
pub(crate) struct Review<G: Game> {
    pub(crate) record: Record<G>,
    /// In the order played, without the passes.
    pub(crate) moves: Vec<Judgement<G>>,
}

/// What one move was worth. Scores are for the side that made it.
#[derive(Clone, Debug)]
pub(crate) struct Judgement<G: Game> {
    /// From 1, passes aside.
    pub(crate) number: usize,
    /// Where it was played.
    pub(crate) position: G,
    pub(crate) played: G::Move,
    pub(crate) score: Score,
    /// The best move and the play expected after it. If nothing beats the move played, that alone.
    pub(crate) best_line: Vec<G::Move>,
    /// Never below `score`.
    pub(crate) best_score: Score,
    /// Whether both scores are proven.
    pub(crate) exact: bool,
}

/// A position's worth to Black.
#[derive(Clone, Copy)]
struct Value {
    score: Score,
    exact: bool,
}

/// `settings`, with the review's own budget if they set no limit.
pub(crate) fn budgeted<G: Reviewable>(settings: &Settings) -> Settings {
    let settings = settings.clone();
    if settings.has_limit() || settings.level.is_some() {
        return settings;
    }
    Settings { depth: Some(G::DEPTH), exact_at: settings.exact_at.or(G::EXACT_AT), ..settings }
}

/// Reviews `record`, showing `progress` each judgement, how many moves are done, and of how many. `None` if `stop` was set.
pub(crate) fn review<G: Reviewable>(
    engine: &mut Engine<G>,
    record: &Record<G>,
    stop: &AtomicBool,
    mut progress: impl FnMut(&Judgement<G>, usize, usize),
) -> Option<Review<G>> {
    let steps: Vec<_> = record.steps().filter(|(position, _)| position.forced_pass().is_none()).collect();
    let mut judge = Judge { engine, stop };
    let mut value = judge.value_of(record.last());
    let mut moves = Vec::with_capacity(steps.len());
    for (index, (position, played)) in steps.iter().enumerate().rev() {
        let judgement = judge.judge(index + 1, position, *played, value);
        if stop.load(Ordering::Relaxed) {
            return None;
        }
        value = Value { score: for_black(judgement.best_score, judgement.mover()), exact: judgement.exact };
        progress(&judgement, moves.len() + 1, steps.len());
        moves.push(judgement);
    }
    moves.reverse();
    Some(Review { record: record.clone(), moves })
}

/// Turns a score for `side` into one for Black, or back.
fn for_black(score: Score, side: Colour) -> Score {
    if side == Colour::Black { score } else { -score }
}

struct Judge<'a, G: Reviewable> {
    engine: &'a mut Engine<G>,
    stop: &'a AtomicBool,
}

impl<G: Reviewable> Judge<'_, G> {
    fn value_of(&mut self, position: &G) -> Value {
        let analysis = self.engine.search(position, &Request { stop: Some(self.stop), ..Request::default() });
        Value { score: for_black(Self::bounded(analysis.score), position.to_move()), exact: analysis.exact }
    }

    /// `after` is the value of the position that `played` leads to.
    fn judge(&mut self, number: usize, position: &G, played: G::Move, after: Value) -> Judgement<G> {
        let score = for_black(after.score, position.to_move());
        let (mut best_line, mut best_score, mut exact) = (vec![played], score, after.exact);
        if position.legal_moves().len() > 1 {
            // A move that mirrors the one played is no rival to it.
            let reached = position.after(played).canonical();
            let is_played = |line: &Line<G::Move>| position.after(line.moves[0]).canonical() == reached;
            let mut lines = self.best_lines(position, 1);
            // The search's favourite has turned out worse than it looked, so the runner-up may be better.
            if lines.first().is_some_and(|line| is_played(line) && Self::bounded(line.score) > score + G::SLIGHT) {
                lines = self.best_lines(position, 2);
            }
            exact &= lines.first().is_some_and(|line| line.exact);
            let rival = lines.into_iter().find(|line| !is_played(line));
            if let Some(rival) = rival.filter(|rival| Self::bounded(rival.score) > score) {
                (best_line, best_score) = (rival.moves, Self::bounded(rival.score));
            }
        }
        Judgement { number, position: position.clone(), played, score, best_line, best_score, exact }
    }

    fn best_lines(&mut self, position: &G, lines: usize) -> Vec<Line<G::Move>> {
        self.engine.search(position, &Request { lines, stop: Some(self.stop), ..Request::default() }).lines
    }

    fn bounded(score: Score) -> Score {
        score.clamp(-G::DECISIVE, G::DECISIVE)
    }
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

    /// Black's lead after the move.
    pub(crate) fn black_lead(&self) -> Score {
        for_black(self.score, self.mover())
    }
}

impl<G: Reviewable> Judgement<G> {
    pub(crate) fn is_mistake(&self) -> bool {
        self.loss() >= G::MISTAKE
    }

    /// In plain words, what is wrong with the move played and right with the best, where the two differ.
    pub(crate) fn reasons(&self) -> Vec<String> {
        let (position, best) = (&self.position, self.best());
        if best == self.played {
            return Vec::new();
        }
        let shared = position.explain(self.played);
        let merits = position.explain(best).into_iter().filter(|merit| !shared.contains(merit));
        let merits = merits.map(|merit| format!("{} {merit}", position.spell_move(best)));
        position.warnings(self.played).into_iter().chain(merits).collect()
    }

    /// The best line's moves, each with the position that it is played in.
    pub(crate) fn best_steps(&self) -> Vec<(G, G::Move)> {
        let mut line = Record::new(self.position.clone());
        self.best_line.iter().take(LONGEST_LINE).for_each(|&next| line.push(next));
        line.steps().collect()
    }

    /// A score or a loss of this move, as people read it: with a point unless it is proven.
    pub(crate) fn amount(&self, score: Score) -> String {
        let decimals = if self.exact && score.0 % Score::UNIT == 0 { 0 } else { G::DECIMALS };
        format!("{:.decimals$}", score.to_f64())
    }

    /// As `amount`, with a sign.
    pub(crate) fn signed(&self, score: Score) -> String {
        let size = self.amount(Score(score.0.abs()));
        format!("{}{size}", if score < Score::ZERO && size.contains(|c| matches!(c, '1'..='9')) { '-' } else { '+' })
    }
}
