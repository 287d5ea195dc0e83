//! Statistics of duplicate rounds, in which one deal is played from every side, for any number of sides.

use super::pairs::{MIN_PAIRS, ScoreSample};

/// The count, sum and sum of squares of the first player's points per round, kept as integers.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::tournament) struct Rounds {
    count: u64,
    sum: u64,
    squares: u64,
}

impl Rounds {
    /// Adds one round's points. In `shares`, a draw counts 1 and a win counts the number of sides.
    pub(in crate::tournament) fn add(&mut self, shares: u64) {
        *self = Self { count: self.count + 1, sum: self.sum + shares, squares: self.squares + shares * shares };
    }

    /// `None` if the rounds are too few or too alike to estimate their variance.
    pub(in crate::tournament) fn sample(&self, sides: usize) -> Option<ScoreSample> {
        let spread = u128::from(self.count) * u128::from(self.squares) - u128::from(self.sum).pow(2);
        (spread > 0 && self.count >= MIN_PAIRS).then(|| {
            let all = (self.count * (sides * sides) as u64) as f64;
            let variance = spread as f64 / (all * all);
            ScoreSample { mean: self.sum as f64 / all, variance, standard_error: (variance / self.count as f64).sqrt() }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::super::pairs::Pairs;
    use super::*;

    #[test]
    fn rounds_of_two_games_are_the_same_evidence_as_pairs() {
        let (counts, mut rounds) = ([33, 43, 49, 33, 34], Rounds::default());
        (0..).zip(counts).for_each(|(shares, count)| (0..count).for_each(|_| rounds.add(shares)));
        let [ours, theirs] = [rounds.sample(2), Pairs { counts, repeats: 0 }.sample()].map(Option::unwrap);
        assert!((ours.mean - theirs.mean).abs() + (ours.standard_error - theirs.standard_error).abs() < 1e-12);
    }

    #[test]
    fn luck_that_cancels_within_each_round_leaves_no_interval() {
        let mut rounds = Rounds::default();
        (0..100).for_each(|_| rounds.add(4));
        assert!(rounds.sample(4).is_none());
        rounds.add(8);
        assert!(rounds.sample(4).unwrap().score_error() < 0.005);
    }
}
