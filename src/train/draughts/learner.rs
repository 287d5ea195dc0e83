//! Draughts as a game that learns.

use anyhow::{Error, Result};
use rand::rngs::ChaCha8Rng;

use super::{calibrate, fit, samples, self_play};
use crate::draughts::network::weights::Weights;
use crate::draughts::{Position, Variant};
use crate::engine::Engine;
use crate::train::data::PlayedGame;
use crate::train::learner::{Calibration, Fitted, Fitting, Learner, Round, Start};
use crate::train::watch::Watch;

const ENGLISH_ROUNDS: &[Round] = &[
    Round { games: 20_000, search: "depth=2", window: 1, lambda: 95, epochs: 1, calibration: 0 },
    Round { games: 50_000, search: "depth=2", window: 2, lambda: 90, epochs: 2, calibration: 0 },
    Round { games: 50_000, search: "depth=3", window: 2, lambda: 80, epochs: 2, calibration: 0 },
    Round { games: 80_000, search: "depth=3", window: 2, lambda: 80, epochs: 2, calibration: 0 },
    Round { games: 80_000, search: "depth=3", window: 2, lambda: 85, epochs: 2, calibration: 2000 },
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
];

impl<V: Variant> Learner for Position<V> {
    const MARK: Option<&str> = Some(V::NAME);
    const ROUNDS: &[Round] = if V::INTERNATIONAL { POLISH_ROUNDS } else { ENGLISH_ROUNDS };
    const ONWARD_RATE: Option<f32> = Some(0.7);
    const ERROR_UNIT: &str = "hundredths of a point";

    fn play_to_learn(engine: &mut Engine<Self>, rng: &mut ChaCha8Rng) -> PlayedGame {
        self_play::play(engine, rng)
    }

    fn fit(fitting: &Fitting, watch: Watch) -> Result<Fitted> {
        let from = fitting.from.map(|start| match start {
            Start::BuiltIn => Ok(Weights::built_in()),
            Start::File(path) => Weights::<V>::read(path),
        });
        let from = from.transpose().map_err(Error::msg)?;
        let mut sets = samples::read(fitting.games, fitting.lambda)?;
        let weights = fit::run(fitting, from.as_ref(), &mut sets.training, watch)?;
        Ok(Fitted {
            bytes: weights.bytes().to_vec(),
            positions: sets.training.len(),
            error: fit::mean_error(&weights, &sets.held_out),
            earlier_error: from.map(|from| fit::mean_error(&from, &sets.held_out)),
            remark: format!(" A man is worth {:.2}.", fit::worth_of_a_man(&weights, &sets.held_out)),
        })
    }

    fn calibrate(&Calibration { weights, games, lambda, positions, seed }: &Calibration, watch: Watch) -> Result<()> {
        calibrate::calibrate(weights, &samples::read::<V>(games, lambda)?.held_out, positions, seed, watch)
    }
}
