//! What training asks of a game.

use std::path::Path;

use anyhow::Result;
use rand::rngs::ChaCha8Rng;

use super::data::{PlayedGame, Turn};
use super::fitting::Fitting;
use super::watch::Watch;
use crate::engine::{Engine, Searchable};

/// A game whose evaluation is learned.
pub(crate) trait Learner: Searchable {
    /// A labelled position.
    type Sample;
    type Weights;

    /// What its files of games are marked with. The first game to learn has no mark.
    const MARK: Option<&str>;
    /// The recipe. Its first round is played by the classic evaluation.
    const ROUNDS: &[Round];
    /// A round goes on from the last one's weights at this share of the learning rate. `None` fits each afresh.
    const ONWARD_RATE: Option<f32>;
    const ERROR_UNIT: &str;

    fn play_to_learn(engine: &mut Engine<Self>, rng: &mut ChaCha8Rng) -> PlayedGame;

    /// Adds the samples of the game that has `number` in its batch. `None` if the game is not legal.
    /// `lambda` is the percentage of a label that comes from later in the game.
    fn label(number: usize, game: &[Turn], lambda: u8, samples: &mut Vec<Self::Sample>) -> Option<()>;

    /// Gives a position that several games reached one sample, and holds out none that is trained on.
    fn merge_repeats(_training: &mut Vec<Self::Sample>, _held_out: &mut Vec<Self::Sample>) {}

    fn weights(start: Start) -> Result<Self::Weights, String>;

    /// Those of a weights file.
    fn bytes(weights: &Self::Weights) -> &[u8];

    /// Weights that fit `samples`, which are left shuffled. They keep the margins of those that they go on `from`.
    fn fit(
        fitting: &Fitting,
        from: Option<&Self::Weights>,
        samples: &mut [Self::Sample],
        watch: Watch,
    ) -> Result<Self::Weights>;

    /// The mean distance, in `ERROR_UNIT`, between the evaluation as the engine runs it and the labels.
    fn mean_error(weights: &Self::Weights, samples: &[Self::Sample]) -> Result<f64>;

    /// What else there is to tell of a fit, each sentence after a space.
    fn remark(_weights: &Self::Weights, _held_out: &[Self::Sample]) -> String {
        String::new()
    }

    /// Adds to the weights in `path` the margins of the selective search, from searches of `count` of the samples.
    fn calibrate(path: &Path, samples: &[Self::Sample], count: u64, seed: u64, watch: Watch) -> Result<()>;
}

pub(crate) struct Round {
    pub(crate) games: u64,
    /// The players' settings.
    pub(crate) search: &'static str,
    /// How many rounds' games the fit uses, this one included.
    pub(crate) window: usize,
    /// High at first, so that final results reach the opening in few rounds.
    pub(crate) lambda: u8,
    pub(crate) epochs: u32,
    /// Positions to calibrate on, if any.
    pub(crate) calibration: u64,
}

/// Weights to go on from.
#[derive(Clone, Copy)]
pub(crate) enum Start<'a> {
    BuiltIn,
    File(&'a Path),
}
