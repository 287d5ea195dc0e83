//! Fitting ProbCut's margins to the measured differences between shallow and deep searches.

use std::path::Path;

use anyhow::{Error, Result, ensure};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use super::samples::Sample;
use crate::atomic_file::{self, unwritable};
use crate::draughts::margins::{FIRST_PROBCUT_DEPTH, Margin, probcut_depth};
use crate::draughts::network::inputs::STAGES;
use crate::draughts::network::weights::Weights;
use crate::draughts::{Position, Variant};
use crate::engine::settings::Eval;
use crate::engine::{Engine, Request, Settings};
use crate::learning::watch::Watch;
use crate::search::tree::Depth;

const MAX_DEPTH: Depth = 8;
/// Only positions with an expected score in this range are used, since margins matter in undecided games.
const OPEN: std::ops::Range<f32> = 0.2..0.8;
/// Errors are capped at 1 man, so a shot that the shallow search missed counts the same whatever it wins.
const MAX_ERROR: f64 = 1.0;
/// Margins are proportional to the depth plus this offset. The mean error hardly grows with depth, but a margin must: a
/// wrong cut-off high in the tree costs more.
const DEPTH_OFFSET: i16 = 3;

/// Fits the margins from full-width searches of `count` samples, and writes them into the weights file at `path`.
pub(super) fn calibrate<V: Variant>(
    path: &Path,
    samples: &[Sample<V>],
    count: u64,
    seed: u64,
    watch: Watch,
) -> Result<()> {
    let weights = Weights::<V>::read(path).map_err(Error::msg)?;
    let mut settings = Settings {
        eval: Some(Eval::File(path.into())),
        ..Settings::parse("selective=off,tables=0,threads=1,hash=16", &[])?
    };
    let mut engine = Engine::<Position<V>>::new(&settings)?;
    let open: Vec<_> = samples.iter().filter(|sample| OPEN.contains(&sample.points)).collect();
    ensure!(!open.is_empty(), "there are too few games to calibrate on; play more");

    let mut errors: [Vec<(Depth, f64)>; STAGES] = Default::default();
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    for (done, sample) in (0..count).zip(std::iter::from_fn(|| open.choose(&mut rng))) {
        watch.report(done, count)?;
        engine.clear();
        let (position, mut scores) = (Position::from_inputs(sample.inputs), Vec::new());
        for depth in 0..=MAX_DEPTH {
            settings.depth = Some(depth as u32);
            engine.configure(&settings)?;
            scores.push(engine.judge(&position, &Request::default()).score.to_f64());
        }
        let error = |depth: Depth| (scores[depth as usize] - scores[probcut_depth(depth) as usize]).abs();
        errors[sample.inputs.stage()]
            .extend((FIRST_PROBCUT_DEPTH..=MAX_DEPTH).map(|depth| (depth, error(depth).min(MAX_ERROR))));
    }
    let margins = errors.map(|errors| least_squares(&errors).unwrap_or(Margin::CAUTIOUS));
    Ok(atomic_file::write(path, weights.with_margins(&margins).bytes()).map_err(unwritable(path))?)
}

/// The least-squares fit of a margin proportional to `depth + DEPTH_OFFSET`. `None` if `errors` is empty.
fn least_squares(errors: &[(Depth, f64)]) -> Option<Margin> {
    let plies = |depth: Depth| f64::from(depth + Depth::from(DEPTH_OFFSET));
    let products: f64 = errors.iter().map(|&(depth, error)| plies(depth) * error).sum();
    let squares: f64 = errors.iter().map(|&(depth, _)| plies(depth).powi(2)).sum();
    let per_ply = (products / squares * f64::from(Margin::MAN)).round() as i16;
    (!errors.is_empty()).then_some(Margin { base: DEPTH_OFFSET * per_ply, per_ply })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fit_recovers_the_line_that_the_errors_scatter_about() {
        let about = |depth: Depth| [-0.03, 0.03].map(|noise| (depth, 0.06 + 0.02 * f64::from(depth) + noise));
        let errors: Vec<_> = (3..=8).flat_map(about).collect();
        assert_eq!(least_squares(&errors), Some(Margin { base: 600, per_ply: 200 }));
        assert_eq!(least_squares(&[]), None);
    }
}
