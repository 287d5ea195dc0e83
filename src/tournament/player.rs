//! The interface between the referee and a player, and its implementation for the built-in engine.

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use super::cpu;
use super::result::Ending;
use crate::engine::clock::Clock;
use crate::engine::{Agent, Settings, SettingsError};
use crate::game::GameState;

/// Why a player gave no move, and so loses.
#[derive(Debug)]
pub(crate) struct Fault {
    pub(super) ending: Ending,
    /// A phrase that is printed after the player's name: "exited with status 3".
    pub(super) reason: String,
}

impl Fault {
    pub(super) fn new(ending: Ending, reason: impl Into<String>) -> Self {
        Self { ending, reason: reason.into() }
    }

    pub(super) fn crash(reason: impl Into<String>) -> Self {
        Self::new(Ending::Crash, reason)
    }
}

/// How long the referee waits for a player.
#[derive(Clone, Copy)]
pub(crate) struct Deadline<'a> {
    pub(super) began: Instant,
    pub(super) allowed: Duration,
    /// Set when the tournament ends early. Whatever a player then returns is discarded.
    pub(super) halt: &'a AtomicBool,
}

impl<'a> Deadline<'a> {
    pub(super) fn start(allowed: Duration, halt: &'a AtomicBool) -> Self {
        Self { began: Instant::now(), allowed, halt }
    }
}

/// A player gets only its seat's observation and the actions so far, never the full game state.
pub(crate) trait Player<T: GameState>: Send {
    /// Starts a new game, in which `opening` has been played from `start`.
    fn begin(
        &mut self,
        start: &T::Observation,
        opening: &[T::Action],
        seed: u64,
        deadline: Deadline,
    ) -> Result<(), Fault>;

    /// Chooses a legal action after `played`, with `clock` left. It is never called for a forced action.
    fn choose(
        &mut self,
        seen: &T::Observation,
        played: &[T::Action],
        clock: Option<Clock>,
        deadline: Deadline,
    ) -> Result<T::Action, Fault>;

    /// The CPU time used since the player became ready, if the system reports it.
    fn cpu_time(&self) -> Option<Duration>;

    /// Reasons to doubt that this game was played under the stated limits. Each is printed after the player's name.
    fn caveats(&self) -> Vec<String> {
        Vec::new()
    }
}

/// The built-in engine, running in this process.
pub(super) struct OwnPlayer<A> {
    agent: A,
    /// The player's own `seed` setting, which varies the seed of each game.
    salt: u64,
    cpu_time: Option<Duration>,
}

impl<A: Agent> OwnPlayer<A> {
    pub(super) fn new(settings: &Settings) -> Result<Self, SettingsError> {
        Ok(Self { agent: A::new(settings)?, salt: settings.seed.unwrap_or(0), cpu_time: Some(Duration::ZERO) })
    }

    /// Runs `work` and adds its CPU time to the player's.
    fn charged<R>(&mut self, work: impl FnOnce(&mut A) -> R) -> R {
        let before = self.cpu_clock();
        let result = work(&mut self.agent);
        let used = self.cpu_clock().zip(before).map(|(after, before)| after.saturating_sub(before));
        self.cpu_time = self.cpu_time.zip(used).map(|(total, used)| total + used);
        result
    }

    fn cpu_clock(&self) -> Option<Duration> {
        let helpers = self.agent.threads().map(|pool| pool.broadcast(|_| cpu::of_thread()));
        helpers.into_iter().flatten().chain([cpu::of_thread()]).sum()
    }
}

impl<T: GameState, A: Agent<Table = T>> Player<T> for OwnPlayer<A> {
    fn begin(&mut self, _: &T::Observation, _: &[T::Action], seed: u64, _: Deadline) -> Result<(), Fault> {
        self.agent.warm_up();
        self.agent.new_game(seed ^ self.salt);
        Ok(())
    }

    fn choose(
        &mut self,
        seen: &T::Observation,
        _: &[T::Action],
        clock: Option<Clock>,
        deadline: Deadline,
    ) -> Result<T::Action, Fault> {
        self.charged(|agent| agent.act(seen, clock, deadline.halt)).ok_or_else(|| Fault::crash("found no move"))
    }

    fn cpu_time(&self) -> Option<Duration> {
        self.cpu_time
    }
}
