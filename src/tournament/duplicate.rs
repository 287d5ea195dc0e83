//! Dominoes in duplicate: each deal is played from every side, so that its luck cancels.

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

use super::arena::{Arena, Started};
use super::entrant::Entrant;
use super::plan::{Plan, TablePlan};
use super::player::{Deadline, Fault, OwnPlayer};
use super::program::Program;
use super::result::{DealtResult, GameResult, GameSummary};
use crate::dominoes::computer::Computer;
use crate::dominoes::contest::{Dealer, Match};
use crate::dominoes::notation::written_hands;
use crate::dominoes::rules::Rules;
use crate::engine::{Settings, SettingsError};
use crate::game::{GameState, Record, Seat};

pub(crate) struct Duplicate {
    rules: Rules,
    seed: u64,
}

impl Duplicate {
    pub(crate) fn new(rules: Rules) -> Self {
        Self { rules, seed: 0 }
    }

    /// A default plan, for the caller to adjust.
    pub(crate) fn plan(&self, entrants: &[Entrant]) -> Plan {
        let rules = self.rules;
        let table = TablePlan { seats: rules.seats().len(), sides: rules.sides().len(), target: rules.target.into() };
        Plan::dealt(entrants, rules.variant.name(), rules.to_string(), table)
    }
}

impl Arena for Duplicate {
    type Table = Match;

    fn shuffle(&mut self, seed: u64) {
        self.seed = seed;
    }

    fn game(&self, deal: usize) -> Record<Match> {
        // Deals count streams down from the top, since the players' seeds count up from the bottom.
        let mut random = ChaCha8Rng::seed_from_u64(self.seed);
        random.set_stream(u64::MAX - deal as u64);
        Record::new(Match::new(self.rules, Dealer::shuffling(random.next_u64())))
    }

    fn start_own(&self, settings: &Settings) -> Started<Match, SettingsError> {
        Computer::check(settings, self.rules)?;
        Ok(Box::new(OwnPlayer::<Computer>::new(settings)?))
    }

    fn start_outside(&self, _program: &Program, _deadline: Deadline) -> Started<Match, Fault> {
        Err(Fault::crash("speaks a protocol that is not for this game"))
    }

    fn result(game: &Record<Match>, summary: GameSummary) -> GameResult {
        let (GameSummary { index, names, winner, ending, reason, cpu_seconds, .. }, last) = (summary, game.last());
        let points_of = |seat: Seat| last.current().scores()[last.rules().side_of(seat.index())].into();
        let points = Seat::all(last.seats()).map(points_of).collect();
        let hands = serde_json::to_value(written_hands(last)).expect("hands have only text for keys");
        let winner = winner.map(|side| side + 1);
        GameResult::Dealt(DealtResult { index, seats: names, hands, points, winner, ending, reason, cpu_seconds })
    }
}
