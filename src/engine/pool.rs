//! One single-threaded engine for each thread. For many small searches that
//! beats sharing each search among the threads, and it is repeatable.

use std::ops::ControlFlow;

use super::driver::{DEFAULT_HASH_MIB, Engine};
use super::searchable::Searchable;
use super::settings::{Settings, SettingsError};
use crate::parallel::{self, all_cores};

pub(crate) struct EnginePool<G: Searchable> {
    engines: Vec<Engine<G>>,
}

impl<G: Searchable> EnginePool<G> {
    /// The engines divide `hash` among them, at 1 MiB or more each, so a tiny `hash` gives fewer engines than
    /// `threads`.
    pub(crate) fn new(settings: &Settings) -> Result<Self, SettingsError> {
        let mebibytes = settings.hash_mib.unwrap_or(DEFAULT_HASH_MIB);
        let size = settings.threads.unwrap_or_else(all_cores).min(mebibytes);
        let settings = Settings { threads: Some(1), hash_mib: Some(mebibytes / size), ..settings.clone() };
        Ok(Self { engines: (0..size).map(|_| Engine::new(&settings)).collect::<Result<_, _>>()? })
    }

    /// The settings that every engine of the pool has.
    pub(crate) fn settings(&self) -> &Settings {
        self.engines[0].settings()
    }

    /// Runs `work` on each task with a cleared engine. The results are passed to `take` in task order as they become
    /// ready, until `take` breaks.
    pub(crate) fn run<T, R: Send, B>(
        &mut self,
        tasks: impl Iterator<Item = T> + Send,
        work: impl Fn(&mut Engine<G>, T) -> R + Sync,
        take: impl FnMut(R) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let afresh = |engine: &mut Engine<G>, task| {
            engine.clear();
            work(engine, task)
        };
        parallel::in_order(&mut self.engines, tasks, afresh, take)
    }
}
