//! Maximum-likelihood Elo ratings for 3 or more players.

use nalgebra::{DMatrix, DVector};

use super::pairs::{ELO_SCALE, MIN_PAIRS, Pairs, Z_95, expected_score, finite_score};

const MAX_ITERATIONS: usize = 100;
/// The largest Newton step, in Elo. It keeps the fit from overshooting on lopsided results.
const MAX_STEP: f64 = 200.0;
const MIN_PIVOT: f64 = 1e-9;

/// The games between two players, from the first player's point of view.
pub(in crate::tournament) struct PairingResults {
    pub(in crate::tournament) players: [usize; 2],
    /// Losses, draws and wins.
    pub(in crate::tournament) games: [u64; 3],
    pub(in crate::tournament) pairs: Pairs,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::tournament) struct Rating {
    pub(in crate::tournament) elo: f64,
    /// Half the width of the 95% interval.
    pub(in crate::tournament) error: Option<f64>,
}

impl PairingResults {
    fn game_count(&self) -> f64 {
        self.games.iter().sum::<u64>() as f64
    }

    fn expected_score(&self, ratings: &[f64]) -> f64 {
        expected_score(ratings[self.players[0]] - ratings[self.players[1]])
    }

    /// The derivative of the first player's expected points with respect to its rating.
    fn slope(&self, ratings: &[f64]) -> f64 {
        let expected = self.expected_score(ratings);
        self.game_count() * expected * (1.0 - expected) / ELO_SCALE
    }

    /// The variance of the first player's points. It is measured from the pairs if possible; otherwise each pair is
    /// treated as one game that counts twice.
    fn variance(&self, ratings: &[f64]) -> f64 {
        let expected = self.expected_score(ratings);
        let of_score = match self.pairs.sample() {
            Some(sample) => sample.standard_error.powi(2),
            None => expected * (1.0 - expected) / self.pairs.distinct().max(1) as f64,
        };
        of_score * self.game_count().powi(2)
    }
}

/// Ratings with a mean of 0. All are `None` while some players are not connected to the rest by games.
pub(in crate::tournament) fn fit_ratings(players: usize, pairings: &[PairingResults]) -> Vec<Option<Rating>> {
    let Some((ratings, response)) = solve(players, pairings) else { return vec![None; players] };
    let rating = |player: usize| {
        let own = || pairings.iter().filter(|pairing| pairing.players.contains(&player));
        let measurable =
            own().map(|pairing| pairing.pairs.distinct()).sum::<u64>() >= MIN_PAIRS && !is_swept(player, own());
        let variance = pairings.iter().map(|pairing| {
            let [first, second] = pairing.players.map(|other| response[(player, other)]);
            (first - second).powi(2) * pairing.variance(&ratings)
        });
        Some(Rating { elo: ratings[player], error: measurable.then(|| Z_95 * variance.sum::<f64>().sqrt()) })
    };
    (0..players).map(rating).collect()
}

/// Whether `player` won all its games or lost them all, which leaves its rating without a bound.
fn is_swept<'a>(player: usize, own: impl Iterator<Item = &'a PairingResults>) -> bool {
    let (mut gained, mut dropped) = (0, 0);
    for &PairingResults { players, games: [losses, draws, wins], .. } in own {
        let (won, lost) = if players[0] == player { (wins, losses) } else { (losses, wins) };
        gained += won + draws;
        dropped += lost + draws;
    }
    gained == 0 || dropped == 0
}

/// Fits the ratings by Newton's method. Also returns the inverse Hessian: how each rating responds to 1 more point for
/// each player.
fn solve(players: usize, pairings: &[PairingResults]) -> Option<(Vec<f64>, DMatrix<f64>)> {
    let mut ratings = vec![0.0; players];
    for _ in 0..MAX_ITERATIONS {
        // Games determine only rating differences. Adding a constant to every entry fixes the mean as well.
        let mut hessian = DMatrix::from_element(players, players, 1.0 / ELO_SCALE);
        let mut surplus = DVector::<f64>::zeros(players);
        for pairing in pairings {
            let Some(score) = finite_score(pairing.games, 2) else { continue };
            let points = pairing.game_count() * (score - pairing.expected_score(&ratings));
            let [first, second] = pairing.players;
            for (player, other, sign) in [(first, second, 1.0), (second, first, -1.0)] {
                surplus[player] += sign * points;
                hessian[(player, player)] += pairing.slope(&ratings);
                hessian[(player, other)] -= pairing.slope(&ratings);
            }
        }
        // Rounding can leave a tiny pivot where unlinked players make it zero.
        let factors = hessian.cholesky().filter(|factors| factors.l_dirty().diagonal().min().powi(2) >= MIN_PIVOT)?;
        let steps = factors.solve(&surplus);
        let longest = steps.amax();
        if longest < 1e-4 {
            return Some((ratings, factors.inverse()));
        }
        let damping = (MAX_STEP / longest).min(1.0);
        ratings.iter_mut().zip(&steps).for_each(|(rating, step)| *rating += damping * step);
    }
    None
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::ChaCha8Rng;

    use super::super::pairs::tests::{assert_near, draw};
    use super::*;

    fn without_pairs(players: [usize; 2], games: [u64; 3]) -> PairingResults {
        PairingResults { players, games, pairs: Pairs::default() }
    }

    #[test]
    fn odds_that_agree_are_fitted_exactly() {
        let pairings = [([0, 1], [10, 0, 100]), ([1, 2], [10, 0, 100]), ([0, 2], [1, 0, 100])];
        let ratings = fit_ratings(3, &pairings.map(|(players, games)| without_pairs(players, games)));
        for (rating, expected) in ratings.into_iter().zip([400.0, 0.0, -400.0]) {
            assert_near(rating.unwrap().elo, expected, 0.001);
        }
    }

    #[test]
    fn players_whom_no_game_links_have_no_ratings() {
        let pairings = [without_pairs([0, 1], [1, 0, 3]), without_pairs([0, 2], [0; 3])];
        assert!(fit_ratings(3, &pairings).iter().all(Option::is_none));
    }

    #[test]
    fn simulated_intervals_hold_the_true_rating_nineteen_times_in_twenty() {
        const TRUTH: [f64; 3] = [150.0, -20.0, -130.0];
        let mut random = ChaCha8Rng::seed_from_u64(1);
        let mut held = 0;
        for _ in 0..1000 {
            let pairings = [[0, 1], [0, 2], [1, 2]].map(|players| {
                let shift = expected_score(TRUTH[players[0]] - TRUTH[players[1]]) - 0.5;
                let mut pairing = without_pairs(players, [0; 3]);
                for _ in 0..100 {
                    let wins = draw(&[0.35 - shift, 0.3, 0.35 + shift], &mut random);
                    pairing.pairs.counts[2 * wins] += 1;
                    pairing.games[2] += wins as u64;
                    pairing.games[0] += 2 - wins as u64;
                }
                pairing
            });
            let fitted = fit_ratings(3, &pairings).into_iter().flatten().zip(TRUTH);
            held += fitted.filter(|(rating, truth)| (rating.elo - truth).abs() <= rating.error.unwrap()).count();
        }
        assert_near(held as f64 / 3000.0, 0.95, 0.015);
    }
}
