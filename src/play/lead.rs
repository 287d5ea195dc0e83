//! Who is ahead, and by how much.

use super::view::View;
use crate::game::{Certainty, Colour, Score, Value};

/// Black's expected lead.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lead(pub(crate) Value);

impl Lead {
    /// From a value for `side`.
    pub(crate) fn of(side: Colour, value: Value) -> Self {
        Self(if side == Colour::Black { value } else { -value })
    }

    /// From 0 when White is winning to 1 when Black is.
    pub(crate) fn share<G: View>(self) -> f64 {
        let lead = self.0.score.to_f64();
        0.5 + 0.5 * lead / (lead.abs() + G::CLEAR_LEAD)
    }

    pub(crate) fn text<G: View>(self) -> String {
        let (side, value) = if self.0.score < Score::ZERO { (Colour::White, -self.0) } else { (Colour::Black, self.0) };
        match (value.score, value.certainty) {
            (Score::ZERO, Certainty::Exact) => "drawn with best play".into(),
            (Score::ZERO, Certainty::Estimate) => "even".into(),
            (_, Certainty::Exact) if G::HAS_MARGINS => format!("{side} {} proven", value.text::<G>()),
            _ => format!("{side} {}", value.text::<G>()),
        }
    }
}
