//! A logistic model that converts a lead to a winning chance.

use crate::game::Score;

/// The number of knots at which a curve is fitted. They are evenly spaced from the start of a game to its end.
pub(crate) const KNOTS: usize = 7;

/// For each knot, the lead in discs or men that adds 1 to the log-odds of winning. `reverses train chances` fits it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Curve(pub(crate) [f64; KNOTS]);

impl Curve {
    /// The expected score, from 0 to 1, of a player with `lead` at `stage`. A draw is half a win.
    pub(crate) fn chance(&self, lead: Score, stage: f64) -> f64 {
        let scale: f64 = self.0.iter().enumerate().map(|(knot, scale)| scale * nearness(knot, stage)).sum();
        logistic(lead.to_f64() / scale)
    }
}

/// The linear interpolation weight of `knot` at a `stage` from 0 to 1. The weights of all knots add up to 1.
pub(crate) fn nearness(knot: usize, stage: f64) -> f64 {
    (1.0 - (stage.clamp(0.0, 1.0) * (KNOTS - 1) as f64 - knot as f64).abs()).max(0.0)
}

pub(crate) fn logistic(log_odds: f64) -> f64 {
    1.0 / (1.0 + (-log_odds).exp())
}
