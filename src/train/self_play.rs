//! Playing games to learn from.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::atomic::Ordering;

use anyhow::Result;
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::engine::settings::Eval;
use crate::engine::{Engine, Settings};
use crate::learning::data::{GamesWriter, PlayedGame};
use crate::learning::learner::Learner;
use crate::learning::watch::Watch;
use crate::parallel;

/// Games are written, resumed and shared among shards in batches of this many.
pub(crate) const BATCH: u64 = 100;

/// The game named in a file's origin; see `Learner::MARK`.
pub(super) fn mark_in(origin: &str) -> Option<&str> {
    origin.strip_prefix("game=")?.split(',').next()
}

pub(crate) struct SelfPlay {
    pub(crate) settings: Settings,
    pub(crate) seed: u64,
    /// The number of games in all shards together. It is rounded up to whole batches.
    pub(crate) games: u64,
    /// This shard, from 0, and how many there are.
    pub(crate) shard: (u64, u64),
    pub(crate) jobs: usize,
}

impl SelfPlay {
    /// Adds to `path` the games that it lacks, and returns how many it then holds.
    /// Each game depends only on the seed and its number.
    pub(crate) fn run<G: Learner>(&self, path: &Path, watch: Watch) -> Result<u64> {
        let settings =
            Settings { threads: Some(1), hash_mib: self.settings.hash_mib.or(Some(1)), ..self.settings.clone() };
        let mut engines = (0..self.jobs).map(|_| Engine::new(&settings)).collect::<Result<Vec<_>, _>>()?;
        let mut writer = GamesWriter::open(path, &self.origin(G::MARK)?)?;
        let (shard, shards) = self.shard;
        let total = self.games.div_ceil(BATCH).saturating_sub(shard).div_ceil(shards);
        let mut done = writer.batches;
        (watch.progress)(done * BATCH, total * BATCH);
        let batches = (done..total).take_while(|_| !watch.stop.load(Ordering::Relaxed));
        let play_batch = |engine: &mut Engine<G>, batch: u64| -> Vec<_> {
            let first = (batch * shards + shard) * BATCH;
            (first..first + BATCH).map(|game| play(engine, self.seed, game)).collect()
        };
        let outcome = parallel::in_order(&mut engines, batches, play_batch, |games| {
            done += 1;
            (watch.progress)(done * BATCH, total * BATCH);
            writer.append(&games).map_or_else(ControlFlow::Break, ControlFlow::Continue)
        });
        outcome.break_value().map_or(Ok(()), Err)?;
        if done < total {
            watch.report(done * BATCH, total * BATCH)?;
        }
        Ok(done * BATCH)
    }

    /// The file's origin: every setting that determines the games. A weights file is identified by its CRC-32, so
    /// that it may be moved.
    fn origin(&self, mark: Option<&str>) -> Result<String> {
        let mut settings = Settings { threads: None, seed: Some(self.seed), ..self.settings.clone() };
        if let Some(Eval::File(path)) = &mut settings.eval {
            *path = format!("{:08x}", crc32fast::hash(&std::fs::read(&path)?)).into();
        }
        let mark = mark.map(|mark| format!("game={mark},")).unwrap_or_default();
        Ok(format!("{mark}{settings},shard={}/{}", self.shard.0 + 1, self.shard.1))
    }
}

fn play<G: Learner>(engine: &mut Engine<G>, seed: u64, number: u64) -> PlayedGame {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    rng.set_stream(number);
    engine.new_game(rng.random());
    G::play_to_learn(engine, &mut rng)
}
