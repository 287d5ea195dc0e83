//! What training asks of a game.

use std::path::Path;

use anyhow::Result;
use rand::rngs::ChaCha8Rng;

use super::data::{PlayedGame, Turn};
use super::fitting::Fitting;
use super::repeats::Labelled;
use super::watch::Watch;
use crate::engine::{Engine, Searchable};

/// A game whose evaluation is learned.
pub(crate) trait Learner: Searchable {
    type Sample: Labelled;
    type Weights;

    /// The game's name in the origin of its self-play files. Reversi's files have none.
    const MARK: Option<&str>;
    /// The training schedule. The classic evaluation plays its first round.
    const ROUNDS: &[Round];
    /// If set, each round starts from the previous round's weights, with the learning rate times this factor. `None`
    /// fits each round from scratch.
    const ONWARD_RATE: Option<f32>;
    const ERROR_UNIT: &str;

    fn play_to_learn(engine: &mut Engine<Self>, rng: &mut ChaCha8Rng) -> PlayedGame;

    /// Adds the samples of `game`, whose index in its batch is `number`. Returns `None` if the game is not legal.
    /// `lambda` is the percentage of a label that comes from later in the game.
    fn label(number: usize, game: &[Turn], lambda: u8, samples: &mut Vec<Self::Sample>) -> Option<()>;

    fn weights(start: Start) -> Result<Self::Weights, String>;

    /// The contents of the weights file.
    fn bytes(weights: &Self::Weights) -> &[u8];

    /// Fits weights to `samples`, which are left shuffled. If `from` is given, starts from it and keeps its ProbCut
    /// margins.
    fn fit(
        fitting: &Fitting,
        from: Option<&Self::Weights>,
        samples: &mut [Self::Sample],
        watch: Watch,
    ) -> Result<Self::Weights>;

    /// The mean absolute error, in `ERROR_UNIT`, of the engine's evaluation against the labels.
    fn mean_error(weights: &Self::Weights, samples: &[Self::Sample]) -> Result<f64>;

    /// Extra sentences for the report of a fit, each preceded by a space.
    fn remark(_weights: &Self::Weights, _held_out: &[Self::Sample]) -> String {
        String::new()
    }

    /// Adds ProbCut margins to the weights in `path`, measured by searching `count` of the samples.
    fn calibrate(path: &Path, samples: &[Self::Sample], count: u64, seed: u64, watch: Watch) -> Result<()>;
}

pub(crate) struct Round {
    pub(crate) games: u64,
    /// The players' settings.
    pub(crate) search: &'static str,
    /// How many rounds' games the fit uses, this one included.
    pub(crate) window: usize,
    /// TD(lambda)'s lambda, in percent. It is high at first, so that final results reach the opening in few rounds.
    pub(crate) lambda: u8,
    pub(crate) epochs: u32,
    /// How many positions to calibrate ProbCut on. 0 skips calibration.
    pub(crate) calibration: u64,
}

/// The weights that a fit starts from.
#[derive(Clone, Copy)]
pub(crate) enum Start<'a> {
    BuiltIn,
    File(&'a Path),
}
