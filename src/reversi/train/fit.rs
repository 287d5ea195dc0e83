//! Fitting the network to labelled positions, and measuring the result.

use anyhow::{Context, Error, Result};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use super::descent::{Descent, Rates};
use super::model::Model;
use super::samples::Sample;
use crate::cpu::{KernelChoice, with_kernel};
use crate::learning::fitting::Fitting;
use crate::learning::watch::Watch;
use crate::reversi::eval::Evaluator;
use crate::reversi::eval::learned::Learned;
use crate::reversi::eval::weights::Weights;
use crate::reversi::kernel::Kernel;

/// The learning rates are updated, and progress is reported, after this many samples.
const CHUNK: usize = 1 << 14;
/// The initial learning rates, which decay linearly to 0. Halving or doubling them gives nearly the same error.
const INITIAL_RATES: Rates = Rates { rows: 0.045, heads: 0.004 };

/// Fits weights to `samples`, which are left shuffled. If `from` is given, starts from it and keeps its error model.
pub(super) fn run(fitting: &Fitting, from: Option<&Weights>, samples: &mut [Sample], watch: Watch) -> Result<Weights> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(fitting.threads).build();
    let pool = pool.with_context(|| format!("can't start {} threads; ask for fewer", fitting.threads))?;
    let mut weights =
        pool.install(|| with_kernel!(KernelChoice::chosen(), |kernel| descend(kernel, fitting, from, samples, watch)))?;
    if let Some(from) = from {
        weights.set_errors(from.errors());
    }
    Ok(weights)
}

fn descend<K: Kernel>(
    kernel: K,
    fitting: &Fitting,
    from: Option<&Weights>,
    samples: &mut [Sample],
    watch: Watch,
) -> Result<Weights> {
    let mut rng = ChaCha8Rng::seed_from_u64(fitting.seed);
    let model = from.map_or_else(|| Model::random(&mut rng), Model::from_weights)?;
    samples.shuffle(&mut rng);
    let mut descent = Descent::new(kernel, model, samples);
    fitting.for_each_chunk(samples, CHUNK, &mut rng, watch, |chunk, scale| {
        descent.learn(chunk, INITIAL_RATES.scaled(scale))
    })?;
    Ok(descent.model.quantised())
}

/// The mean absolute error, in discs, of the quantised network against the labels.
pub(crate) fn mean_error(weights: &Weights, samples: &[Sample]) -> Result<f64> {
    let learned = Learned::new(weights).map_err(Error::msg)?;
    let error = |sample: &Sample| {
        let (board, state) = (sample.board(), learned.state(sample.board()));
        let score = with_kernel!(KernelChoice::chosen(), |kernel| learned
            .estimate(kernel, &state, board, kernel.moves(board))
            .score);
        (score - sample.label()).to_f64().abs()
    };
    Ok(samples.iter().map(error).sum::<f64>() / samples.len() as f64)
}
