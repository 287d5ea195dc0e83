//! Fitting the network to labelled positions, and measuring the result.

use anyhow::{Context, Error, Result};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::{IteratorRandom, SliceRandom};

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
use crate::reversi::square::Squares;

/// The rates change, and progress is told, after this many samples.
const CHUNK: usize = 1 << 14;
/// Both fall in a straight line to zero. Half or twice as much gives nearly the same error.
const FIRST_RATES: Rates = Rates { rows: 0.045, heads: 0.004 };
/// Weights of format 1 have another shape. The built-in ones first learn their scores, on this many neighbours of each sample.
const SEEDING_EPOCHS: u32 = 8;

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
    let teacher = from.filter(|from| from.is_first_format());
    let built_in = teacher.map(|_| Weights::built_in()).transpose().map_err(Error::msg)?;
    let start = built_in.as_ref().or(from);
    let model = start.map_or_else(|| Model::random(&mut rng), Model::from_weights)?;
    samples.shuffle(&mut rng);
    let mut descent = Descent::new(kernel, model, samples);
    if let Some(teacher) = teacher {
        let teacher = Learned::new(teacher).map_err(Error::msg)?;
        let mut choices = rng.fork();
        Fitting { epochs: SEEDING_EPOCHS, ..*fitting }.for_each_chunk(
            samples,
            CHUNK,
            &mut rng,
            watch,
            |chunk, scale| {
                descent.learn(&lessons(kernel, &teacher, chunk, &mut choices), FIRST_RATES.scaled(scale));
            },
        )?;
    }
    fitting.for_each_chunk(samples, CHUNK, &mut rng, watch, |chunk, scale| {
        descent.learn(chunk, FIRST_RATES.scaled(scale))
    })?;
    Ok(descent.model.quantised())
}

/// A position one random move after each of `samples`, labelled with the static score of the `teacher`.
fn lessons<K: Kernel>(kernel: K, teacher: &Learned, samples: &[Sample], rng: &mut ChaCha8Rng) -> Vec<Sample> {
    let lesson = |sample: &Sample| {
        let square = Squares(kernel.moves(sample.board())).choose(rng)?;
        let board = sample.board().played(square, kernel.flips(sample.board(), square));
        let moves = kernel.moves(board);
        (moves != 0).then(|| Sample::new(board, teacher.estimate(kernel, &teacher.state(board), board, moves).score))
    };
    samples.iter().filter_map(lesson).collect()
}

/// The mean distance, in discs, between the evaluation as the engine runs it and the labels.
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
