//! The engine and the formats as the library offers them.

use std::io::Read;

use crate::engine::{self, Request, Settings, SettingsError};
use crate::game;
use crate::notation::{self, Format, ReadError, Reader, Source, WriteError};
use crate::reversi::{Move, Position};
use crate::search;

/// A game, finished or not. Every move in it is legal.
pub type Record<G = Position> = game::Record<G>;
/// The result of a search, or its state so far.
pub type Analysis<M = Move> = search::Analysis<M>;
/// One move's value and the play expected after it.
pub type Line<M = Move> = search::Line<M>;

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

/// Reads Reversi games one by one, in any format and encoding that the program reads.
///
/// A position is a game without moves. A bad record gives an error, and the reading goes on.
///
/// ```
/// use reverses::{Format, read_games};
///
/// let email = "Here is the game:\n> 1. F5 D6 2. C3\n";
/// let game = read_games(email.as_bytes()).next().unwrap()?;
/// assert_eq!(game.transcript(), "f5d6c3");
/// assert!(game.to_text(Format::Sgf)?.ends_with(";B[f5];W[d6];B[c3])\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read_games<'a>(bytes: impl Read + 'a) -> impl Iterator<Item = Result<Record, ReadError>> + 'a {
    Reader::<Position>::new(Source::new(bytes, None), None).map(|entry| entry.map(|entry| entry.record))
}

impl Record {
    /// The game in `format`, with a newline at its end, or the reason why the format can't hold it.
    pub fn to_text(&self, format: Format) -> Result<String, WriteError> {
        let mut text = String::new();
        notation::write(self, format, &mut text).map(|()| text)
    }
}
