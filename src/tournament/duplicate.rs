//! Games of chance in duplicate: each deal is played from every side, so that its luck cancels.

use std::fmt::Display;

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

use super::arena::{Arena, Started};
use super::entrant::Entrant;
use super::plan::{Plan, TablePlan};
use super::player::{Deadline, Fault, OwnPlayer};
use super::program::Program;
use super::result::{DealtResult, GameResult, GameSummary};
use crate::engine::{Agent, Settings, SettingsError};
use crate::game::{GameState, Record, Seat};

/// The rules of a game that is dealt from a seed. `Display` gives them in a few words.
pub(crate) trait Dealt: Display + Sync {
    type Table: GameState;
    type Agent: Agent<Table = Self::Table>;

    /// The game's name as `--game` spells it.
    fn name(&self) -> &'static str;

    fn table(&self) -> TablePlan;

    /// Refuses the settings that make no sense under these rules.
    fn check(&self, settings: &Settings) -> Result<(), SettingsError>;

    fn deal(&self, seed: u64) -> Self::Table;

    /// The deals and the play, for the journal.
    fn hands(game: &Self::Table) -> serde_json::Value;

    /// What a seat's side has scored.
    fn points(game: &Self::Table, seat: Seat) -> u32;
}

pub(crate) struct Duplicate<R> {
    rules: R,
    seed: u64,
}

impl<R: Dealt> Duplicate<R> {
    pub(crate) fn new(rules: R) -> Self {
        Self { rules, seed: 0 }
    }

    /// A default plan, for the caller to adjust.
    pub(crate) fn plan(&self, entrants: &[Entrant]) -> Plan {
        Plan::dealt(entrants, self.rules.name(), self.rules.to_string(), self.rules.table())
    }
}

impl<R: Dealt> Arena for Duplicate<R> {
    type Table = R::Table;

    fn shuffle(&mut self, seed: u64) {
        self.seed = seed;
    }

    fn game(&self, deal: usize) -> Record<R::Table> {
        // Deals count streams down from the top, since the players' seeds count up from the bottom.
        let mut random = ChaCha8Rng::seed_from_u64(self.seed);
        random.set_stream(u64::MAX - deal as u64);
        Record::new(self.rules.deal(random.next_u64()))
    }

    fn start_own(&self, settings: &Settings) -> Started<R::Table, SettingsError> {
        self.rules.check(settings)?;
        Ok(Box::new(OwnPlayer::<R::Agent>::new(settings)?))
    }

    fn start_outside(&self, _program: &Program, _watch: Deadline) -> Started<R::Table, Fault> {
        Err(Fault::crash("speaks a protocol that is not for this game"))
    }

    fn result(game: &Record<R::Table>, summary: GameSummary) -> GameResult {
        let (GameSummary { index, names, winner, ending, reason, cpu_seconds, .. }, last) = (summary, game.last());
        let points = Seat::all(last.seats()).map(|seat| R::points(last, seat)).collect();
        let (hands, winner) = (R::hands(last), winner.map(|side| side + 1));
        GameResult::Dealt(DealtResult { index, seats: names, hands, points, winner, ending, reason, cpu_seconds })
    }
}
