//! The generalised sequential probability ratio test (GSPRT) on pentanomial counts. Each hypothesis is represented by
//! the maximum-likelihood distribution that satisfies it.

use std::f64::consts::SQRT_2;
use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use super::pairs::{ELO_SCALE, PAIR_SCORES, Pairs, expectation, expected_score, frequencies, mean_and_variance};

/// Replaces a count of 0, so that no pair score has probability 0.
const ZERO_COUNT: f64 = 0.001;

/// The Elo model in which the SPRT's bounds are given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Scale {
    Logistic,
    Normalised,
}

/// A test of H0, that the first player leads by `elo0`, against H1, that it leads by `elo1`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sprt {
    pub(crate) elo0: f64,
    pub(crate) elo1: f64,
    /// The chance of accepting H1 when H0 is true.
    pub(crate) alpha: f64,
    /// The chance of accepting H0 when H1 is true.
    pub(crate) beta: f64,
    pub(crate) scale: Scale,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum SprtVerdict {
    H0,
    H1,
    #[serde(rename = "undecided")]
    Undecided,
}

impl Sprt {
    pub(crate) fn check(&self) -> Result<(), String> {
        // Beyond about 200 normalised Elo, the iteration in `max_likelihood` can fail to converge.
        let widest = if self.scale == Scale::Logistic { 1000.0 } else { 100.0 };
        if !(-widest <= self.elo0 && self.elo0 < self.elo1 && self.elo1 <= widest) {
            return Err(format!("--sprt needs a lower and then a higher Elo within ±{widest}, as in 0,10"));
        }
        if ![self.alpha, self.beta].iter().all(|rate| (1e-9..0.5).contains(rate)) {
            return Err("--alpha and --beta are chances above 0 and below 0.5, such as 0.05".into());
        }
        Ok(())
    }

    /// The log-likelihood ratios at which H0 and H1 are accepted.
    pub(crate) fn bounds(&self) -> [f64; 2] {
        [(self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln()]
    }

    pub(crate) fn verdict(&self, log_likelihood_ratio: f64) -> SprtVerdict {
        match self.bounds() {
            [low, _] if log_likelihood_ratio <= low => SprtVerdict::H0,
            [_, high] if log_likelihood_ratio >= high => SprtVerdict::H1,
            _ => SprtVerdict::Undecided,
        }
    }

    pub(in crate::tournament) fn log_likelihood_ratio(&self, pairs: &Pairs) -> f64 {
        let seen = frequencies(pairs.counts.map(|count| (count as f64).max(ZERO_COUNT)));
        let [under_h0, under_h1] = [self.elo0, self.elo1].map(|elo| self.max_likelihood(seen, elo));
        pairs.distinct() as f64 * expectation(seen, std::array::from_fn(|at| (under_h1[at] / under_h0[at]).ln()))
    }

    /// The distribution with a lead of `elo` that maximises the likelihood of the frequencies `seen`.
    fn max_likelihood(&self, seen: [f64; 5], elo: f64) -> [f64; 5] {
        match self.scale {
            Scale::Logistic => constrained(seen, PAIR_SCORES.map(|score| score - expected_score(elo))),
            // The constraint depends on the distribution's own standard deviation, so solve it by fixed-point
            // iteration.
            Scale::Normalised => (0..10).fold([0.2; 5], |guess, _| {
                let (mean, variance) = mean_and_variance(guess);
                let lead = elo / (SQRT_2 * ELO_SCALE) * variance.sqrt();
                let excess = |score: f64| score - 0.5 - lead / 2.0 * (1.0 + (score - mean).powi(2) / variance);
                constrained(seen, PAIR_SCORES.map(excess))
            }),
        }
    }
}

/// The distribution that maximises the likelihood of `seen`, under the constraint that `excess` has mean 0.
/// It is `seen / (1 + θ excess)`, for the Lagrange multiplier θ that bisection finds.
fn constrained(seen: [f64; 5], excess: [f64; 5]) -> [f64; 5] {
    let tilted = |theta: f64| std::array::from_fn(|at| seen[at] / (1.0 + theta * excess[at]));
    let mut low = -1.0 / excess.into_iter().fold(f64::EPSILON, f64::max);
    let mut high = -1.0 / excess.into_iter().fold(-f64::EPSILON, f64::min);
    for _ in 0..60 {
        let middle = (low + high) / 2.0;
        if expectation(tilted(middle), excess) > 0.0 {
            low = middle;
        } else {
            high = middle;
        }
    }
    tilted((low + high) / 2.0)
}

impl Display for Sprt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { elo0, elo1, alpha, beta, scale } = self;
        let unit = if *scale == Scale::Normalised { "normalised Elo" } else { "Elo" };
        write!(f, "{elo0} against {elo1} {unit}, alpha {alpha}, beta {beta}")
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::ChaCha8Rng;
    use rand::{RngExt, SeedableRng};

