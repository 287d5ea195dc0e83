//! `Learner` for draughts: the training schedule, and the hooks that `reverses train` calls.

use std::path::Path;

use anyhow::Result;
use rand::rngs::ChaCha8Rng;

use super::samples::{self, Sample};
use super::{calibrate, fit, self_play};
use crate::draughts::network::weights::Weights;
use crate::draughts::{Position, Variant};
use crate::engine::Engine;
use crate::learning::data::{PlayedGame, Turn};
use crate::learning::fitting::Fitting;
use crate::learning::learner::{Learner, Round, Start};
use crate::learning::watch::Watch;

const ENGLISH_ROUNDS: &[Round] = &[
    Round { games: 20_000, search: "depth=2", window: 1, lambda: 95, epochs: 1, calibration: 0 },
    Round { games: 50_000, search: "depth=2", window: 2, lambda: 90, epochs: 2, calibration: 0 },
    Round { games: 50_000, search: "depth=3", window: 2, lambda: 80, epochs: 2, calibration: 0 },
    Round { games: 80_000, search: "depth=3", window: 2, lambda: 80, epochs: 2, calibration: 0 },
    Round { games: 80_000, search: "depth=3", window: 2, lambda: 85, epochs: 2, calibration: 2000 },
    Round { games: 60_000, search: "depth=7", window: 1, lambda: 95, epochs: 4, calibration: 0 },
    Round { games: 130_000, search: "depth=6", window: 2, lambda: 90, epochs: 3, calibration: 2000 },
    Round { games: 130_000, search: "depth=7", window: 1, lambda: 90, epochs: 3, calibration: 0 },
    Round { games: 65_000, search: "depth=7", window: 2, lambda: 90, epochs: 3, calibration: 2000 },
];
const POLISH_ROUNDS: &[Round] = &[
    Round { games: 20_000, search: "depth=2", window: 1, lambda: 95, epochs: 1, calibration: 0 },
    Round { games: 50_000, search: "depth=2", window: 2, lambda: 90, epochs: 2, calibration: 0 },
    Round { games: 100_000, search: "depth=2", window: 2, lambda: 80, epochs: 2, calibration: 0 },
    Round { games: 60_000, search: "depth=3", window: 2, lambda: 80, epochs: 2, calibration: 0 },
    Round { games: 100_000, search: "depth=3", window: 2, lambda: 85, epochs: 2, calibration: 0 },
    Round { games: 200_000, search: "depth=2", window: 2, lambda: 85, epochs: 1, calibration: 0 },
    Round { games: 150_000, search: "depth=3", window: 2, lambda: 85, epochs: 2, calibration: 0 },
    Round { games: 100_000, search: "depth=3", window: 4, lambda: 85, epochs: 2, calibration: 1000 },
    Round { games: 70_000, search: "depth=6", window: 1, lambda: 90, epochs: 3, calibration: 0 },
    Round { games: 50_000, search: "depth=5", window: 2, lambda: 90, epochs: 2, calibration: 0 },
    Round { games: 130_000, search: "depth=5", window: 1, lambda: 90, epochs: 3, calibration: 0 },
    Round { games: 75_000, search: "depth=5", window: 2, lambda: 90, epochs: 3, calibration: 0 },
];

impl<V: Variant> Learner for Position<V> {
    type Sample = Sample<V>;
    type Weights = Weights<V>;

    const MARK: Option<&str> = Some(V::NAME);
    const ROUNDS: &[Round] = if V::INTERNATIONAL { POLISH_ROUNDS } else { ENGLISH_ROUNDS };
    const ONWARD_RATE: Option<f32> = Some(0.7);
    const ERROR_UNIT: &str = "hundredths of a point";

    fn play_to_learn(engine: &mut Engine<Self>, rng: &mut ChaCha8Rng) -> PlayedGame {
        self_play::play(engine, rng)
    }

    fn label(_number: usize, game: &[Turn], lambda: u8, samples: &mut Vec<Sample<V>>) -> Option<()> {
        samples::label(game, f32::from(lambda) / 100.0, samples)
    }

    fn weights(start: Start) -> Result<Weights<V>, String> {
        match start {
            Start::BuiltIn => Ok(Weights::built_in()),
            Start::File(path) => Weights::read(path),
        }
    }

    fn bytes(weights: &Weights<V>) -> &[u8] {
        weights.bytes()
    }

    fn fit(
        fitting: &Fitting,
        from: Option<&Weights<V>>,
        samples: &mut [Sample<V>],
        watch: Watch,
    ) -> Result<Weights<V>> {
        fit::run(fitting, from, samples, watch)
    }

    fn mean_error(weights: &Weights<V>, samples: &[Sample<V>]) -> Result<f64> {
        Ok(fit::mean_error(weights, samples))
    }

    fn remark(weights: &Weights<V>, held_out: &[Sample<V>]) -> String {
        format!(" A man is worth {:.2}.", fit::worth_of_a_man(weights, held_out))
    }

    fn calibrate(path: &Path, samples: &[Sample<V>], count: u64, seed: u64, watch: Watch) -> Result<()> {
        calibrate::calibrate(path, samples, count, seed, watch)
    }
}
