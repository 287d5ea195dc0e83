//! What training asks of a game.

use std::path::{Path, PathBuf};

use anyhow::Result;
use rand::rngs::ChaCha8Rng;

use super::data::PlayedGame;
use super::watch::Watch;
use crate::engine::{Engine, Searchable};

/// A game whose evaluation is learned.
pub(crate) trait Learner: Searchable {
    /// What its files of games are marked with. The first game to learn has no mark.
    const MARK: Option<&str>;
    /// The recipe. Its first round is played by the classic evaluation.
    const ROUNDS: &[Round];
    /// A round goes on from the last one's weights at this share of the learning rate. `None` fits each afresh.
    const ONWARD_RATE: Option<f32>;
    const ERROR_UNIT: &str;

    fn play_to_learn(engine: &mut Engine<Self>, rng: &mut ChaCha8Rng) -> PlayedGame;

    fn fit(fitting: &Fitting, watch: Watch) -> Result<Fitted>;

    /// Adds to a weights file the margins of the selective search.
    fn calibrate(calibration: &Calibration, watch: Watch) -> Result<()>;
}

pub(crate) struct Round {
    pub(super) games: u64,
    /// The players' settings.
    pub(super) search: &'static str,
    /// How many rounds' games the fit uses, this one included.
    pub(super) window: usize,
    /// High at first, so that final results reach the opening in few rounds.
    pub(super) lambda: u8,
    pub(super) epochs: u32,
    /// Positions to calibrate on, if any.
    pub(super) calibration: u64,
}

/// Weights to go on from.
#[derive(Clone, Copy)]
pub(crate) enum Start<'a> {
    BuiltIn,
    File(&'a Path),
}

pub(crate) struct Fitting<'a> {
    pub(crate) games: &'a [PathBuf],
    /// The percentage of a label that comes from later in the game.
    pub(crate) lambda: u8,
    /// `None` begins with random weights.
    pub(crate) from: Option<Start<'a>>,
    /// Multiplies the learning rates.
    pub(crate) rate: f32,
    pub(crate) epochs: u32,
    pub(crate) seed: u64,
    /// The result is the same for any number.
    pub(crate) threads: usize,
}

pub(crate) struct Fitted {
    /// Of the weights file.
    pub(crate) bytes: Vec<u8>,
    pub(crate) positions: usize,
    /// On the held-out games.
    pub(crate) error: f64,
    /// That of the weights that it went on from.
    pub(crate) earlier_error: Option<f64>,
    /// What else there is to tell, each sentence after a space.
    pub(crate) remark: String,
}

pub(crate) struct Calibration<'a> {
    pub(crate) weights: &'a Path,
    /// Their held-out positions are searched.
    pub(crate) games: &'a [PathBuf],
    pub(crate) lambda: u8,
    pub(crate) positions: u64,
    pub(crate) seed: u64,
}