    use super::super::pairs::tests::{assert_near, draw};
    use super::*;

    fn test(elo0: f64, elo1: f64, scale: Scale) -> Sprt {
        Sprt { elo0, elo1, alpha: 0.05, beta: 0.05, scale }
    }

    /// The answers are those of fastchess.
    #[test]
    fn the_known_tests_have_their_known_ratios() {
        for (counts, test, ratio, tolerance) in [
            ([365, 16618, 36229, 16974, 390], test(0.0, 2.0, Scale::Normalised), 2.25, 0.005),
            ([223, 9863, 21279, 10037, 246], test(0.5, 2.5, Scale::Logistic), -3.07, 0.005),
            ([0, 0, 0, 0, 5550], test(0.0, 5.0, Scale::Normalised), 111.8, 0.05),
        ] {
            assert_near(test.log_likelihood_ratio(&Pairs { counts, repeats: 0 }), ratio, tolerance);
            assert_near(test.bounds()[1], 2.94, 0.005);
        }
    }

    #[test]
    fn the_ratio_is_finite_for_any_counts_and_bounds() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        for _ in 0..3000 {
            let counts = [(); 5].map(|()| [0, 0, 1, 7, 1000, 100_000_000][random.random_range(0..6)]);
            let (scale, widest) = [(Scale::Logistic, 1000.0), (Scale::Normalised, 100.0)][random.random_range(0..2)];
            let elo0 = random.random_range(-widest..widest);
            let test = test(elo0, random.random_range(elo0..=widest), scale);
            assert!(test.log_likelihood_ratio(&Pairs { counts, repeats: 0 }).is_finite(), "{counts:?}, {test}");
        }
    }

    /// The share of simulated tests that end in `wrong` when the first player leads by `elo`.
    fn error_rate(test: Sprt, elo: f64, wrong: SprtVerdict, random: &mut ChaCha8Rng) -> f64 {
        const RUNS: u32 = 1500;
        // Like Reversi: few draws, and many pairs that the opening decides.
        let shift = expected_score(elo) - 0.5;
        let truth = [0.2 - shift, 0.04, 0.52, 0.04, 0.2 + shift];
        let mut run = || {
            let mut pairs = Pairs::default();
            loop {
                pairs.counts[draw(&truth, random)] += 1;
                match test.verdict(test.log_likelihood_ratio(&pairs)) {
                    SprtVerdict::Undecided => {}
                    verdict => return verdict,
                }
            }
        };
        (0..RUNS).filter(|_| run() == wrong).count() as f64 / f64::from(RUNS)
    }

    #[test]
    fn simulated_error_rates_are_near_alpha_and_beta() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        let test = Sprt { beta: 0.1, ..test(0.0, 40.0, Scale::Logistic) };
        let rates = [(0.0, SprtVerdict::H1), (40.0, SprtVerdict::H0)]
            .map(|(elo, wrong)| error_rate(test, elo, wrong, &mut random));
        assert_near(rates[0], test.alpha, 0.015);
        assert_near(rates[1], test.beta, 0.025);
    }
}
