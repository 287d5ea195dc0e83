//! The computer's thinking about its turn and the user's, in the background.

use std::time::{Duration, Instant};

use super::session::Session;
use crate::engine::background::{Background, Job};
use crate::engine::{Agent, Settings, SettingsError};
use crate::playable::Playable;

pub(super) struct Opponent<T: Playable> {
    engine: Background<T::Opponent>,
    /// It ends in an action, and the time that it took.
    thought: Option<Job<(T::Action, Duration)>>,
    ponders: bool,
    pondering: Option<Job<()>>,
}

impl<T: Playable> Opponent<T> {
    pub(super) fn new(settings: &Settings) -> Result<Self, SettingsError> {
        let ponders = T::Opponent::ponders(settings);
        Ok(Self { engine: Background::new(settings)?, thought: None, ponders, pondering: None })
    }

    pub(super) fn configure(&mut self, settings: &Settings) -> Result<(), SettingsError> {
        self.stop();
        self.engine.engine().configure(settings)?;
        self.ponders = T::Opponent::ponders(settings);
        Ok(())
    }

    pub(super) fn new_game(&mut self, seed: u64) {
        self.stop();
        self.engine.engine().new_game(seed);
    }

    /// Thinks about the turn in hand, unless it is doing so already.
    pub(super) fn think(&mut self, session: &Session<T>) {
        let Some(seat) = session.position().to_act().filter(|_| !self.is_thinking()) else { return };
        let (seen, clock) = (session.position().observe(seat), session.clock(seat));
        self.pondering = None;
        self.thought = Some(self.engine.start(move |agent, stop, reports| {
            let began = Instant::now();
            let chosen = agent.act(&seen, clock, stop).expect("the engine has a move while the game goes on");
            // No one listens after an undo.
            let _ = reports.send((chosen, began.elapsed()));
        }));
    }

    /// Uses the user's time, if the settings are for that and it has not done so this turn.
    pub(super) fn ponder(&mut self, session: &Session<T>) {
        if self.ponders && self.pondering.is_none() {
            let table = session.position();
            let seen = table.observe(session.seating.user.next(table.seats()));
            self.pondering = Some(self.engine.start(move |agent, stop, _| agent.ponder(&seen, stop)));
        }
    }

    #[cfg(test)]
    pub(super) fn is_pondering(&self) -> bool {
        self.pondering.is_some()
    }

    pub(super) fn is_thinking(&self) -> bool {
        self.thought.is_some()
    }

    /// Asks for the best found so far.
    pub(super) fn hurry(&self) {
        self.thought.iter().for_each(Job::hurry);
    }

    /// The choice and the time that it took, if it is ready within `patience`.
    pub(super) fn answer(&mut self, patience: Duration) -> Option<(T::Action, Duration)> {
        self.thought.as_ref()?.report(patience).inspect(|_| self.stop())
    }

    pub(super) fn stop(&mut self) {
        (self.thought, self.pondering) = (None, None);
    }
}
