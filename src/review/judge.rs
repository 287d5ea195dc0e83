//! From what was found in each position to a judgement of each move.
//!
//! The game is read backwards. A move's score is the value of the position that it led to, so it has the benefit of
//! hindsight, and the search of its own position only supplies a rival. That puts all scores on one scale: from one
//! to the next they change by a loss, or where a proof corrects an estimate, and by nothing else.

use std::cmp::Reverse;

use super::finding::Finding;
use super::judgement::{Judgement, LONGEST_LINE};
use crate::game::{Record, Score, Value};
use crate::playable::BoardGame;
use crate::search::Line;
use crate::sort::SortFew;

/// A move that was chosen.
pub(super) struct Step<G: BoardGame> {
    /// As in `Judgement`.
    pub(super) number: usize,
    pub(super) position: G,
    pub(super) played: G::Move,
}

impl<G: BoardGame> Step<G> {
    /// A move that mirrors the one played is no rival to it.
    pub(super) fn is_played(&self, line: &Line<G::Move>) -> bool {
        self.position.after(line.moves[0]).canonical() == self.position.after(self.played).canonical()
    }
}

/// The moves of `record` without its passes, and the position after them.
pub(super) fn steps<G: BoardGame>(record: &Record<G>) -> (Vec<Step<G>>, G) {
    let (mut steps, mut position) = (Vec::new(), record.start().clone());
    for &played in record.moves() {
        if position.outcome().is_some() {
            position = position.with_draw_unclaimed();
        }
        let next = position.after(played);
        if position.forced_pass().is_none() {
            steps.push(Step { number: steps.len() + 1, position, played });
        }
        position = next;
    }
    (steps, position)
}

/// `findings` has one for each step that had a choice. `end` is the finding of `last`, the position after them all.
pub(super) fn judge<G: BoardGame>(
    steps: &[Step<G>],
    findings: &[Option<&Finding<G::Move>>],
    (last, end): (&G, &Finding<G::Move>),
) -> Vec<Judgement<G>> {
    // The move before a pass is given the pass.
    let line = end.lines.first().map_or(&[][..], |best| &best.moves[last.forced_pass().iter().len()..]);
    let (mut mover, mut value, mut line) = (last.to_move(), end.value, line.to_vec());
    let mut judgements = Vec::with_capacity(steps.len());
    for (step, &finding) in steps.iter().zip(findings).rev() {
        let reached = step.position.after(step.played);
        let mut hindsight = if mover == step.position.to_move() { value } else { -value };
        if reached.outcome().is_some_and(|outcome| outcome.winner.is_none()) {
            // The game may have gone on, but the draw was there to be claimed.
            (hindsight, line) = (Value::exact(Score::ZERO), Vec::new());
        }
        let moves = [step.played].into_iter().chain(reached.forced_pass()).chain(line).take(LONGEST_LINE).collect();
        let judged = judge_step(step, Line::new(moves, hindsight), finding);
        (mover, value, line) = (judged.mover(), judged.before, judged.best_line.moves.clone());
        judgements.push(judged);
    }
    judgements.reverse();
    judgements
}

fn judge_step<G: BoardGame>(
    step: &Step<G>,
    mut played_line: Line<G::Move>,
    finding: Option<&Finding<G::Move>>,
) -> Judgement<G> {
    let lines = finding.map_or(&[][..], |finding| &finding.lines);
    let proof = finding.map(|finding| finding.value).filter(|value| value.is_exact());
    if !played_line.exact {
        // A proof in this position outranks an estimate of the next.
        let own = lines.iter().find(|line| line.exact && step.is_played(line)).map(Line::value);
        let cap = proof.filter(|proof| proof.score < played_line.score || proof.score == -G::REVIEW.decisive);
        let capped = cap.map(|cap| if cap.score == -G::REVIEW.decisive { cap } else { Value::estimate(cap.score) });
        played_line = Line::new(played_line.moves.clone(), own.or(capped).unwrap_or(played_line.value()));
    }
    let rivals = || lines.iter().filter(|line| !step.is_played(line));
    let best_line = rivals().next().filter(|rival| rival.score > played_line.score).unwrap_or(&played_line).clone();
    let is_proven = match (finding, proof) {
        (None, _) => played_line.exact,
        (_, Some(proof)) => proof.score == best_line.score,
        (_, None) => best_line.exact && best_line.score == G::REVIEW.decisive,
    };
    let before = if is_proven { Value::exact(best_line.score) } else { Value::estimate(best_line.score) };
    let images = lines.iter().filter(|line| line.moves[0] != step.played && step.is_played(line));
    let mut choices = vec![(step.played, played_line.value())];
    choices.extend(images.map(|image| (image.moves[0], played_line.value())));
    choices.extend(rivals().map(|rival| (rival.moves[0], rival.value())));
    choices.sort_few_by_key(|(_, value)| Reverse(value.score));
    let (position, from_book) = (step.position.clone(), finding.is_some_and(|finding| finding.from_book));
    Judgement { number: step.number, position, before, played_line, best_line, choices, from_book }
}
