//! Fitting the network to labelled positions, and measuring the result.

use anyhow::{Context, Result};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use super::descent::{Descent, Rates};
use super::model::Model;
use super::samples::Sample;
use crate::cpu::{KernelChoice, with_kernel};
use crate::reversi::eval::Evaluator;
use crate::reversi::eval::learned::Learned;
use crate::reversi::eval::weights::Weights;
use crate::reversi::kernel::Kernel;
use crate::train::fitting::Fitting;
use crate::train::watch::Watch;

/// The rates change, and progress is told, after this many samples.
const CHUNK: usize = 1 << 14;
/// Both fall in a straight line to zero. Half or twice as much gives nearly the same error.
const FIRST_RATES: Rates = Rates { rows: 0.03, heads: 0.004 };

/// Weights that fit `samples`, which are left shuffled. They keep the error model of those that they go on `from`.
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
        descent.learn(chunk, Rates { rows: scale * FIRST_RATES.rows, heads: scale * FIRST_RATES.heads });
    })?;
    Ok(descent.model.quantised())
}

/// The mean distance, in discs, between the evaluation as the engine runs it and the labels.
pub(crate) fn mean_error(weights: &Weights, samples: &[Sample]) -> Result<f64> {
    let learned = Learned::new(weights).map_err(anyhow::Error::msg)?;
    let error = |sample: &Sample| {
        let (board, state) = (sample.board(), learned.state(sample.board()));
        let score =
            with_kernel!(KernelChoice::chosen(), |kernel| learned.evaluate(kernel, &state, board, kernel.moves(board)));
        (score - sample.label()).to_f64().abs()
    };
    Ok(samples.iter().map(error).sum::<f64>() / samples.len() as f64)
}
