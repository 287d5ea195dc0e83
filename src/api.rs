//! The engine as the library offers it.

use crate::engine::{self, Request, Settings, SettingsError};
use crate::reversi::{Move, Position};
use crate::search::Analysis;

/// A Reversi engine. It keeps its table between searches, so reuse it along a game.
pub struct Engine(engine::Engine<Position>);

impl Engine {
    /// Fails if a weights file can't be read, or the table or the threads can't be had.
    pub fn new(settings: &Settings) -> Result<Self, SettingsError> {
        engine::Engine::new(settings).map(Self)
    }

    /// The best move with its score and line. Without a limit in the settings it takes about a second.
    pub fn analyze(&mut self, position: &Position) -> Analysis {
        self.analyze_moves(position, 1)
    }

    /// The same for each of the `count` best moves.
    pub fn analyze_moves(&mut self, position: &Position, count: usize) -> Analysis {
        self.0.search(position, &Request { lines: count, ..Request::default() })
    }

    /// A move to play, with the book and the failings of the level. `None` when the game is over.
    pub fn choose_move(&mut self, position: &Position) -> Option<Move> {
        self.0.choose(position, &Request::default()).best_move()
    }
}
