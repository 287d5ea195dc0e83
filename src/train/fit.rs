//! Fitting the network to labelled positions, and measuring the result.

use std::path::Path;

use anyhow::{Context, Result};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use super::model::{Model, Rates};
use super::samples::Sample;
use super::watch::Watch;
use crate::reversi::eval::Evaluator;
use crate::reversi::eval::learned::Learned;
use crate::reversi::eval::weights::Weights;
use crate::reversi::kernel::{Kernel, KernelChoice, with_kernel};

/// The rates change, and progress is told, after this many samples.
const CHUNK: usize = 1 << 14;
/// Both fall in a straight line to zero. Half or twice as much gives nearly the same error.
const FIRST_RATES: Rates = Rates { rows: 0.03, heads: 0.004 };
/// A row that one position in a thousand selects still learns at nearly the full rate.
const RARE: f32 = 0.001;

/// Weights that fit `samples`, which are left shuffled.
pub(crate) fn fit(samples: &mut [Sample], epochs: u32, seed: u64, watch: Watch) -> Result<Weights> {
    with_kernel!(KernelChoice::chosen(), |kernel| fit_with(kernel, samples, epochs, seed, watch))
}

fn fit_with<K: Kernel>(kernel: K, samples: &mut [Sample], epochs: u32, seed: u64, watch: Watch) -> Result<Weights> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut model = Model::new(&mut rng)?;
    let total = samples.len() as u64 * u64::from(epochs);
    let mut done = 0;
    for epoch in 0..epochs {
        samples.shuffle(&mut rng);
        if epoch == 0 {
            set_row_rates(kernel, &mut model, samples);
        }
        for chunk in samples.chunks(CHUNK) {
            watch.report(done, total)?;
            let left = 1.0 - done as f32 / total as f32;
            learn(kernel, &mut model, chunk, Rates { rows: left * FIRST_RATES.rows, heads: left * FIRST_RATES.heads });
            done += chunk.len() as u64;
        }
    }
    Ok(model.quantised())
}

/// Slows each row down by the root of how often it is selected, as Adagrad would.
fn set_row_rates<K: Kernel>(kernel: K, model: &mut Model, shuffled: &[Sample]) {
    let counted = &shuffled[..shuffled.len().min(1 << 20)];
    let mut counts = vec![0u32; model.row_rates.len()];
    kernel.run(
        #[inline(always)]
        || {
            for sample in counted {
                model.inputs(kernel, sample.board()).stored_rows().for_each(|row| counts[row] += 1);
            }
        },
    );
    for (rate, count) in model.row_rates.iter_mut().zip(counts) {
        *rate = (RARE / (RARE + count as f32 / counted.len() as f32)).sqrt();
    }
}

fn learn<K: Kernel>(kernel: K, model: &mut Model, chunk: &[Sample], rates: Rates) {
    kernel.run(
        #[inline(always)]
        || {
            // The next sample's rows load while this one is learned.
            let mut inputs = model.inputs(kernel, chunk[0].board());
            for (at, sample) in chunk.iter().enumerate() {
                let next = model.inputs(kernel, chunk[(at + 1).min(chunk.len() - 1)].board());
                model.prefetch(&next);
                model.learn(&inputs, sample.label(), rates);
                inputs = next;
            }
        },
    );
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

pub(crate) fn save(weights: &Weights, path: &Path) -> Result<()> {
    crate::atomic_file::write(path, weights.bytes()).with_context(|| format!("can't write {}", path.display()))
}
