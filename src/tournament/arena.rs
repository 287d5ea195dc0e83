//! Where a tournament's games come from, who can play them, and how each is written down.

use super::openings::Openings;
use super::outside;
use super::player::{Deadline, Fault, OwnPlayer, Player};
use super::program::Program;
use super::result::{BoardResult, GameResult, GameSummary};
use crate::draughts::{self, Variant};
use crate::engine::{Engine, Settings, SettingsError};
use crate::game::{Colour, GameState, Record, Seat};
use crate::playable::BoardGame;
use crate::reversi;

pub(crate) type Started<T, E> = Result<Box<dyn Player<T>>, E>;

pub(crate) trait Arena: Sync {
    type Table: GameState;

    /// Makes the games depend on the tournament's seed.
    fn shuffle(&mut self, seed: u64);

    /// The position, as a record, from which all games of a round start.
    fn game(&self, opening: usize) -> Record<Self::Table>;

    fn start_own(&self, settings: &Settings) -> Started<Self::Table, SettingsError>;

    fn start_outside(&self, program: &Program, deadline: Deadline) -> Started<Self::Table, Fault>;

    /// The journal entry for `game`, given the referee's `summary`.
    fn result(game: &Record<Self::Table>, summary: GameSummary) -> GameResult;
}

impl<G: HasProtocols> Arena for Openings<G> {
    type Table = G;

    fn shuffle(&mut self, seed: u64) {
        self.shuffle(seed);
    }

    fn game(&self, opening: usize) -> Record<G> {
        self.record(opening)
    }

    fn start_own(&self, settings: &Settings) -> Started<G, SettingsError> {
        Ok(Box::new(OwnPlayer::<Engine<G>>::new(settings)?))
    }

    fn start_outside(&self, program: &Program, deadline: Deadline) -> Started<G, Fault> {
        G::start_outside(program, self, deadline)
    }

    fn result(game: &Record<G>, summary: GameSummary) -> GameResult {
        let GameSummary { index, names, winner, ending, reason, cpu_seconds, caveats } = summary;
        let start = game.start();
        GameResult::Board(BoardResult {
            index,
            black: names[0].clone(),
            white: names[1].clone(),
            start: (*start != G::start(start.rules())).then(|| start.to_string()),
            moves: game.transcript(),
            discs: Colour::BOTH.map(|colour| game.last().count(colour)),
            winner: winner.map(|side| Colour::at(Seat(side as u8))).into(),
            ending,
            margin: game.last().outcome().filter(|_| G::HAS_MARGINS).map(|outcome| outcome.margin),
            reason,
            cpu_seconds: [cpu_seconds[0], cpu_seconds[1]],
            caveats: caveats.try_into().unwrap_or_default(),
        })
    }
}

/// Which protocols a board game's outside engines speak.
pub(crate) trait HasProtocols: BoardGame {
    /// Starts an outside engine and checks that it can play from `openings`.
    fn start_outside(program: &Program, openings: &Openings<Self>, deadline: Deadline) -> Started<Self, Fault>;
}

impl HasProtocols for reversi::Position {
    fn start_outside(program: &Program, openings: &Openings<Self>, deadline: Deadline) -> Started<Self, Fault> {
        outside::start(program, openings, deadline)
    }
}

impl<V: Variant> HasProtocols for draughts::Position<V> {
    fn start_outside(program: &Program, openings: &Openings<Self>, deadline: Deadline) -> Started<Self, Fault> {
        outside::start_draughts(program, openings, deadline)
    }
}
