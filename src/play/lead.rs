//! Who is ahead, and by how much.

use crate::game::{Certainty, Colour, Score, Value};
use crate::playable::BoardGame;

/// Black's expected lead.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lead(pub(crate) Value);

impl Lead {
    /// Converts a value from `side`'s point of view.
    pub(crate) fn of(side: Colour, value: Value) -> Self {
        Self(if side == Colour::Black { value } else { -value })
    }

    /// From 0 when White is winning to 1 when Black is.
    pub(crate) fn share<G: BoardGame>(self) -> f64 {
        let lead = self.0.score.to_f64();
        0.5 + 0.5 * lead / (lead.abs() + G::CLEAR_LEAD)
    }

    /// "Score: Black +4 proven", or as much of it as can be said in `width` characters.
    pub(crate) fn titled<G: BoardGame>(self, title: &str, width: usize) -> String {
        let (side, value) = self.leader();
        let opening = format!("{title}: {side} ");
        // After a side's name, "win in 9" reads "wins in 9", which is a letter longer.
        let room = width.saturating_sub(opening.len() + usize::from(value.text::<G>().contains("win")));
        let short = format!("{opening}{}", value.text_within::<G>(room).replace("win", "wins"));
        let wordings = match (value.score, value.certainty) {
            (Score::ZERO, Certainty::Exact) => [format!("{title}: drawn with best play"), format!("{title}: drawn")],
            (Score::ZERO, Certainty::Estimate) => return format!("{title}: even"),
            (_, Certainty::Exact) if G::HAS_MARGINS => [format!("{short} proven"), short],
            _ => return short,
        };
        let [long, short] = wordings;
        if long.len() <= width { long } else { short }
    }

    /// `titled`, for a lead that a review may have clamped: an estimate at the limit reads `>+5`.
    pub(crate) fn titled_as_reviewed<G: BoardGame>(self, title: &str, width: usize) -> String {
        let (side, value) = self.leader();
        if value.certainty == Certainty::Estimate && value.score >= G::REVIEW.decisive {
            return format!("{title}: {side} {}", value.text_up_to::<G>(G::REVIEW.decisive));
        }
        self.titled::<G>(title, width)
    }

    pub(crate) fn is_proven(self) -> bool {
        self.0.is_exact()
    }

    /// The side that is ahead, and the value to that side.
    fn leader(self) -> (Colour, Value) {
        if self.0.score < Score::ZERO { (Colour::White, -self.0) } else { (Colour::Black, self.0) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draughts::{English, Position};
    use crate::game::Game;

    #[test]
    fn a_title_names_the_leader_and_fits_its_width() {
        type G = Position<English>;
        let score = (0..).map(|less| Score::INFINITY - Score(less)).find(|&score| G::plies_to_end(score) == Some(17));
        let win = Lead::of(Colour::White, Value::exact(score.unwrap()));
        let titles = [22, 21, 17].map(|width| win.titled::<G>("Score", width));
        assert_eq!(titles, ["Score: White wins in 9", "Score: White wins 9", "Score: White wins"]);
        let clamped = Lead(Value::estimate(-G::REVIEW.decisive));
        assert_eq!(clamped.titled_as_reviewed::<G>("Review", 30), "Review: White >+5");
    }
}
