//! Playing games to learn from.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::atomic::Ordering;

use anyhow::Result;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::data::{GamesWriter, PlayedGame, Turn};
use super::watch::Watch;
use crate::engine::settings::Eval;
use crate::engine::{Engine, Request, Settings};
use crate::game::{Game, Score};
use crate::parallel;
use crate::reversi::{Move, Position, Rules};

/// Games are written, resumed and shared among shards in batches of this many.
pub(crate) const BATCH: u64 = 100;
/// One game in this many begins as in 1887, which two times in three gives a side-by-side start.
const ONE_IN_1887: u32 = 8;
/// Each game has one of these chances of a random move. A search meets mostly
/// positions that follow a bad move, so the evaluation must know them too.
const BLUNDER_RATES: [f64; 5] = [0.0, 0.04, 0.1, 0.2, 0.4];
/// The side that is behind blunders this much less often, which keeps games close: accuracy matters most there.
const CAUTION_WHEN_BEHIND: f64 = 0.125;

pub(crate) struct SelfPlay {
    pub(crate) settings: Settings,
    pub(crate) seed: u64,
    /// In all shards together, rounded up to whole batches.
    pub(crate) games: u64,
    /// This shard, from 0, and how many there are.
    pub(crate) shard: (u64, u64),
    pub(crate) jobs: usize,
}

impl SelfPlay {
    /// Adds to `path` the games that it lacks, and returns how many it then holds.
    /// Each game depends only on the seed and its number.
    pub(crate) fn run(&self, path: &Path, watch: Watch) -> Result<u64> {
        let settings =
            Settings { threads: Some(1), hash_mib: self.settings.hash_mib.or(Some(1)), ..self.settings.clone() };
        let mut engines = (0..self.jobs).map(|_| Engine::new(&settings)).collect::<Result<Vec<_>, _>>()?;
        let mut writer = GamesWriter::open(path, &self.origin()?)?;
        let (shard, shards) = self.shard;
        let total = self.games.div_ceil(BATCH).saturating_sub(shard).div_ceil(shards);
        let mut done = writer.batches;
        (watch.progress)(done * BATCH, total * BATCH);
        let batches = (done..total).take_while(|_| !watch.stop.load(Ordering::Relaxed));
        let play_batch = |engine: &mut Engine<Position>, batch: u64| -> Vec<_> {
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

    /// All that decides the games. A weights file is named by its contents, so that it may move.
    fn origin(&self) -> Result<String> {
        let mut settings = Settings { threads: None, seed: Some(self.seed), ..self.settings.clone() };
        if let Some(Eval::File(path)) = &mut settings.eval {
            *path = format!("{:08x}", crc32fast::hash(&std::fs::read(&path)?)).into();
        }
        Ok(format!("{settings},shard={}/{}", self.shard.0 + 1, self.shard.1))
    }
}

fn play(engine: &mut Engine<Position>, seed: u64, number: u64) -> PlayedGame {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    rng.set_stream(number);
    engine.new_game(rng.random());
    let mut position = Position::start(if rng.random_ratio(1, ONE_IN_1887) { Rules::Victorian } else { Rules::Modern });
    let scored_from = rng.random_range(46..=58);
    let blunder_rate = BLUNDER_RATES[rng.random_range(0..BLUNDER_RATES.len())];
    let mut turns = Vec::new();
    while let Some(&any_move) = position.legal_moves().choose(&mut rng) {
        let mut chosen = any_move;
        if any_move != Move::Pass {
            let analysis = (position.empties() <= scored_from).then(|| engine.judge(&position, &Request::default()));
            let best = analysis.as_ref().and_then(|analysis| analysis.best_move());
            let behind = analysis.as_ref().is_some_and(|analysis| analysis.score < Score::ZERO);
            let caution = if behind { CAUTION_WHEN_BEHIND } else { 1.0 };
            chosen = best.filter(|_| !rng.random_bool(blunder_rate * caution)).unwrap_or(any_move);
            if let Move::Place(square) = chosen {
                let (placement, score) = (position.empties() > 60, analysis.map(|analysis| analysis.score));
                turns.push(Turn { square, placement, random: Some(chosen) != best, score });
            }
        }
        position = position.after(chosen);
        // One evaluation serves both rule sets, and learns the modern count.
        if position.empties() <= 60 {
            position = position.with_rules(Rules::Modern);
        }
    }
    turns
}
