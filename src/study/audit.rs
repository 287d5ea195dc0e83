//! What is wrong with a repertoire: its moves that lose something, and the replies that it has no answer to.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};

use super::archive::{Archive, Survey};
use super::repertoire::Repertoire;
use crate::engine::{Engine, EnginePool, Request};
use crate::game::{Record, Score};
use crate::playable::BoardGame;
use crate::search::Line;

/// A reply is common if one game in so many has it.
const COMMON_ONE_IN: u64 = 20;

/// A position of the repertoire, by the first line that reaches it.
pub(crate) type Place<G> = Record<G>;

pub(crate) struct Slip<G: BoardGame> {
    pub(crate) place: Place<G>,
    pub(crate) played: Line<G::Move>,
    pub(crate) best: Line<G::Move>,
}

pub(crate) struct Gap<G: BoardGame> {
    pub(crate) place: Place<G>,
    pub(crate) reply: Line<G::Move>,
    /// The games that have the reply,
    pub(crate) games: u64,
    /// of so many that reached the position.
    pub(crate) out_of: u64,
}

pub(crate) struct Audit<G: BoardGame> {
    /// The costliest first.
    pub(crate) slips: Vec<Slip<G>>,
    /// The most played first, and then the earliest.
    pub(crate) gaps: Vec<Gap<G>>,
}

impl<G: BoardGame> Slip<G> {
    pub(crate) fn loss(&self) -> Score {
        self.best.score - self.played.score
    }
}

/// The positions in which the repertoire has a move for either side, each once.
pub(crate) fn places<G: BoardGame>(repertoire: &Repertoire<G>) -> Vec<Place<G>> {
    let mut seen = HashSet::new();
    let beginnings = |line: &Record<G>| (0..line.moves_played()).filter_map(|count| line.cut_after(count)).collect();
    let all = repertoire.lines.iter().flat_map::<Vec<_>, _>(beginnings).chain(repertoire.loose_ends.clone());
    all.filter(|place| place.last().legal_moves().len() > 1 && seen.insert(place.last().canonical().digest())).collect()
}

impl<G: BoardGame> Audit<G> {
    /// Scores every move of each of the repertoire's `places`, and calls `done` after each. `None` if stopped.
    pub(crate) fn of(
        repertoire: &Repertoire<G>,
        archive: &Archive,
        engines: &mut EnginePool<G>,
        stop: &AtomicBool,
        mut done: impl FnMut(),
    ) -> Option<Self> {
        let mut audit = Self { slips: Vec::new(), gaps: Vec::new() };
        let search = |engine: &mut Engine<G>, place: Place<G>| {
            let request = Request { lines: usize::MAX, stop: Some(stop), ..Request::default() };
            (engine.search_both_parities(place.last(), &request).lines, place)
        };
        let waiting = places(repertoire).into_iter().take_while(|_| !stop.load(Ordering::Relaxed));
        let _ = engines.run(waiting, search, |(lines, place)| {
            audit.examine(repertoire, archive, &place, &lines);
            done();
            ControlFlow::<()>::Continue(())
        });
        audit.slips.sort_by_key(|slip| Reverse(slip.loss()));
        audit.gaps.sort_by_key(|gap| (Reverse(gap.games), gap.place.moves().len()));
        (!stop.load(Ordering::Relaxed)).then_some(audit)
    }

    /// `lines` has every move, the best first.
    fn examine(&mut self, repertoire: &Repertoire<G>, archive: &Archive, place: &Place<G>, lines: &[Line<G::Move>]) {
        let (position, mut seen) = (place.last(), HashSet::new());
        let reached = |next| position.after(next).canonical().digest();
        let Survey { games: out_of, moves } = archive.survey(position);
        for line in lines.iter().filter(|line| seen.insert(reached(line.moves[0]))) {
            let (after, is_good) = (position.after(line.moves[0]), lines[0].score - line.score <= G::REVIEW.slight);
            if position.to_move() == repertoire.colour {
                let slip = || Slip { place: place.clone(), played: line.clone(), best: lines[0].clone() };
                self.slips.extend((repertoire.reaches(&after) && !is_good).then(slip));
            } else if !repertoire.answers(&after) {
                let played = moves.iter().find(|&&(next, _)| reached(next) == reached(line.moves[0]));
                let games = played.map_or(0, |(_, results)| results.games);
                let gap = || Gap { place: place.clone(), reply: line.clone(), games, out_of };
                self.gaps.extend((is_good || games > 0 && games * COMMON_ONE_IN >= out_of).then(gap));
            }
        }
    }
}
