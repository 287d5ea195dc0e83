//! Reversi as a game that learns.

use anyhow::{Error, Result};
use rand::rngs::ChaCha8Rng;

use super::{calibrate, fit, samples, self_play};
use crate::engine::Engine;
use crate::reversi::Position;
use crate::reversi::eval::weights::Weights;
use crate::train::data::PlayedGame;
use crate::train::learner::{Calibration, Fitted, Fitting, Learner, Round, Start};
use crate::train::watch::Watch;

impl Learner for Position {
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

    fn fit(fitting: &Fitting, watch: Watch) -> Result<Fitted> {
        let from = fitting.from.map(|start| match start {
            Start::BuiltIn => Weights::built_in(),
            Start::File(path) => Weights::read(path),
        });
        let from = from.transpose().map_err(Error::msg)?;
        let mut sets = samples::read(fitting.games, fitting.lambda)?;
        let weights = fit::run(fitting, from.as_ref(), &mut sets.training, watch)?;
        Ok(Fitted {
            bytes: weights.bytes().to_vec(),
            positions: sets.training.len(),
            error: fit::mean_error(&weights, &sets.held_out)?,
            earlier_error: from.map(|from| fit::mean_error(&from, &sets.held_out)).transpose()?,
            remark: String::new(),
        })
    }

    fn calibrate(&Calibration { weights, games, lambda, positions, seed }: &Calibration, watch: Watch) -> Result<()> {
        calibrate::calibrate(weights, &samples::read(games, lambda)?.held_out, positions, seed, watch)
    }
}
