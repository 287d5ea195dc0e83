//! `--explain`: the terms of the classic evaluation, and the reasons for and against the moves.

use serde::{Serialize, Serializer};

use super::report::{BOLD, DIM};
use crate::engine::Settings;
use crate::game::{Colour, Score};
use crate::playable::BoardGame;
use crate::search::Line;

#[derive(Serialize)]
pub(super) struct Explanation {
    terms: Vec<Term>,
    /// What is good about the best move.
    merits: Vec<String>,
    /// The risks of the best move, which the search found worth taking.
    risks: Vec<String>,
    /// What is wrong with the other moves.
    warnings: Vec<String>,
    #[serde(skip)]
    best: Option<String>,
    #[serde(skip)]
    side: Colour,
}

/// One evaluation term's value for the side to move, before and after the best move.
#[derive(Serialize)]
struct Term {
    name: &'static str,
    #[serde(serialize_with = "as_number")]
    now: Score,
    #[serde(serialize_with = "as_number")]
    after: Score,
}

fn as_number<S: Serializer>(score: &Score, serializer: S) -> Result<S::Ok, S::Error> {
    score.to_json().serialize(serializer)
}

impl Explanation {
    /// `lines` has every move, best first.
    pub(super) fn new<G: BoardGame>(position: &G, lines: &[Line<G::Move>], settings: &Settings) -> Self {
        let best = lines.first().map(|line| line.moves[0]);
        let replier_terms = best.map(|best| position.after(best).terms(settings)).unwrap_or_default();
        let term = |(name, now)| {
            let after = replier_terms.iter().find(|&&(other, _)| other == name).map_or(now, |&(_, share)| -share);
            Term { name, now, after }
        };
        let merits = |line: &Line<G::Move>| [position.merits(line, None), position.maxims(line.moves[0])].concat();
        Self {
            terms: position.terms(settings).into_iter().map(term).collect(),
            merits: lines.first().map(merits).unwrap_or_default(),
            risks: lines.first().map(|line| position.faults(line, None)).unwrap_or_default(),
            warnings: position.warnings(lines),
            best: best.map(|best| position.format_move(best)),
            side: position.to_move(),
        }
    }

    pub(super) fn text(&self) -> String {
        let best = self.best.as_deref().unwrap_or_default();
        let said_of_it = |phrases: &[String]| phrases.iter().map(|phrase| format!("It {phrase}")).collect();
        let lists = [
            (format!("Why {best}"), said_of_it(&self.merits)),
            ("Risks that the search found worth taking".into(), said_of_it(&self.risks)),
            ("Against the other moves".into(), self.warnings.clone()),
        ];
        let list = |(title, items): (String, Vec<String>)| {
            (!items.is_empty()).then(|| format!("{BOLD}{title}{BOLD:#}\n  {}.", items.join(".\n  ")))
        };
        lists.into_iter().filter_map(list).chain([self.shares()]).collect::<Vec<_>>().join("\n\n")
    }

    fn shares(&self) -> String {
        let sum = |share: fn(&Term) -> Score| self.terms.iter().map(share).fold(Score::ZERO, |sum, share| sum + share);
        let total = Term { name: "total", now: sum(|term| term.now), after: sum(|term| term.after) };
        let after = self.best.as_ref().map_or("as it stands".into(), |best| format!("after {best}"));
        let (title, width) = (format!("The classic evaluation, for {}", self.side), after.len());
        let mut table = format!("{BOLD}{title}{BOLD:#}\n{DIM}  {:12}{:>7}  {after}{DIM:#}", "term", "now");
        for Term { name, now, after } in self.terms.iter().chain([&total]) {
            table += &format!("\n  {name:12}{:+7.2}  {:+width$.2}", now.to_f64(), after.to_f64());
        }
        table
    }
}
