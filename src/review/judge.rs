//! Searching a game's positions.
//!
//! The game is read backwards. A move's score is the value of the position that
//! it led to, which is known by then, so only its rivals need a search. That puts
//! all scores on one scale: from one to the next they change by a loss, and by nothing else.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicBool, Ordering};

use super::judgement::{Judgement, LONGEST_LINE, for_black};
use super::reviewable::Reviewable;
use super::summary::Review;
use crate::engine::{Engine, Request, Settings};
use crate::game::{Game, Record, Score};
use crate::search::{Analysis, Line};

/// `settings`, with the review's own budget if they set no limit.
pub(crate) fn budgeted<G: Reviewable>(settings: &Settings) -> Settings {
    or_budget(settings, G::DEPTH, G::EXACT_AT)
}

/// The same for `Judge::all_moves`, which then takes about as long as the review.
pub(crate) fn budgeted_for_all_moves<G: Reviewable>(settings: &Settings) -> Settings {
    or_budget(settings, G::DEPTH * 2 / 3, G::EXACT_AT.map(|empties| empties - 2))
}

fn or_budget(settings: &Settings, depth: u32, exact_at: Option<u32>) -> Settings {
    let settings = settings.clone();
    if settings.has_limit() || settings.level.is_some() {
        return settings;
    }
    Settings { depth: Some(depth), exact_at: settings.exact_at.or(exact_at), ..settings }
}

/// `Judge::review` of a whole game.
pub(crate) fn review<G: Reviewable>(
    engine: &mut Engine<G>,
    record: &Record<G>,
    stop: &AtomicBool,
    progress: impl FnMut(&Judgement<G>, usize, usize),
) -> Option<Review<G>> {
    Judge { engine, stop }.review(record, 0, progress)
}

/// A position's worth to Black, and the best play from it.
struct Value<G: Game> {
    score: Score,
    exact: bool,
    line: Vec<G::Move>,
}

pub(crate) struct Judge<'a, G: Reviewable> {
    pub(crate) engine: &'a mut Engine<G>,
    pub(crate) stop: &'a AtomicBool,
}

impl<G: Reviewable> Judge<'_, G> {
    /// Reviews `record` but for its first `given` moves. `None` if stopped.
    ///
    /// `progress` is shown each judgement, how many moves are done, and of how many.
    pub(crate) fn review(
        &mut self,
        record: &Record<G>,
        given: usize,
        mut progress: impl FnMut(&Judgement<G>, usize, usize),
    ) -> Option<Review<G>> {
        let steps = record.steps().filter(|(position, _)| position.forced_pass().is_none());
        let steps: Vec<_> = (1..).zip(steps).skip(given).collect();
        let mut value = self.value_of(record.last());
        let mut moves = Vec::with_capacity(steps.len());
        for (number, (position, played)) in steps.iter().rev() {
            let judged = self.judge(*number, position, *played, value);
            if self.stop.load(Ordering::Relaxed) {
                return None;
            }
            let line = if judged.best() == judged.played { &judged.played_line } else { &judged.best_line };
            value =
                Value { score: for_black(judged.best_score, judged.mover()), exact: judged.exact, line: line.clone() };
            progress(&judged, moves.len() + 1, steps.len());
            moves.push(judged);
        }
        moves.reverse();
        Some(Review { record: record.clone(), moves })
    }

    /// Each move that was legal in place of a judged one, best first. None is put above the judgement's best.
    pub(crate) fn all_moves(&mut self, judged: &Judgement<G>) -> Vec<Line<G::Move>> {
        let reached = |line: &Line<G::Move>| judged.position.after(line.moves[0]).canonical();
        let known = judged.lines().map(|line| (reached(&line), line.score));
        let request = Request { lines: usize::MAX, stop: Some(self.stop), ..Request::default() };
        let mut lines = self.engine.search(&judged.position, &request).lines;
        for line in &mut lines {
            (line.score, line.exact) = match known.iter().find(|(position, _)| *position == reached(line)) {
                Some(&(_, score)) => (score, judged.exact),
                None if Self::bounded(line.score) > judged.best_score => (judged.best_score, false),
                None => (Self::bounded(line.score), line.exact),
            };
        }
        lines.sort_by_key(|line| (Reverse(line.score), line.moves[0] != judged.best()));
        lines
    }

    fn value_of(&mut self, position: &G) -> Value<G> {
        let Analysis { lines, score, exact, .. } = self.search(position, 1);
        // The move before it is given the pass.
        let line = lines.into_iter().flat_map(|line| line.moves).skip(position.forced_pass().iter().len()).collect();
        Value { score: for_black(Self::bounded(score), position.to_move()), exact, line }
    }

    /// `after` is the value of the position that `played` leads to, or that the pass after it does.
    fn judge(&mut self, number: usize, position: &G, played: G::Move, after: Value<G>) -> Judgement<G> {
        let (score, reached) = (for_black(after.score, position.to_move()), position.after(played));
        let played_line = [played].into_iter().chain(reached.forced_pass()).chain(after.line);
        let played_line = played_line.take(LONGEST_LINE).collect();
        let (mut best_line, mut best_score, mut exact) = (vec![played], score, after.exact);
        if position.legal_moves().len() > 1 {
            // A move that mirrors the one played is no rival to it.
            let is_played = |line: &Line<G::Move>| position.after(line.moves[0]).canonical() == reached.canonical();
            let mut lines = self.search(position, 1).lines;
            // The search's favourite has turned out worse than it looked, so the runner-up may be better.
            if lines.first().is_some_and(|line| is_played(line) && Self::bounded(line.score) > score + G::SLIGHT) {
                lines = self.search(position, 2).lines;
            }
            exact &= lines.first().is_some_and(|line| line.exact);
            let rival = lines.into_iter().find(|line| !is_played(line));
            if let Some(rival) = rival.filter(|rival| Self::bounded(rival.score) > score) {
                (best_line, best_score) = (rival.moves, Self::bounded(rival.score));
            }
        }
        Judgement { number, position: position.clone(), played, score, played_line, best_line, best_score, exact }
    }

    fn search(&mut self, position: &G, lines: usize) -> Analysis<G::Move> {
        self.engine.search(position, &Request { lines, stop: Some(self.stop), ..Request::default() })
    }

    fn bounded(score: Score) -> Score {
        score.clamp(-G::DECISIVE, G::DECISIVE)
    }
}
