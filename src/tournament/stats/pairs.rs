//! Scores, Elo, and pentanomial statistics of game pairs.

use std::f64::consts::{LN_10, SQRT_2};

/// The z-score of a two-sided 95% confidence interval.
pub(super) const Z_95: f64 = 1.959_964;
/// The minimum sample. With fewer distinct pairs, the normal approximation gives intervals that are clearly too narrow.
pub(crate) const MIN_PAIRS: u64 = 10;
/// Elo for one unit of log odds.
pub(super) const ELO_SCALE: f64 = 400.0 / LN_10;
/// The 5 pentanomial outcomes: the mean score of a pair's two games.
pub(super) const PAIR_SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// The score, from 0 to 1, for these counts of losses, draws and wins. A draw is shared among all the `sides`.
pub(in crate::tournament) fn score([losses, draws, wins]: [u64; 3], sides: usize) -> Option<f64> {
    let games = losses + draws + wins;
    (games > 0).then(|| (wins as f64 + draws as f64 / sides as f64) / games as f64)
}

/// As `score`, but a clean sweep gets 1 extra draw, so that its Elo is finite.
pub(in crate::tournament) fn finite_score([losses, draws, wins]: [u64; 3], sides: usize) -> Option<f64> {
    let is_sweep = draws == 0 && (losses == 0) != (wins == 0);
    score([losses, draws + u64::from(is_sweep), wins], sides)
}

/// The Elo lead of a player who scores `score` against equally strong rivals, if each of the `sides` wins in proportion
/// to its strength.
pub(in crate::tournament) fn elo_among(score: f64, sides: usize) -> f64 {
    elo(score) + ELO_SCALE * ((sides - 1) as f64).ln()
}

/// The lead in Elo at which `score` is expected.
pub(super) fn elo(score: f64) -> f64 {
    ELO_SCALE * (score / (1.0 - score)).ln()
}

pub(super) fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + (-elo / ELO_SCALE).exp())
}

/// The pentanomial counts of the game pairs between two players.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::tournament) struct Pairs {
    /// The number of pairs with each of `PAIR_SCORES`.
    pub(in crate::tournament) counts: [u64; 5],
    /// The number of pairs that repeat another move for move, and so add no information.
    pub(in crate::tournament) repeats: u64,
}

impl Pairs {
    pub(in crate::tournament) fn distinct(&self) -> u64 {
        self.counts.iter().sum::<u64>() - self.repeats
    }

    /// `None` if the pairs are too few or too alike to estimate their variance.
    pub(in crate::tournament) fn sample(&self) -> Option<ScoreSample> {
        let varied = self.counts.iter().filter(|&&count| count > 0).count() > 1;
        (varied && self.distinct() >= MIN_PAIRS).then(|| {
            let (mean, variance) = mean_and_variance(frequencies(self.counts.map(|count| count as f64)));
            ScoreSample { mean, variance, standard_error: (variance / self.distinct() as f64).sqrt() }
        })
    }
}

/// The sample mean and variance of the score of a pair or a round, and the standard error of the mean.
#[derive(Clone, Copy)]
pub(in crate::tournament) struct ScoreSample {
    pub(super) mean: f64,
    pub(super) variance: f64,
    pub(super) standard_error: f64,
}

impl ScoreSample {
    /// Half the width of the 95% confidence interval in Elo. `None` if the interval is unbounded.
    pub(in crate::tournament) fn elo_error(self) -> Option<f64> {
        let (low, high) = (self.mean - Z_95 * self.standard_error, self.mean + Z_95 * self.standard_error);
        (low > 0.0 && high < 1.0).then(|| (elo(high) - elo(low)) / 2.0)
    }

    /// Normalised Elo (nElo): the lead divided by the spread of results. It determines how many games are needed to
    /// show the lead.
    pub(in crate::tournament) fn normalised_elo(self) -> f64 {
        (self.mean - 0.5) / (2.0 * self.variance).sqrt() * 2.0 * ELO_SCALE
    }

    /// Half the width of the score's 95% interval.
    pub(in crate::tournament) fn score_error(self) -> f64 {
        Z_95 * self.standard_error
    }

    pub(in crate::tournament) fn likelihood_of_superiority(self, sides: usize) -> f64 {
        normal_cdf((self.mean - 1.0 / sides as f64) / self.standard_error)
    }
}

pub(super) fn frequencies(counts: [f64; 5]) -> [f64; 5] {
    let total: f64 = counts.iter().sum();
    counts.map(|count| count / total)
}

pub(super) fn expectation(frequencies: [f64; 5], values: [f64; 5]) -> f64 {
    frequencies.iter().zip(values).map(|(frequency, value)| frequency * value).sum()
}

pub(super) fn mean_and_variance(frequencies: [f64; 5]) -> (f64, f64) {
    let mean = expectation(frequencies, PAIR_SCORES);
    (mean, expectation(frequencies, PAIR_SCORES.map(|score| (score - mean).powi(2))))
}

fn normal_cdf(z: f64) -> f64 {
    libm::erfc(-z / SQRT_2) / 2.0
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    #[track_caller]
    pub(crate) fn assert_near(found: f64, expected: f64, tolerance: f64) {
        assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
    }

    /// Samples an index with the probabilities in `frequencies`.
    pub(crate) fn draw(frequencies: &[f64], random: &mut impl rand::RngExt) -> usize {
        let mut left: f64 = random.random();
        let below = frequencies.iter().take_while(|&frequency| {
            left -= frequency;
            left >= 0.0
        });
        below.count().min(frequencies.len() - 1)
    }

    /// The expected values come from fastchess.
    #[test]
    fn the_known_match_has_its_known_figures() {
        let sample = Pairs { counts: [332, 433, 498, 333, 334], repeats: 0 }.sample().unwrap();
        assert_near(elo(sample.mean), -8.64, 0.005);
        assert_near(sample.elo_error().unwrap(), 10.33, 0.005);
        assert_near(sample.normalised_elo(), -9.17, 0.005);
        assert_near(sample.likelihood_of_superiority(2), 0.0505, 0.000_05);
    }

    #[test]
    fn repeats_do_not_narrow_the_interval() {
        let once = Pairs { counts: [5, 1, 20, 2, 12], repeats: 0 };
        let thrice = Pairs { counts: once.counts.map(|count| 3 * count), repeats: 80 };
        let [once, thrice] = [once, thrice].map(|pairs| pairs.sample().unwrap().elo_error().unwrap());
        assert_near(thrice, once, 1e-9);
    }

    #[test]
    fn few_alike_or_lopsided_pairs_have_no_interval() {
        for counts in [[0; 5], [0, 0, 1, 0, 0], [1, 0, 2, 0, 3], [0, 0, 500, 0, 0], [0, 0, 0, 0, 500], [0, 0, 1, 0, 99]]
        {
            assert_eq!(Pairs { counts, repeats: 0 }.sample().and_then(ScoreSample::elo_error), None, "{counts:?}");
        }
    }

    #[test]
    fn the_normal_distribution_matches_its_tables() {
        for (z, tabled) in [(0.0, 0.5), (Z_95, 0.975), (-3.0, 0.001_349_9), (40.0, 1.0), (-40.0, 0.0)] {
            assert_near(normal_cdf(z), tabled, 1e-7);
        }
    }
}
