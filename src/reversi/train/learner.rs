//! Reversi's `Learner`, with its training schedule.

use std::path::Path;

use anyhow::Result;
use rand::rngs::ChaCha8Rng;

use super::samples::{self, Sample};
use super::{calibrate, fit, self_play};
use crate::engine::Engine;
use crate::learning::data::{PlayedGame, Turn};
use crate::learning::fitting::Fitting;
use crate::learning::learner::{Learner, Round, Start};
use crate::learning::watch::Watch;
use crate::reversi::Position;
use crate::reversi::eval::weights::Weights;

impl Learner for Position {
    type Sample = Sample;
    type Weights = Weights;

    const MARK: Option<&str> = None;
    const ROUNDS: &[Round] = &[
        Round { games: 60_000, search: "depth=2,exact-at=9", window: 1, lambda: 95, epochs: 1, calibration: 100 },
        Round { games: 100_000, search: "depth=2,exact-at=10", window: 1, lambda: 92, epochs: 2, calibration: 100 },
        Round { games: 150_000, search: "depth=2,exact-at=10", window: 1, lambda: 80, epochs: 1, calibration: 150 },
        Round { games: 120_000, search: "depth=4,exact-at=11", window: 2, lambda: 80, epochs: 2, calibration: 250 },
        Round { games: 250_000, search: "depth=4,exact-at=12", window: 2, lambda: 70, epochs: 2, calibration: 250 },
        Round { games: 400_000, search: "depth=4,exact-at=12", window: 1, lambda: 70, epochs: 2, calibration: 150 },
        Round { games: 970_000, search: "depth=4,exact-at=12", window: 2, lambda: 70, epochs: 2, calibration: 300 },
        Round { games: 730_000, search: "depth=4,exact-at=12", window: 3, lambda: 70, epochs: 8, calibration: 1500 },
    ];
    const ONWARD_RATE: Option<f32> = None;
    const ERROR_UNIT: &str = "discs";

    fn play_to_learn(engine: &mut Engine<Self>, rng: &mut ChaCha8Rng) -> PlayedGame {
        self_play::play(engine, rng)
    }

    fn label(number: usize, game: &[Turn], lambda: u8, samples: &mut Vec<Sample>) -> Option<()> {
        samples::add(number, game, lambda, samples)
    }

    fn weights(start: Start) -> Result<Weights, String> {
        match start {
            Start::BuiltIn => Weights::built_in(),
            Start::File(path) => Weights::read(path),
        }
    }

    fn bytes(weights: &Weights) -> &[u8] {
        weights.bytes()
    }

    fn fit(fitting: &Fitting, from: Option<&Weights>, samples: &mut [Sample], watch: Watch) -> Result<Weights> {
        fit::run(fitting, from, samples, watch)
    }

    fn mean_error(weights: &Weights, samples: &[Sample]) -> Result<f64> {
        fit::mean_error(weights, samples)
    }

    fn calibrate(path: &Path, samples: &[Sample], count: u64, seed: u64, watch: Watch) -> Result<()> {
        calibrate::calibrate(path, samples, count, seed, watch)
    }
}
