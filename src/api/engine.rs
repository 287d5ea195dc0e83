//! The engine of any board game.

#![expect(private_bounds, reason = "only the crate's own games can be searched")]

use std::sync::Mutex;

use super::search::Search;
use crate::draughts::{self, Variant};
use crate::engine::{self, Request, Searchable, Settings, SettingsError};
use crate::game::Score;
use crate::reversi::{Move, Position};
use crate::search::{Analysis, Progress};

/// An engine for Reversi or, made by [`Engine::for_draughts`], for draughts. `G` is the type of its positions.
///
/// It keeps its table between searches, so reuse it along a game.
pub struct Engine<G: Searchable = Position>(engine::Engine<G>);

impl Engine {
    /// Fails if a weights file can't be read, or the table or the threads can't be had.
    pub fn new(settings: &Settings) -> Result<Self, SettingsError> {
        engine::Engine::new(settings).map(Self)
    }

    /// The best move with the final margin, and perfect play to the end of the game.
    ///
    /// A `depth` in the settings is ignored. A limit of time or nodes holds, and the answer may then not be `exact`.
    ///
    /// ```
    /// use reverses::{Engine, Position};
    ///
    /// let position: Position = "XXXXXXXOXXXXXXOOXXXXXOXOXXXXOXXOXXXOXXXOXXOXXXXOXOXXXXX-OOOOOO-- O".parse()?;
    /// let analysis = Engine::new(&"depth=1".parse()?)?.solve(&position);
    /// assert!(analysis.exact);
    ///
    /// let end = analysis.lines[0].moves.iter().try_fold(position, |position, &best| position.play(best))?;
    /// let blacks_margin = end.outcome().expect("the line ends the game").margin;
    /// assert_eq!(analysis.score.to_f64(), f64::from(-blacks_margin));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve(&mut self, position: &Position) -> Analysis<Move> {
        self.search(position, Search::new().exact())
    }
}

impl<V: Variant> Engine<draughts::Position<V>> {
    /// An engine for the [`draughts`] of the positions that it is given. It refuses the settings of Reversi.
    pub fn for_draughts(settings: &Settings) -> Result<Self, SettingsError> {
        engine::Engine::new(settings).map(Self)
    }
}

impl<G: Searchable> Engine<G> {
    /// The best move with its score and line. Without a limit in the settings it takes about a second.
    pub fn analyze(&mut self, position: &G) -> Analysis<G::Move> {
        self.search(position, Search::new())
    }

    /// The same for each of the `count` best moves.
    pub fn analyze_moves(&mut self, position: &G, count: usize) -> Analysis<G::Move> {
        self.search(position, Search::new().moves(count))
    }

    /// An analysis that can be stopped and reports its progress. [`Search`] has an example.
    pub fn search(&mut self, position: &G, search: Search<'_, G::Move>) -> Analysis<G::Move> {
        let report = search.report.map(Mutex::new).map(|report| {
            move |so_far: &Analysis<G::Move>| report.lock().expect("a report that panics ends the search")(so_far)
        });
        let progress = report.as_ref().map(|report| report as &Progress<G::Move>);
        let Search { goal, moves: lines, stop, .. } = search;
        self.0.search(position, &Request { goal, lines, stop, progress, ..Request::default() })
    }

    /// A move to play, with the book and the failings of the level. `None` when the game is over.
    pub fn choose_move(&mut self, position: &G) -> Option<G::Move> {
        self.0.choose(position, &Request::default()).best_move()
    }

    /// What the evaluation makes of the position without a search, or the result if the game is over.
    ///
    /// In draughts it does not see a capture that is due.
    ///
    /// ```
    /// use reverses::{Engine, Position};
    ///
    /// let mut engine = Engine::new(&"depth=1".parse()?)?;
    /// let position: Position = "f5d6".parse()?;
    /// let best = engine.analyze(&position);
    /// let next = position.play(best.lines[0].moves[0])?;
    /// assert_eq!(engine.evaluate(&next), -best.score);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn evaluate(&mut self, position: &G) -> Score {
        self.0.evaluate(position).score
    }

    /// Forgets the searches so far, at next to no cost, so that the next one is as a new engine's.
    ///
    /// ```
    /// use reverses::{Engine, Position};
    ///
    /// let mut engine = Engine::new(&"depth=4,threads=1".parse()?)?;
    /// let position: Position = "f5d6".parse()?;
    /// let nodes = engine.analyze(&position).nodes;
    /// assert!(engine.analyze(&position).nodes < nodes);
    /// engine.clear();
    /// assert_eq!(engine.analyze(&position).nodes, nodes);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn clear(&mut self) {
        self.0.clear();
    }
}
