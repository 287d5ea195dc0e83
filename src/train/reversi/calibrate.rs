//! Measuring how far shallow searches stray from deep ones, and fitting ProbCut's error model to that.

use std::collections::BTreeMap;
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
use crate::reversi::eval::Evaluator;
use crate::reversi::eval::errors::{ERROR_TERMS, ErrorModel, TERM_ONE};
use crate::reversi::eval::learned::Learned;
use crate::reversi::eval::weights::Weights;
use crate::reversi::{Position, Rules};
use crate::search::tree::Depth;
use crate::train::watch::Watch;

const DEEPEST: Depth = 9;
/// Up to this many empties the exact score is sampled too.
const MOST_SOLVED: u32 = 19;
/// Margins matter where games are still open.
const MOST_LOPSIDED: Score = Score::whole(30);

/// The sum of squared differences and their count, by empties, shallow depth and deep depth.
type Cells = BTreeMap<(u32, Depth, Depth), (f64, f64)>;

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
    let is_open = |sample: &&Sample| sample.label().0.abs() <= MOST_LOPSIDED.0 && sample.board().empties() >= 10;
    let open: Vec<_> = samples.iter().filter(is_open).collect();
    ensure!(!open.is_empty(), "there are too few games to calibrate on; play more");

    let mut cells = Cells::new();
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    for (done, sample) in (0..count).zip(std::iter::from_fn(|| open.choose(&mut rng))) {
        watch.report(done, count)?;
        let (board, empties) = (sample.board(), sample.board().empties());
        let position = Position::from_discs(board.own, board.opponent, Colour::Black, Rules::Modern);
        let mut scores = vec![(0, learned.evaluate(Portable, &learned.state(board), board, position.legal_squares()))];
        engine.clear();
        for depth in (1..=DEEPEST).chain((empties <= MOST_SOLVED).then_some(empties as Depth)) {
            settings.depth = Some(depth as u32);
            engine.configure(&settings)?;
            let score = engine.judge(&position, &Request::default()).score;
            // Scores swing with who moves last, so ProbCut compares depths of equal parity.
            for &(shallow, earlier) in scores.iter().filter(|(shallow, _)| (depth - shallow) % 2 == 0) {
                let cell = cells.entry((empties, shallow, depth)).or_default();
                *cell = (cell.0 + (score - earlier).to_f64().powi(2), cell.1 + 1.0);
            }
            scores.push((depth, score));
        }
    }
    Ok(least_squares(&cells))
}

/// The model nearest to each cell's deviation, weighted by its count.
fn least_squares(cells: &Cells) -> ErrorModel {
    const RIDGE: f64 = 0.1;
    let mut matrix = SMatrix::<f64, ERROR_TERMS, ERROR_TERMS>::identity() * RIDGE;
    let mut target = SVector::<f64, ERROR_TERMS>::zeros();
    for (&(empties, shallow, deep), &(squares, count)) in cells {
        let terms = SVector::from(ErrorModel::terms(empties, shallow, deep).map(f64::from)) / f64::from(TERM_ONE);
        matrix.ger(count, &terms, &terms, 1.0);
        target += terms * (squares * count).sqrt();
    }
    let coefficients = matrix.cholesky().expect("the ridge makes the matrix positive definite").solve(&target);
    ErrorModel(std::array::from_fn(|term| (coefficients[term] * f64::from(Score::UNIT)).round() as i16))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fit_recovers_the_model_that_made_the_cells() {
        let truth = ErrorModel([200, -50, 30, 250, 20, -40, 300, -90, 10]);
        let keys = (10..58).flat_map(|empties| {
            (0..8).flat_map(move |shallow| (1..6).map(move |gap| (empties, shallow, shallow + 2 * gap)))
        });
        let deviation = |model: &ErrorModel, (empties, shallow, deep)| model.deviation(empties, shallow, deep).to_f64();
        let cells: Cells = keys.map(|key| (key, (50.0 * deviation(&truth, key).powi(2), 50.0))).collect();
        let fitted = least_squares(&cells);
        assert!(cells.keys().all(|&key| (deviation(&fitted, key) - deviation(&truth, key)).abs() < 0.05), "{fitted:?}");
    }
}
