//! Fits the curve from score to winning chances on the results of games.
//!
//! The stronger the players, the steeper the curve. The engine's own games would make a small lead look decisive, so
//! a review's curve is fitted on players who err as people do.

use crate::engine::{Engine, Request};
use crate::game::{Record, Score};
use crate::playable::BoardGame;
use crate::playable::chances::{Curve, KNOTS, logistic, nearness};

const NEWTON_STEPS: usize = 30;
/// Keeps the odds finite at a stage in which no lead was ever overturned.
const RIDGE: f64 = 1.0;

/// A position, as the side to move saw it.
pub(crate) struct Sample {
    stage: f64,
    lead: Score,
    /// 1 for a win, 0.5 for a draw, 0 for a loss.
    points: f64,
}

/// The positions of a finished game. An unfinished game gives none.
pub(crate) fn samples<G: BoardGame>(engine: &mut Engine<G>, game: &Record<G>) -> Vec<Sample> {
    let Some(outcome) = game.last().outcome() else { return Vec::new() };
    let sample = |(position, _): (G, _)| Sample {
        stage: position.stage(),
        lead: engine.judge(&position, &Request::default()).score.clamp(-G::REVIEW.decisive, G::REVIEW.decisive),
        points: outcome.winner.map_or(0.5, |winner| f64::from(winner == position.to_move())),
    };
    game.steps().map(sample).collect()
}

/// Fits a logistic regression at each knot, on the samples near it. Returns `None` unless every slope is positive.
pub(crate) fn fit(samples: &[Sample]) -> Option<Curve> {
    let mut scales: [f64; KNOTS] = std::array::from_fn(|knot| {
        let mut slope = 0.0;
        for _ in 0..NEWTON_STEPS {
            let (mut gradient, mut curvature) = (-RIDGE * slope, RIDGE);
            for sample in samples {
                let (weight, lead) = (nearness(knot, sample.stage), sample.lead.to_f64());
                let expected = logistic(slope * lead);
                gradient += weight * lead * (sample.points - expected);
                curvature += weight * lead * lead * expected * (1.0 - expected);
            }
            slope += gradient / curvature;
        }
        1.0 / slope
    });
    // Every game begins level, so the first knot has almost no leads to fit.
    scales[0] = scales[1];
    scales.iter().all(|scale| scale.is_finite() && *scale > 0.0).then_some(Curve(scales))
}

/// The Brier score: the mean squared error of the predicted points. Always predicting 0.5 scores at most 0.25.
pub(crate) fn error(curve: &Curve, samples: &[Sample]) -> f64 {
    let square = |sample: &Sample| (curve.chance(sample.lead, sample.stage) - sample.points).powi(2);
    samples.iter().map(square).sum::<f64>() / samples.len() as f64
}

#[cfg(test)]
mod tests {
    use rand::rngs::ChaCha8Rng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn a_known_curve_is_found_again() {
        let (known, mut rng) = (Curve([18.0, 18.0, 15.0, 12.0, 9.0, 6.0, 3.0]), ChaCha8Rng::seed_from_u64(1));
        let sample = |index| {
            let (stage, lead) = ((index % KNOTS) as f64 / (KNOTS - 1) as f64, Score::whole(rng.random_range(-30..=30)));
            Sample { stage, lead, points: f64::from(rng.random_bool(known.chance(lead, stage))) }
        };
        let samples: Vec<_> = (0..10_000).map(sample).collect();
        let fitted = fit(&samples).unwrap();
        assert!(fitted.0.iter().zip(known.0).all(|(fitted, known)| (fitted / known - 1.0).abs() < 0.2), "{fitted:?}");
        assert!(fit(&samples[..KNOTS - 1]).is_none());
    }
}
