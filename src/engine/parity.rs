//! Taking the odd-even effect out of a search's scores.
//!
//! The side that moves last in a search looks better than it is, so scores swing from one depth to the next. Scores
//! of different positions can be compared, or backed up through a game or a book, only once that is taken out.

use std::cmp::Reverse;
use std::sync::Mutex;

use super::driver::Engine;
use super::request::Request;
use super::searchable::Searchable;
use crate::game::{Certainty, Score};
use crate::search::{Analysis, Line};
use crate::sort::SortFew;

impl<G: Searchable> Engine<G> {
    /// `search`, where an estimate is the mean of the last two depths. It reports no progress.
    pub(crate) fn search_both_parities(&mut self, position: &G, request: &Request<G::Move>) -> Analysis<G::Move> {
        if G::PARITY_SWING == Score::ZERO || position.is_to_be_solved(&self.settings) {
            return self.search(position, request);
        }
        let iterations = Mutex::new(Vec::new());
        let keep = |so_far: &Analysis<G::Move>| iterations.lock().expect("no report panics").push(so_far.clone());
        let request = Request { both_parities: true, progress: Some(&keep), ..*request };
        // A search to a fixed depth may go two plies at a time, and so never see the other parity.
        if let Some(depth @ 2..) = self.settings.depth {
            self.settings.depth = Some(depth - 1);
            self.search(position, &request);
            self.settings.depth = Some(depth);
        }
        let analysis = self.search(position, &request);
        let iterations = iterations.into_inner().expect("no report panics");
        let mut lines = analysis.lines.clone();
        for line in lines.iter_mut().filter(|line| line.value().certainty == Certainty::Estimate && !line.from_book) {
            let gap = other_parity(line, &analysis, &iterations).map_or(Score::ZERO, |other| other - line.score);
            line.score = line.score + Score(gap.0 / 2).clamp(-G::PARITY_SWING, G::PARITY_SWING);
        }
        lines.sort_few_by_key(|line| Reverse(line.score));
        let score = lines.first().filter(|_| !analysis.exact).map_or(analysis.score, |best| best.score);
        Analysis { lines, score, ..analysis }
    }
}

/// The score that `line` had a ply less deep, or else the best score there. `None` if it was searched to the end.
fn other_parity<M: Copy + Eq>(line: &Line<M>, analysis: &Analysis<M>, iterations: &[Analysis<M>]) -> Option<Score> {
    let last = iterations.last().filter(|_| analysis.confidence.is_none())?;
    let in_iteration = |iteration: &Analysis<M>| {
        iteration.lines.iter().find(|other| other.moves[0] == line.moves[0]).map(|same| same.score)
    };
    // A limit ends most searches within an iteration, which may have scored this line already.
    let is_newer = in_iteration(last) != Some(line.score);
    let other = if is_newer { last } else { iterations.iter().rfind(|earlier| earlier.depth + 1 == last.depth)? };
    in_iteration(other).or(other.lines.last().map(|worst| worst.score))
}
