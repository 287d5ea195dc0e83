//! Texel-style tuning of the classic evaluation: self-play, then logistic regression on the results.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};

use nalgebra::{SMatrix, SVector};
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::draughts::eval::{TERMS, WEIGHT_NAMES, WHOLE};
use crate::draughts::{Position, Rules, Variant};
use crate::engine::EnginePool;
use crate::engine::{Engine, Request, Settings, SettingsError};
use crate::game::{Game, Score};

/// Random moves vary the games, and their blunders show what a man is worth.
const RANDOM_PLIES: std::ops::RangeInclusive<u32> = 4..=12;
/// Positions after more idle plies than this are skipped: shuffling kings would fill the samples with one position.
const MOST_IDLE_PLIES: u8 = 10;
/// 1 - λ in TD(λ): a position's target is the next position's, moved 6% of the way to its own search score. The result
/// then reaches back some dozens of plies, with less noise from later blunders.
const TRUST_IN_SEARCH: f64 = 0.06;
/// What a man adds to the log-odds of winning.
const ODDS_OF_A_MAN: f64 = 1.2;
const NEWTON_STEPS: usize = 7;
/// L2 regularisation, which pulls a weight towards 0 if the games say nothing about it.
const RIDGE: f64 = 30.0;

/// A weight for each term, in men.
pub(crate) type Tuned = [f64; TERMS];
type Vector = SVector<f64, TERMS>;

/// The initial weights, so that tuning does not depend on the built-in ones.
pub(crate) const MATERIAL_ALONE: Tuned = {
    let mut weights = [0.0; TERMS];
    (weights[0], weights[1]) = (1.0, 2.0);
    weights
};

/// A quiet position, and the points that the side to move could expect.
pub(crate) struct Sample {
    features: [i16; TERMS],
    points: f32,
}

/// One round of self-play.
pub(crate) struct Round<'a> {
    pub(crate) settings: &'a Settings,
    pub(crate) weights: Tuned,
    /// The game numbers. A number and the seed determine a game.
    pub(crate) games: std::ops::Range<u64>,
    pub(crate) stop: &'a AtomicBool,
}

impl Round<'_> {
    /// Hands each game's samples to `take`, in order.
    pub(crate) fn play<V: Variant>(&self, mut take: impl FnMut(Vec<Sample>)) -> Result<(), SettingsError> {
        let in_steps = self.weights.map(|weight| Score((weight * f64::from(Score::UNIT)).round() as i32));
        let settings = Settings {
            weights: WEIGHT_NAMES.into_iter().zip(in_steps).collect(),
            tables: self.settings.tables.or(Some(0)),
            ..self.settings.clone()
        };
        let games = self.games.clone().take_while(|_| !self.stop.load(Ordering::Relaxed));
        let play = |engine: &mut Engine<Position<V>>, number| self.game(engine, number);
        let _ = EnginePool::new(&settings)?.run(games, play, |samples| {
            take(samples);
            ControlFlow::<()>::Continue(())
        });
        Ok(())
    }

    fn game<V: Variant>(&self, engine: &mut Engine<Position<V>>, number: u64) -> Vec<Sample> {
        let mut random = ChaCha8Rng::seed_from_u64(self.settings.seed.unwrap_or_default());
        random.set_stream(number);
        engine.new_game(random.random());
        let mut position = Position::<V>::start(Rules::default());
        for _ in 0..random.random_range(RANDOM_PLIES) {
            position =
                position.legal_moves().choose(&mut random).map_or(position.clone(), |&next| position.after(next));
        }
        let request = Request { stop: Some(self.stop), ..Request::default() };
        let mut seen = Vec::new();
        loop {
            let analysis = engine.choose(&position, &request);
            let features = position.features().filter(|_| position.idle_plies() <= MOST_IDLE_PLIES);
            seen.push((features, logistic(ODDS_OF_A_MAN * analysis.score.to_f64())));
            let Some(best) = analysis.best_move() else { return samples(seen) };
            position = position.after(best);
        }
    }
}

/// `seen` holds each position's terms and its search score as points. The last is the result.
fn samples(mut seen: Vec<(Option<[i32; TERMS]>, f64)>) -> Vec<Sample> {
    let Some((_, mut points)) = seen.pop() else { return Vec::new() };
    let sample = |(features, searched): (Option<[i32; TERMS]>, f64)| {
        points = (1.0 - TRUST_IN_SEARCH) * (1.0 - points) + TRUST_IN_SEARCH * searched;
        Some(Sample { features: features?.map(|feature| feature as i16), points: points as f32 })
    };
    seen.into_iter().rev().filter_map(sample).collect()
}

fn logistic(log_odds: f64) -> f64 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// Logistic regression of the results on the terms, scaled so that a man is
/// worth 1. `None` if the games are too few to show that a man is worth having.
pub(crate) fn fit(samples: &[Sample]) -> Option<Tuned> {
    let mut weights = Vector::zeros();
    for _ in 0..NEWTON_STEPS {
        weights += newton_step(samples, &weights)?;
    }
    (weights[0] > 0.1).then(|| (weights / weights[0]).into())
}

fn newton_step(samples: &[Sample], weights: &Vector) -> Option<Vector> {
    let mut gradient = -RIDGE * weights;
    let mut hessian = SMatrix::<f64, TERMS, TERMS>::identity() * RIDGE;
    for sample in samples {
        let features = in_pieces(sample.features);
        let expected = logistic(features.dot(weights));
        gradient += (f64::from(sample.points) - expected) * features;
        // Cholesky reads only the lower triangle, which is all that this fills.
        hessian.syger(expected * (1.0 - expected), &features, &features, 1.0);
    }
    Some(hessian.cholesky()?.solve(&gradient))
}

fn in_pieces(features: [i16; TERMS]) -> Vector {
    features.map(|feature| f64::from(feature) / f64::from(WHOLE)).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fit_finds_the_weights_that_made_the_results() {
        let truth: Tuned = std::array::from_fn(|term| 1.0 - term as f64 / 12.0);
        let mut random = ChaCha8Rng::seed_from_u64(1);
        let mut sample = || {
            let features: [i16; TERMS] = std::array::from_fn(|_| random.random_range(-64..=64));
            let worth = in_pieces(features).dot(&Vector::from(truth));
            Sample { features, points: f32::from(random.random_bool(logistic(0.8 * worth))) }
        };
        let found = fit(&(0..20_000).map(|_| sample()).collect::<Vec<_>>()).unwrap();
        assert!(found.iter().zip(truth).all(|(found, truth)| (found - truth).abs() < 0.15), "{found:?}");
        assert_eq!(fit(&[]), None);
    }
}
