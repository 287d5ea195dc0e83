//! Dominoes in duplicate.

use crate::dominoes::computer::Computer;
use crate::dominoes::contest::{Dealer, Match};
use crate::dominoes::notation::written_hands;
use crate::dominoes::rules::Rules;
use crate::engine::{Settings, SettingsError};
use crate::game::Seat;
use crate::tournament::{Dealt, TablePlan};

impl Dealt for Rules {
    type Table = Match;
    type Agent = Computer;

    fn name(&self) -> &'static str {
        self.variant.name()
    }

    fn table(&self) -> TablePlan {
        TablePlan { seats: self.seats().len(), sides: self.sides().len(), target: self.target.into() }
    }

    fn check(&self, settings: &Settings) -> Result<(), SettingsError> {
        Computer::check(settings, *self)
    }

    fn deal(&self, seed: u64) -> Match {
        Match::new(*self, Dealer::shuffling(seed))
    }

    fn hands(game: &Match) -> serde_json::Value {
        serde_json::to_value(written_hands(game)).expect("hands have only text for keys")
    }

    fn points(game: &Match, seat: Seat) -> u32 {
        game.current().scores()[game.rules().side_of(seat.index())].into()
    }
}
