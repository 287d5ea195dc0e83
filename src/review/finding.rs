//! One search of one position, with its scores put on the review's scale.

use std::cmp::{Ordering, Reverse};
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;

use crate::engine::{Engine, Request, Settings};
use crate::game::{Score, Value};
use crate::playable::BoardGame;
use crate::search::{Analysis, Line};
use crate::sort::SortFew;

/// Every value in it is an estimate or exact, and lies within `Reviewable::DECISIVE`.
#[derive(Clone, Debug)]
pub(super) struct Finding<M> {
    /// Of the position, for the side to move.
    pub(super) value: Value,
    /// Best first.
    pub(super) lines: Vec<Line<M>>,
    pub(super) nodes: u64,
}

/// Scores the `lines` best moves. `settings` may differ from the engine's own only in their limits.
pub(super) fn search<G: BoardGame>(
    engine: &mut Engine<G>,
    settings: &Settings,
    position: &G,
    lines: usize,
    stop: &AtomicBool,
) -> Finding<G::Move> {
    let iterations = Mutex::new(Vec::new());
    let keep = |so_far: &Analysis<G::Move>| iterations.lock().expect("one thread searches").push(so_far.clone());
    let mut run = |settings: &Settings| {
        engine.configure(settings).expect("only the limits have changed");
        engine.search(position, &Request { lines, stop: Some(stop), progress: Some(&keep), ..Request::default() })
    };
    // A search to a fixed depth may go two plies at a time, and so never see the other parity.
    let swings = G::REVIEW.swing > Score::ZERO && !position.is_to_be_solved(settings);
    if let Some(depth @ 2..) = settings.depth.filter(|_| swings) {
        run(&Settings { depth: Some(depth - 1), ..settings.clone() });
    }
    let analysis = run(settings);
    let iterations = iterations.into_inner().expect("one thread searches");
    let steadied = |line: &Line<G::Move>| {
        let value = counted::<G>(line.value());
        let other = other_parity(line, &analysis, &iterations).filter(|_| !value.is_exact());
        let shift = other
            .map_or(Score::ZERO, |other| Score((other - line.score).0 / 2).clamp(-G::REVIEW.swing, G::REVIEW.swing));
        Line::new(line.moves.clone(), Value { score: value.score + shift, ..value })
    };
    let mut lines: Vec<_> = analysis.lines.iter().map(steadied).collect();
    lines.sort_few_by_key(|line| Reverse(line.score));
    let value = match (counted::<G>(analysis.value()), lines.first()) {
        (value, Some(best)) if !value.is_exact() => Value::estimate(best.score),
        (value, _) => value,
    };
    Finding { value, lines, nodes: analysis.nodes }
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

/// Where a game has no margin, all wins are worth the same, however far off. A bound on a margin is no value.
fn counted<G: BoardGame>(value: Value) -> Value {
    match value.result() {
        _ if G::HAS_MARGINS && value.is_exact() => value,
        Some(result) if !G::HAS_MARGINS => Value::exact(match result {
            Ordering::Greater => G::REVIEW.decisive,
            Ordering::Equal => Score::ZERO,
            Ordering::Less => -G::REVIEW.decisive,
        }),
        _ => Value::estimate(
            value.score.clamp(G::REVIEW.swing - G::REVIEW.decisive, G::REVIEW.decisive - G::REVIEW.swing),
        ),
    }
}
