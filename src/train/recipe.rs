//! The whole recipe: rounds of self-play, each with the weights that the last one made.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::calibrate;
use super::fit::{self, Fit};
use super::samples::Samples;
use super::self_play::SelfPlay;
use super::watch::Watch;
use crate::engine::Settings;
use crate::engine::settings::Eval;

struct Round {
    games: u64,
    depth: u32,
    exact_at: u32,
    /// How many rounds' games the fit uses, this one included.
    window: usize,
    /// High at first, so that final results reach the opening in few rounds.
    lambda: u8,
    epochs: u32,
    /// Positions to calibrate on.
    calibration: u64,
}

/// The first round is played by the classic evaluation.
const ROUNDS: [Round; 8] = [
    Round { games: 60_000, depth: 2, exact_at: 9, window: 1, lambda: 95, epochs: 1, calibration: 100 },
    Round { games: 100_000, depth: 2, exact_at: 10, window: 1, lambda: 92, epochs: 2, calibration: 100 },
    Round { games: 150_000, depth: 2, exact_at: 10, window: 1, lambda: 80, epochs: 1, calibration: 150 },
    Round { games: 120_000, depth: 4, exact_at: 11, window: 2, lambda: 80, epochs: 2, calibration: 250 },
    Round { games: 250_000, depth: 4, exact_at: 12, window: 2, lambda: 70, epochs: 2, calibration: 250 },
    Round { games: 400_000, depth: 4, exact_at: 12, window: 1, lambda: 70, epochs: 2, calibration: 150 },
    Round { games: 970_000, depth: 4, exact_at: 12, window: 2, lambda: 70, epochs: 2, calibration: 300 },
    Round { games: 730_000, depth: 4, exact_at: 12, window: 3, lambda: 70, epochs: 8, calibration: 1500 },
];

pub(crate) struct Recipe<'a> {
    pub(crate) folder: &'a Path,
    /// Multiplies the games and calibration positions of every round.
    pub(crate) scale: f64,
    pub(crate) seed: u64,
    pub(crate) jobs: usize,
    /// Told what is about to be done.
    pub(crate) announce: &'a dyn Fn(String),
}

impl Recipe<'_> {
    /// Does what the folder still lacks, and returns the last weights file.
    pub(crate) fn run(&self, watch: Watch) -> Result<PathBuf> {
        std::fs::create_dir_all(self.folder).with_context(|| format!("can't make {}", self.folder.display()))?;
        for (number, round) in (1..).zip(&ROUNDS) {
            // Finished games cost nothing here, and show whether the folder holds another recipe's.
            self.play(number, round, watch)?;
            if !self.file(number, "weights").exists() {
                self.learn(number, round, watch)?;
            }
        }
        Ok(self.file(ROUNDS.len(), "weights"))
    }

    fn play(&self, number: usize, round: &Round, watch: Watch) -> Result<()> {
        (self.announce)(format!("round {number} of {}: playing", ROUNDS.len()));
        let eval = if number == 1 { Eval::Classic } else { Eval::File(self.file(number - 1, "weights")) };
        let (depth, exact_at) = (Some(round.depth), Some(round.exact_at));
        let settings = Settings { eval: Some(eval), depth, exact_at, ..Settings::default() };
        let seed = self.seed.wrapping_add(number as u64 - 1);
        SelfPlay { settings, seed, games: self.scaled(round.games), shard: (0, 1), jobs: self.jobs }
            .run(&self.file(number, "games"), watch)
            .map(drop)
    }

    fn learn(&self, number: usize, round: &Round, watch: Watch) -> Result<()> {
        (self.announce)(format!("round {number} of {}: fitting", ROUNDS.len()));
        let games: Vec<_> = (number + 1 - round.window..=number).map(|earlier| self.file(earlier, "games")).collect();
        let mut samples = Samples::read(&games, round.lambda)?;
        let draft = self.file(number, "draft");
        if !draft.exists() {
            let fit = Fit { from: None, rate: 1.0, epochs: round.epochs, seed: self.seed, threads: self.jobs };
            fit::save(&fit.run(&mut samples.training, watch)?, &draft)?;
        }
        (self.announce)(format!("round {number} of {}: calibrating", ROUNDS.len()));
        calibrate::calibrate(&draft, &samples.held_out, self.scaled(round.calibration), self.seed, watch)?;
        Ok(std::fs::rename(draft, self.file(number, "weights"))?)
    }

    fn scaled(&self, count: u64) -> u64 {
        (count as f64 * self.scale).ceil() as u64
    }

    fn file(&self, round: usize, kind: &str) -> PathBuf {
        self.folder.join(format!("round-{round}.{kind}"))
    }
}
