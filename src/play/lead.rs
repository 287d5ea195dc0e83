//! Who is ahead, and by how much.

use super::view::View;
use crate::game::{Colour, Score};

/// Black's expected lead.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lead {
    pub(crate) score: Score,
    pub(crate) exact: bool,
}

impl Lead {
    /// From a score for `side`.
    pub(crate) fn of(side: Colour, score: Score, exact: bool) -> Self {
        Self { score: if side == Colour::Black { score } else { -score }, exact }
    }

    /// From 0 when White is winning to 1 when Black is.
    pub(crate) fn share<G: View>(self) -> f64 {
        let lead = self.score.to_f64();
        0.5 + 0.5 * lead / (lead.abs() + G::CLEAR_LEAD)
    }

    pub(crate) fn text<G: View>(self) -> String {
        let (side, score) =
            if self.score < Score::ZERO { (Colour::White, -self.score) } else { (Colour::Black, self.score) };
        match (score == Score::ZERO, self.exact) {
            (true, true) => "drawn with best play".into(),
            (true, false) => "even".into(),
            (false, exact) => {
                format!("{side} {}{}", G::describe_score(score, exact), if exact { " proven" } else { "" })
            }
        }
    }
}
