//! One search of one position, with its scores put on the review's scale.

use std::cmp::{Ordering, Reverse};
use std::sync::atomic::AtomicBool;

use crate::engine::{Engine, Request, Settings};
use crate::game::{Score, Value};
use crate::playable::BoardGame;
use crate::search::Line;
use crate::sort::SortFew;

/// Every value in it is an estimate or exact, and lies within `ReviewScale::decisive`.
#[derive(Clone, Debug)]
pub(super) struct Finding<M> {
    /// Of the position, for the side to move.
    pub(super) value: Value,
    /// Best first.
    pub(super) lines: Vec<Line<M>>,
    pub(super) nodes: u64,
    /// Whether the opening book has the position.
    pub(super) from_book: bool,
}

/// Scores the `lines` best moves. `settings` may differ from the engine's own only in their limits.
pub(super) fn search<G: BoardGame>(
    engine: &mut Engine<G>,
    settings: &Settings,
    position: &G,
    lines: usize,
    stop: &AtomicBool,
) -> Finding<G::Move> {
    engine.configure(settings).expect("only the limits have changed");
    // The book's runners-up cost nothing.
    let lines = engine.look_up(position).map_or(lines, |known| lines.max(known.lines.len()));
    let analysis = engine.search_both_parities(position, &Request { lines, stop: Some(stop), ..Request::default() });
    let from_book = analysis.lines.iter().any(|line| line.from_book);
    let mut lines: Vec<_> =
        analysis.lines.iter().map(|line| Line::new(line.moves.clone(), counted::<G>(line.value()))).collect();
    lines.sort_few_by_key(|line| Reverse(line.score));
    let value = match (counted::<G>(analysis.value()), lines.first()) {
        (value, Some(best)) if !value.is_exact() => Value::estimate(best.score),
        (value, _) => value,
    };
    Finding { value, lines, nodes: analysis.nodes, from_book }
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
        _ => {
            // An estimate at the limit reads "more than", which no margin can be.
            let most = G::REVIEW.decisive - Score(G::HAS_MARGINS.into());
            Value::estimate(value.score.clamp(-most, most))
        }
    }
}
