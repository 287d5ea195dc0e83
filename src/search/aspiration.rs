//! The windows that the root searches with, one after another, until it has a score.

use super::tree::Window;
use crate::game::Score;

/// An aspiration window: a narrow window at a guess, moved until the score is found.
pub(super) struct Aspiration {
    pub(super) window: Window,
    /// The fail highs and fail lows so far have shown the score to be at least `alpha` and at most `beta`.
    bounds: Window,
    of_interest: Window,
    /// How far the next window reaches beyond the last bound; it doubles each time. `None` for null windows alone, which
    /// close in on the score from one side, as in MTD(f).
    step: Option<Score>,
    granularity: Score,
}

impl Aspiration {
    /// The first window reaches `step` to each side of `guess`. Without a step it tests whether `guess` is reached.
    pub(super) fn new(guess: Option<Score>, step: Option<Score>, of_interest: Window, granularity: Score) -> Self {
        let window = guess.map_or(of_interest, |guess| {
            let centre = Score((guess.0 + granularity.0 / 2).div_euclid(granularity.0) * granularity.0);
            let centre = centre.clamp(of_interest.alpha + granularity, of_interest.beta - granularity);
            Window { alpha: centre - step.unwrap_or(granularity), beta: centre + step.unwrap_or(Score::ZERO) }
        });
        Self { window: window.within(of_interest), bounds: Window::FULL, of_interest, step, granularity }
    }

    /// Returns the root's score if `found` settles it. Otherwise moves the window for a re-search.
    pub(super) fn resolve(&mut self, found: Score) -> Option<Score> {
        if self.window.contains(found) || !self.of_interest.contains(found) {
            return Some(found);
        }
        let (behind, beyond) = self.step.map_or((Score::ZERO, self.granularity), |step| (self.granularity, step));
        let next = if found >= self.window.beta {
            self.bounds.alpha = found;
            Window { alpha: found - behind, beta: found + beyond }
        } else {
            self.bounds.beta = found;
            Window { alpha: found - beyond, beta: found + behind }
        };
        (self.window, self.step) = (next.within(self.of_interest), self.step.map(|step| step + step));
        // Selective searches can contradict each other, and would go back and forth for ever.
        (self.bounds.alpha >= self.bounds.beta).then_some(found)
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::ChaCha8Rng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn the_score_is_found_from_any_guess_however_tight_the_bounds() {
        let (mut rng, two) = (ChaCha8Rng::seed_from_u64(1), Score::whole(2));
        for round in 0..2000 {
            let [truth, guess] = [(); 2].map(|()| 2 * rng.random_range(-32..=32));
            let of_interest = [Window::FULL, Window { alpha: -two, beta: two }][round % 2];
            let step = (round % 4 < 2).then_some(two);
            let mut aspiration = Aspiration::new(Some(Score::whole(guess)), step, of_interest, two);
            let found = (0..70).find_map(|_| {
                let Window { alpha, beta } = aspiration.window;
                assert!(alpha < beta && aspiration.window.is_null(two) == step.is_none());
                // A fail-soft search answers with anything between the window and the truth.
                let hard = Score::whole(truth).clamp(alpha, beta).0 / Score::UNIT;
                aspiration.resolve(Score::whole(2 * rng.random_range(hard.min(truth) / 2..=hard.max(truth) / 2)))
            });
            let as_of_interest = |score: Score| score.clamp(of_interest.alpha, of_interest.beta);
            assert_eq!(found.map(as_of_interest), Some(as_of_interest(Score::whole(truth))), "from {guess}");
        }
    }
}
