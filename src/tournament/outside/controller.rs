//! Our end of a protocol, as a player that the referee can seat.

use std::time::Duration;

use crate::engine::Clock;
use crate::game::{Game, Record};
use crate::tournament::player::{Fault, Player, Watch};
use crate::tournament::result::Ending;

/// A [`Player`] of an open game, which may therefore be shown the whole record.
pub(super) trait Controller<G: Game>: Send {
    fn begin(&mut self, opening: &Record<G>, seed: u64, watch: Watch) -> Result<(), Fault>;

    fn choose(&mut self, game: &Record<G>, clock: Option<Clock>, watch: Watch) -> Result<G::Move, Fault>;

    fn cpu_time(&self) -> Option<Duration>;
}

pub(super) struct Outsider<G: Game, C> {
    controller: C,
    game: Record<G>,
}

impl<G: Game, C> Outsider<G, C> {
    pub(super) fn new(controller: C) -> Self {
        Self { controller, game: Record::new(G::start(G::Rules::default())) }
    }

    fn catch_up(&mut self, played: &[G::Move]) {
        played[self.game.moves().len()..].iter().for_each(|&next| self.game.push(next));
    }
}

impl<G: Game, C: Controller<G>> Player<G> for Outsider<G, C> {
    fn begin(&mut self, start: &G, opening: &[G::Move], seed: u64, watch: Watch) -> Result<(), Fault> {
        self.game = Record::new(start.clone());
        self.catch_up(opening);
        self.controller.begin(&self.game, seed, watch)
    }

    fn choose(&mut self, _: &G, played: &[G::Move], clock: Option<Clock>, watch: Watch) -> Result<G::Move, Fault> {
        self.catch_up(played);
        self.controller.choose(&self.game, clock, watch)
    }

    fn cpu_time(&self) -> Option<Duration> {
        self.controller.cpu_time()
    }
}

/// The move that an engine answered with, if the rules allow it.
pub(super) fn checked_move<G: Game>(position: &G, answer: &str) -> Result<G::Move, Fault> {
    if answer.eq_ignore_ascii_case("resign") {
        return Err(Fault::new(Ending::Resigned, "resigned"));
    }
    let answer = if answer.eq_ignore_ascii_case("pa") { "pass" } else { answer };
    position.parse_move(answer).map_err(|cause| Fault::new(Ending::Illegal, format!("made an illegal move: {cause}")))
}
