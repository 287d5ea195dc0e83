//! Calibrates ProbCut: measures the differences between shallow and deep searches, and fits the error model to them.

use std::path::Path;

use anyhow::{Result, ensure};
use nalgebra::{SMatrix, SVector};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use super::samples::Sample;
use crate::atomic_file::{self, unwritable};
use crate::cpu::Portable;
use crate::engine::settings::Eval;
use crate::engine::{Engine, Request, Settings};
use crate::game::{Colour, Score};
use crate::learning::watch::Watch;
use crate::reversi::eval::Evaluator;
use crate::reversi::eval::errors::{ERROR_TERMS, ErrorModel, TERM_ONE, TYPICAL_UNCERTAINTY};
use crate::reversi::eval::learned::Learned;
use crate::reversi::eval::weights::Weights;
use crate::reversi::{Position, Rules};
use crate::search::eval_cache::Estimate;
use crate::search::tree::Depth;

/// The deepest search sampled. Going on to depth 12 changes neither a deep search's nodes nor match results.
const MAX_DEPTH: Depth = 9;
/// Up to this many empties the exact score is sampled too.
const MAX_SOLVED_EMPTIES: u32 = 19;

/// The difference between the scores of a shallow and a deep search of one position.
struct Difference {
    empties: u32,
    uncertainty: u8,
    shallow: Depth,
    deep: Depth,
    discs: f64,
}

/// Gives the weights in `path` the error model that lets them search selectively.
pub(crate) fn calibrate(path: &Path, samples: &[Sample], count: u64, seed: u64, watch: Watch) -> Result<()> {
    let mut weights = Weights::read(path).map_err(anyhow::Error::msg)?;
    weights.set_errors(measure(path, samples, count, seed, watch)?);
    Ok(atomic_file::write(path, weights.bytes()).map_err(unwritable(path))?)
}

/// Searches `count` of the samples at every depth, without selectivity.
fn measure(weights: &Path, samples: &[Sample], count: u64, seed: u64, watch: Watch) -> Result<ErrorModel> {
    let eval = Some(Eval::File(weights.into()));
    let mut settings =
        Settings { eval, selective: Some(false), threads: Some(1), hash_mib: Some(16), ..Settings::default() };
    let mut engine = Engine::<Position>::new(&settings)?;
    let learned = Learned::from_file(weights).map_err(anyhow::Error::msg)?;
    let is_undecided = |sample: &&Sample| sample.is_undecided() && sample.board().empties() >= 10;
    let open: Vec<_> = samples.iter().filter(is_undecided).collect();
    ensure!(!open.is_empty(), "there are too few games to calibrate on; play more");

    let mut differences = Vec::new();
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    for (done, sample) in (0..count).zip(std::iter::from_fn(|| open.choose(&mut rng))) {
        watch.report(done, count)?;
        let (board, empties) = (sample.board(), sample.board().empties());
        let position = Position::from_discs(board.own, board.opponent, Colour::Black, Rules::Modern);
        let Estimate { score, uncertainty } =
            learned.estimate(Portable, &learned.state(board), board, position.legal_squares());
        let mut scores = vec![(0, score)];
        engine.clear();
        for depth in
            (1..=MAX_DEPTH.min(empties as Depth - 1)).chain((empties <= MAX_SOLVED_EMPTIES).then_some(empties as Depth))
        {
            settings.depth = Some(depth as u32);
            engine.configure(&settings)?;
            let score = engine.judge(&position, &Request::default()).score;
            // Scores swing with who moves last, so ProbCut compares depths of equal parity.
            for &(shallow, earlier) in scores.iter().filter(|(shallow, _)| (depth - shallow) % 2 == 0) {
                differences.push(Difference {
                    empties,
                    uncertainty,
                    shallow,
                    deep: depth,
                    discs: (score - earlier).to_f64(),
                });
            }
            scores.push((depth, score));
        }
    }
    Ok(least_squares(&differences))
}

/// Fits the model to the absolute differences by ridge regression.
fn least_squares(differences: &[Difference]) -> ErrorModel {
    const RIDGE: f64 = 1.0;
    const TERMS: usize = 2 * ERROR_TERMS;
    // The ratio of standard deviation to mean absolute deviation in a normal distribution.
    let deviation_per_size = std::f64::consts::FRAC_PI_2.sqrt();
    let mut matrix = SMatrix::<f64, TERMS, TERMS>::identity() * RIDGE;
    let mut target = SVector::<f64, TERMS>::zeros();
    for &Difference { empties, uncertainty, shallow, deep, discs } in differences {
        let plain = ErrorModel::terms(empties, shallow, deep).map(|term| f64::from(term) / f64::from(TERM_ONE));
        let by_uncertainty = plain.map(|term| term * f64::from(uncertainty) / f64::from(TYPICAL_UNCERTAINTY));
        let terms = SVector::from_iterator(plain.into_iter().chain(by_uncertainty));
        matrix.ger(1.0, &terms, &terms, 1.0);
        target += terms * discs.abs() * deviation_per_size;
    }
    let coefficients = matrix.cholesky().expect("the ridge makes the matrix positive definite").solve(&target);
    let from =
        |first: usize| std::array::from_fn(|term| (coefficients[first + term] * f64::from(Score::UNIT)).round() as i16);
    ErrorModel { plain: from(0), by_uncertainty: from(ERROR_TERMS) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fit_recovers_the_model_that_made_the_differences() {
        let truth = ErrorModel {
            plain: [200, -50, 30, 150, 20, -40, 200, -90, 10],
            by_uncertainty: [20, 10, 0, 100, -20, 30, 150, 40, -10],
        };
        let deviation = |model: &ErrorModel, it: &Difference| {
            model.deviation(it.empties, it.uncertainty, it.shallow, it.deep).to_f64()
        };
        let mut differences = Vec::new();
        for (empties, shallow) in (10..58).flat_map(|empties| (0..8).map(move |shallow| (empties, shallow))) {
            for (gap, uncertainty) in (1..6).flat_map(|gap| (1..12).map(move |uncertainty| (2 * gap, 10 * uncertainty)))
            {
                let mut difference = Difference { empties, uncertainty, shallow, deep: shallow + gap, discs: 0.0 };
                difference.discs = -deviation(&truth, &difference) / std::f64::consts::FRAC_PI_2.sqrt();
                differences.push(difference);
            }
        }
        let fitted = least_squares(&differences);
        assert!(
            differences.iter().all(|it| (deviation(&fitted, it) - deviation(&truth, it)).abs() < 0.1),
            "{fitted:?}"
        );
    }
}
