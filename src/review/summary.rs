//! What the judgements of a game, or of many, add up to.

use std::collections::BTreeMap;

use super::judgement::Judgement;
use crate::game::{Colour, Game, Record, Score};
use crate::play::numbering::sides;
use crate::playable::BoardGame;
use crate::sort::SortFew;
use crate::text::{joined, printable};

/// A game with a judgement of each move.
#[derive(Clone, Debug)]
pub(crate) struct Review<G: Game> {
    pub(crate) record: Record<G>,
    /// In the order played, without the passes and the moves that were given.
    pub(crate) moves: Vec<Judgement<G>>,
    /// The positions that its searches visited.
    pub(crate) nodes: u64,
}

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
    fn add<G: BoardGame>(&mut self, review: &Review<G>, side: Colour) {
        self.games += 1;
        review.moves_of(side).for_each(|judged| self.add_move(judged));
    }

    pub(super) fn add_move<G: BoardGame>(&mut self, judged: &Judgement<G>) {
        self.moves += 1;
        self.best_moves += usize::from(judged.loss() == Score::ZERO);
        self.mistakes += usize::from(judged.is_mistake());
        self.lost += judged.loss().to_f64();
    }

    pub(crate) fn lost_per_move(&self) -> f64 {
        self.lost / self.moves.max(1) as f64
    }
}

/// The tallies of many games, by player.
#[derive(Default)]
pub(crate) struct Players(BTreeMap<String, Tally>);

impl Players {
    pub(crate) fn add<G: BoardGame>(&mut self, review: &Review<G>) {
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

impl<G: BoardGame> Review<G> {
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
        joined(sides::<G>().map(|side| self.player(side)), " v ")
    }

    pub(crate) fn opening(&self) -> Option<&'static str> {
        G::opening_of(&self.record)
    }

    /// How many moves at the start are not judged.
    pub(crate) fn given(&self) -> usize {
        self.moves.first().map_or(0, |first| first.number - 1)
    }

    /// The event, the date, the opening and how the game ended, as far as they are known.
    pub(crate) fn caption(&self) -> String {
        let last = self.moves.last().map_or(0, |last| last.label().number);
        let ending = match (self.record.last().outcome(), self.known("Result")) {
            (Some(_), _) => self.record.last().verdict(),
            (None, Some(result)) => format!("Stopped after move {last}; the result is given as {result}."),
            (None, None) => format!("Unfinished after move {last}."),
        };
        let event = self.known("Event");
        let date = self.known("Date").map(|date| date.trim_end_matches(['?', '.', '-']).to_owned());
        let date = date.filter(|date| !event.as_ref().is_some_and(|event| event.contains(date)));
        let occasion = joined(event.into_iter().chain(date), ", ");
        let opening = self.opening().map(|name| format!("Opening: {name}"));
        joined(Some(occasion).filter(|text| !text.is_empty()).into_iter().chain(opening).chain([ending]), ". ")
    }

    pub(super) fn moves_of(&self, side: Colour) -> impl DoubleEndedIterator<Item = &Judgement<G>> {
        self.moves.iter().filter(move |judged| judged.mover() == side)
    }

    pub(crate) fn tally(&self, side: Colour) -> Tally {
        let mut tally = Tally::default();
        tally.add(self, side);
        tally
    }

    /// The mistakes, by the winning chances that they lost, worst first.
    pub(crate) fn mistakes(&self) -> Vec<&Judgement<G>> {
        let mut mistakes: Vec<_> = self.moves.iter().filter(|judged| judged.is_mistake()).collect();
        mistakes.sort_few_by(|one, other| other.chance_lost().total_cmp(&one.chance_lost()));
        mistakes
    }

    /// The move from which every score is proven.
    pub(crate) fn exact_from(&self) -> Option<&Judgement<G>> {
        self.moves.iter().rev().take_while(|judged| judged.is_exact()).last()
    }
}
