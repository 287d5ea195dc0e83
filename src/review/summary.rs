//! What the judgements of a game, or of many, add up to.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{Judgement, Review, Reviewable};
use crate::game::{Colour, Score};
use crate::text::{joined, printable};

/// One player's moves, counted.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Tally {
    pub(crate) games: usize,
    pub(crate) moves: usize,
    /// Moves that lost nothing.
    pub(crate) best_moves: usize,
    pub(crate) mistakes: usize,
    /// In discs or men.
    pub(crate) lost: f64,
}

impl Tally {
    fn add<G: Reviewable>(&mut self, review: &Review<G>, side: Colour) {
        self.games += 1;
        for judged in review.moves.iter().filter(|judged| judged.mover() == side) {
            self.moves += 1;
            self.best_moves += usize::from(judged.loss() == Score::ZERO);
            self.mistakes += usize::from(judged.is_mistake());
            self.lost += judged.loss().to_f64();
        }
    }

    pub(crate) fn lost_per_move(&self) -> f64 {
        self.lost / self.moves.max(1) as f64
    }
}

/// The tallies of many games, by player.
#[derive(Default)]
pub(crate) struct Players(BTreeMap<String, Tally>);

impl Players {
    pub(crate) fn add<G: Reviewable>(&mut self, review: &Review<G>) {
        for side in [Colour::Black, Colour::White] {
            self.0.entry(review.name(side).unwrap_or_else(|| side.to_string())).or_default().add(review, side);
        }
    }

    /// The most accurate first.
    pub(crate) fn ranked(self) -> Vec<(String, Tally)> {
        let mut players: Vec<_> = self.0.into_iter().collect();
        players.sort_by(|(_, one), (_, other)| one.lost_per_move().total_cmp(&other.lost_per_move()));
        players
    }
}

impl<G: Reviewable> Review<G> {
    /// A tag's value, fit to show, unless it is a mere placeholder.
    fn known(&self, tag: &str) -> Option<String> {
        self.record
            .tag(tag)
            .filter(|value| value.contains(|c| !matches!(c, '?' | '.' | '-' | '*' | ' ')))
            .map(printable)
    }

    pub(crate) fn name(&self, side: Colour) -> Option<String> {
        self.known(&side.to_string())
    }

    /// "deep (Black)", or just "Black".
    pub(crate) fn player(&self, side: Colour) -> String {
        self.name(side).map_or_else(|| side.to_string(), |name| format!("{name} ({side})"))
    }

    pub(crate) fn title(&self) -> String {
        format!("{} v {}", self.player(Colour::Black), self.player(Colour::White))
    }

    /// The event, the date and how the game ended, as far as they are known.
    pub(crate) fn caption(&self) -> String {
        let ending = match (self.record.last().outcome(), self.known("Result")) {
            (Some(_), _) => self.record.last().verdict(),
            (None, Some(result)) => {
                format!("Stopped after {} moves; the result is given as {result}.", self.moves.len())
            }
            (None, None) => format!("Unfinished after {} moves.", self.moves.len()),
        };
        let event = self.known("Event");
        let date = self.known("Date").filter(|date| !event.as_ref().is_some_and(|event| event.contains(date)));
        let occasion = joined(event.into_iter().chain(date), ", ");
        if occasion.is_empty() { ending } else { format!("{occasion}. {ending}") }
    }

    pub(crate) fn tally(&self, side: Colour) -> Tally {
        let mut tally = Tally::default();
        tally.add(self, side);
        tally
    }

    /// The mistakes, worst first.
    pub(crate) fn mistakes(&self) -> Vec<&Judgement<G>> {
        let mut mistakes: Vec<_> = self.moves.iter().filter(|judged| judged.is_mistake()).collect();
        mistakes.sort_by_key(|judged| Reverse(judged.loss()));
        mistakes
    }

    /// The last move that gave away a win or a level game.
    pub(crate) fn turning_point(&self) -> Option<&Judgement<G>> {
        self.moves.iter().rfind(|judged| standing::<G>(judged.best_score) > standing::<G>(judged.score))
    }

    /// The turning point in a sentence.
    pub(crate) fn turning_sentence(&self) -> String {
        let Some(turn) = self.turning_point() else { return "No move changed who was ahead.".into() };
        let words =
            if turn.exact { ["a lost game", "a draw", "a won game"] } else { ["a deficit", "a level game", "a lead"] };
        let [before, after] = [turn.best_score, turn.score]
            .map(|score| format!("{} ({})", words[standing::<G>(score)], turn.signed(score)));
        let [played, best] = [turn.played, turn.best()].map(|either| turn.position.spell_move(either));
        format!("At move {}, {}'s {played} turned {before} into {after}; {best} was better.", turn.number, turn.mover())
    }

    /// The number of the move from which every score is proven.
    pub(crate) fn exact_from(&self) -> Option<usize> {
        self.moves.iter().rev().take_while(|judged| judged.exact).last().map(|judged| judged.number)
    }
}

/// 0 if `score` is behind, 1 if it is level, and 2 if it is ahead.
fn standing<G: Reviewable>(score: Score) -> usize {
    usize::from(score > -G::SLIGHT) + usize::from(score >= G::SLIGHT)
}
