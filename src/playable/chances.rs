//! From a lead to the chance of winning with it.

use crate::game::Score;

/// The stages of a game at which a curve is fitted, evenly spaced from its start to its end.
pub(crate) const KNOTS: usize = 7;

/// For each knot, the lead that adds one to the log-odds of winning, in discs or men. `reverses train chances` fits it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Curve(pub(crate) [f64; KNOTS]);

impl Curve {
    /// The points, from 0 to 1, that a player with `lead` can expect at `stage`. A draw is half a win.
    pub(crate) fn chance(&self, lead: Score, stage: f64) -> f64 {
        let scale: f64 = self.0.iter().enumerate().map(|(knot, scale)| scale * nearness(knot, stage)).sum();
        logistic(lead.to_f64() / scale)
    }
}

/// A knot's share in a stage from 0 to 1. The shares of all knots add up to 1.
pub(crate) fn nearness(knot: usize, stage: f64) -> f64 {
    (1.0 - (stage.clamp(0.0, 1.0) * (KNOTS - 1) as f64 - knot as f64).abs()).max(0.0)
}

pub(crate) fn logistic(log_odds: f64) -> f64 {
    1.0 / (1.0 + (-log_odds).exp())
}
