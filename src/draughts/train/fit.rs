//! Fitting the network of draughts to labelled positions, and measuring the result.

use anyhow::Result;
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use super::model::{Model, Rates};
use super::samples::{Sample, points_of};
use crate::cpu::KernelChoice;
use crate::draughts::Variant;
use crate::draughts::network::Network;
use crate::draughts::network::weights::Weights;
use crate::learning::fitting::Fitting;
use crate::learning::watch::Watch;

/// The number of samples between learning-rate updates and progress reports.
const CHUNK: usize = 1 << 16;
/// The initial learning rates. They decay linearly to 0.
const FIRST_RATES: Rates = Rates { rows: 0.02, patterns: 0.1, heads: 0.015 };

/// Trains weights on `samples`, starting from `from` or at random. Leaves `samples` shuffled.
pub(super) fn run<V: Variant>(
    fitting: &Fitting,
    from: Option<&Weights<V>>,
    samples: &mut [Sample<V>],
    watch: Watch,
) -> Result<Weights<V>> {
    let mut rng = ChaCha8Rng::seed_from_u64(fitting.seed);
    let mut model = from.map_or_else(|| Model::random(&mut rng), Model::from_weights);
    samples.shuffle(&mut rng);
    fitting.for_each_chunk(samples, CHUNK, &mut rng, watch, |chunk, scale| {
        let Rates { rows, patterns, heads } = FIRST_RATES;
        let rates = Rates { rows: scale * rows, patterns: scale * patterns, heads: scale * heads };
        KernelChoice::chosen().enable(
            #[inline(always)]
            || {
                for sample in chunk {
                    model.learn(sample, rates);
                }
            },
        );
        model.limit();
    })?;
    let weights = model.quantised();
    Ok(from.map(|from| weights.with_margins(&from.margins())).unwrap_or(weights))
}

/// The mean absolute error of the quantised network against the labels, in hundredths of a point.
pub(super) fn mean_error<V: Variant>(weights: &Weights<V>, samples: &[Sample<V>]) -> f64 {
    let network = Network::new(weights.clone());
    let error = |sample: &Sample<V>| f64::from(points_of::<V>(network.evaluate(sample.inputs)) - sample.points).abs();
    100.0 * samples.iter().map(error).sum::<f64>() / samples.len() as f64
}

/// The mean drop in score when a man is removed from an early position with equal material.
pub(super) fn worth_of_a_man<V: Variant>(weights: &Weights<V>, samples: &[Sample<V>]) -> f64 {
    let network = Network::new(weights.clone());
    let (mut losses, mut men) = (0.0, 0_u32);
    for Sample { inputs, .. } in
        samples.iter().filter(|sample| sample.inputs.stage() == 0 && sample.inputs.lead() == [0, 0])
    {
        for poorer in inputs.with_each_man_removed() {
            losses += (network.evaluate(*inputs) - network.evaluate(poorer)).to_f64();
            men += 1;
        }
    }
    losses / f64::from(men.max(1))
}
