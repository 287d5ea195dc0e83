//! What the referee asks of a player, and our own engine as one.

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use super::cpu;
use super::result::Ending;
use crate::engine::clock::Clock;
use crate::engine::{Engine, Playable, Request, Settings, SettingsError};
use crate::game::Game;
use crate::record::Record;

/// Why a player gave no move, and so loses.
#[derive(Debug)]
pub(crate) struct Fault {
    pub(super) ending: Ending,
    /// Follows the player's name: "exited with status 3".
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
pub(crate) struct Watch<'a> {
    pub(super) began: Instant,
    pub(super) allowed: Duration,
    /// Set when the tournament ends early. Whatever a player then returns is thrown away.
    pub(super) halt: &'a AtomicBool,
}

impl<'a> Watch<'a> {
    pub(super) fn start(allowed: Duration, halt: &'a AtomicBool) -> Self {
        Self { began: Instant::now(), allowed, halt }
    }
}

pub(crate) trait Player<G: Game>: Send {
    /// Forgets the last game and takes up `opening`.
    fn begin(&mut self, opening: &Record<G>, seed: u64, watch: Watch) -> Result<(), Fault>;

    /// A legal move at the end of `game`, with `clock` left. Never asked for a forced pass.
    fn choose(&mut self, game: &Record<G>, clock: Option<Clock>, watch: Watch) -> Result<G::Move, Fault>;

    /// What the player has used since it was ready, if the system tells.
    fn cpu_time(&self) -> Option<Duration>;
}

/// An engine in this process.
pub(super) struct OwnPlayer<G: Playable> {
    engine: Engine<G>,
    /// The player's own `seed` setting, which varies the seed of each game.
    salt: u64,
    cpu_time: Option<Duration>,
}

impl<G: Playable> OwnPlayer<G> {
    pub(super) fn new(settings: &Settings) -> Result<Self, SettingsError> {
        Ok(Self { engine: Engine::new(settings)?, salt: settings.seed.unwrap_or(0), cpu_time: Some(Duration::ZERO) })
    }

    /// Runs `work` and adds its CPU time to the player's.
    fn charged<T>(&mut self, work: impl FnOnce(&mut Engine<G>) -> T) -> T {
        let before = self.cpu_clock();
        let result = work(&mut self.engine);
        let used = self.cpu_clock().zip(before).map(|(after, before)| after.saturating_sub(before));
        self.cpu_time = self.cpu_time.zip(used).map(|(total, used)| total + used);
        result
    }

    fn cpu_clock(&self) -> Option<Duration> {
        self.engine.on_helper_threads(cpu::of_thread).into_iter().chain([cpu::of_thread()]).sum()
    }
}

impl<G: Playable> Player<G> for OwnPlayer<G> {
    fn begin(&mut self, _opening: &Record<G>, seed: u64, _watch: Watch) -> Result<(), Fault> {
        self.engine.new_game(seed ^ self.salt);
        Ok(())
    }

    fn choose(&mut self, game: &Record<G>, clock: Option<Clock>, watch: Watch) -> Result<G::Move, Fault> {
        let request = Request { clock, stop: Some(watch.halt), ..Request::default() };
        let analysis = self.charged(|engine| engine.choose(game.last(), &request));
        analysis.best_move().ok_or_else(|| Fault::crash("found no move"))
    }

    fn cpu_time(&self) -> Option<Duration> {
        self.cpu_time
    }
}
