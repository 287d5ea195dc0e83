//! The whole training run: rounds of self-play and fitting, each played with the previous round's weights.

use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result};

use super::self_play::SelfPlay;
use super::sets::Sets;
use crate::atomic_file::{self, unwritable};
use crate::engine::Settings;
use crate::engine::settings::Eval;
use crate::learning::fitting::Fitting;
use crate::learning::learner::{Learner, Round, Start};
use crate::learning::watch::Watch;

pub(crate) struct Recipe<'a> {
    pub(crate) folder: &'a Path,
    /// Multiplies the games and calibration positions of every round.
    pub(crate) scale: f64,
    pub(crate) seed: u64,
    pub(crate) jobs: usize,
    /// Called with a description of each step before it starts.
    pub(crate) announce: &'a dyn Fn(String),
}

impl Recipe<'_> {
    /// Runs the steps whose files are missing from the folder, and returns the last weights file.
    pub(crate) fn run<G: Learner>(&self, watch: Watch) -> Result<PathBuf> {
        std::fs::create_dir_all(self.folder).with_context(|| format!("can't make {}", self.folder.display()))?;
        for (number, round) in (1..).zip(G::ROUNDS) {
            let announce = |work| (self.announce)(format!("round {number} of {}: {work}", G::ROUNDS.len()));
            announce("playing");
            // Finished games are not replayed, but opening them detects a folder made with other settings.
            self.play::<G>(number, round, watch)?;
            if !self.file(number, "weights").exists() {
                announce("fitting");
                self.learn::<G>(number, round, watch)?;
            }
        }
        Ok(self.file(G::ROUNDS.len(), "weights"))
    }

    fn play<G: Learner>(&self, number: usize, round: &Round, watch: Watch) -> Result<()> {
        let eval = if number == 1 { Eval::Classic } else { Eval::File(self.file(number - 1, "weights")) };
        let settings = Settings { eval: Some(eval), ..Settings::parse(round.search, &[])? };
        let seed = self.seed.wrapping_add(number as u64 - 1);
        SelfPlay { settings, seed, games: self.scaled(round.games), shard: (0, 1), jobs: self.jobs }
            .run::<G>(&self.file(number, "games"), watch)
            .map(drop)
    }

    fn learn<G: Learner>(&self, number: usize, round: &Round, watch: Watch) -> Result<()> {
        let games: Vec<_> = (number + 1 - round.window..=number).map(|earlier| self.file(earlier, "games")).collect();
        let mut sets = Sets::read::<G>(&games, round.lambda)?;
        let draft = self.file(number, "draft");
        if !draft.exists() {
            let (last, rate) = (self.file(number - 1, "weights"), G::ONWARD_RATE.filter(|_| number > 1));
            let from = rate.map(|_| G::weights(Start::File(&last))).transpose().map_err(Error::msg)?;
            let fitting =
                Fitting { rate: rate.unwrap_or(1.0), epochs: round.epochs, seed: self.seed, threads: self.jobs };
            let weights = G::fit(&fitting, from.as_ref(), &mut sets.training, watch)?;
            atomic_file::write(&draft, G::bytes(&weights)).map_err(unwritable(&draft))?;
        }
        if round.calibration > 0 {
            G::calibrate(&draft, &sets.held_out, self.scaled(round.calibration), self.seed, watch)?;
        }
        Ok(std::fs::rename(draft, self.file(number, "weights"))?)
    }

    fn scaled(&self, count: u64) -> u64 {
        (count as f64 * self.scale).ceil() as u64
    }

    fn file(&self, round: usize, kind: &str) -> PathBuf {
        self.folder.join(format!("round-{round}.{kind}"))
    }
}
