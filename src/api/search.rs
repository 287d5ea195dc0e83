//! What a caller asks of one search.

use std::sync::atomic::AtomicBool;

use crate::engine::Goal;
use crate::reversi::Move;
use crate::search::Analysis;

type Report<'a, M> = Box<dyn FnMut(&Analysis<M>) + Send + 'a>;

/// What one call of [`Engine::search`](crate::Engine::search) is to find, and how it is watched and stopped.
///
/// ```
/// use std::sync::atomic::{AtomicBool, Ordering};
/// use reverses::{Engine, Position, Search};
///
/// let position: Position = "f5d6c3".parse()?;
/// let mut engine = Engine::new(&"time=60m".parse()?)?;
///
/// // Any thread may set the flag. Here the search does so itself.
/// let stop = AtomicBool::new(false);
/// let mut depths = Vec::new();
/// let search = Search::new().moves(2).stop_on(&stop).on_progress(|so_far| {
///     depths.push(so_far.depth);
///     stop.store(so_far.depth >= 3, Ordering::Relaxed);
/// });
///
/// let analysis = engine.search(&position, search);
/// assert_eq!((analysis.depth, analysis.lines.len()), (3, 2));
/// assert_eq!(depths, [1, 2, 3]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Search<'a, M = Move> {
    pub(super) goal: Goal,
    pub(super) moves: usize,
    pub(super) stop: Option<&'a AtomicBool>,
    pub(super) report: Option<Report<'a, M>>,
}

impl<'a, M> Search<'a, M> {
    /// A search for the best move, within the limits of the engine's settings.
    pub fn new() -> Self {
        Self { goal: Goal::Estimate, moves: 1, stop: None, report: None }
    }

    /// Gives each of the `count` best moves a score and a line. `usize::MAX` asks for all.
    pub fn moves(self, count: usize) -> Self {
        Self { moves: count, ..self }
    }

    /// Ends the search, with the best found so far, once `flag` is set. There is always a move to return.
    pub fn stop_on(self, flag: &'a AtomicBool) -> Self {
        Self { stop: Some(flag), ..self }
    }

    /// Calls `report` after each iteration. The search waits for it, and may call it from a thread of its own.
    pub fn on_progress(self, report: impl FnMut(&Analysis<M>) + Send + 'a) -> Self {
        Self { report: Some(Box::new(report)), ..self }
    }
}

impl Search<'_, Move> {
    /// Searches a Reversi position to the end of the game, as [`Engine::solve`](crate::Engine::solve) does.
    pub fn exact(self) -> Self {
        Self { goal: Goal::Exact, ..self }
    }
}

impl<M> Default for Search<'_, M> {
    fn default() -> Self {
        Self::new()
    }
}
