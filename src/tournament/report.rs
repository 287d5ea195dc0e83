//! A tournament's results, in the shape of the `--json` output.

use serde::Serialize;

use super::result::Ending;
use super::standings::{PairingTotals, Standings};
use super::stats::{self, PairingResults, Rating, Sprt, SprtVerdict};
use crate::text::rounded;

/// A figure is `None` when the games are not enough to estimate it.
#[derive(Debug, Serialize)]
pub(crate) struct Report {
    pub(crate) games: u64,
    /// Whether no game is left to play.
    pub(crate) complete: bool,
    /// In the order given.
    pub(crate) players: Vec<PlayerReport>,
    pub(crate) matches: Vec<MatchReport>,
    /// The number of openings or deals.
    pub(crate) openings: u64,
    /// In a dealt game, the first player's expected score against an equal opponent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) even_score: Option<f64>,
    /// Games that repeat others move for move, because the openings ran out.
    pub(crate) repeated_games: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) sprt: Option<SprtReport>,
}

#[derive(Debug, Serialize)]
pub(crate) struct PlayerReport {
    pub(crate) name: String,
    pub(crate) wins: u64,
    pub(crate) draws: u64,
    pub(crate) losses: u64,
    pub(crate) score: Option<f64>,
    /// Half the width of the score's 95% interval. Only for a dealt game with 2 players.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) score_error: Option<f64>,
    /// With 2 players, the lead over the other. With more, the fitted rating, with the mean at 0.
    pub(crate) elo: Option<f64>,
    /// Half the width of the 95% interval.
    pub(crate) elo_error: Option<f64>,
    pub(crate) cpu_seconds: f64,
    pub(crate) mean_margin: Option<f64>,
    pub(crate) forfeits: Vec<ForfeitReport>,
    pub(crate) caveats: Vec<CaveatReport>,
    pub(crate) spec: String,
}

/// A reason to doubt that an outside engine played under the limits in its SPEC.
#[derive(Debug, Serialize)]
pub(crate) struct CaveatReport {
    /// A phrase that is printed after the player's name.
    pub(crate) text: String,
    pub(crate) games: u64,
}

#[derive(Debug, Serialize)]
pub(crate) struct ForfeitReport {
    pub(crate) ending: Ending,
    pub(crate) games: u64,
    pub(crate) first_index: u64,
    pub(crate) first_reason: String,
}

/// One pairing, from `player`'s point of view.
#[derive(Debug, Serialize)]
pub(crate) struct MatchReport {
    pub(crate) player: String,
    pub(crate) opponent: String,
    pub(crate) wins: u64,
    pub(crate) draws: u64,
    pub(crate) losses: u64,
    pub(crate) score: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) score_error: Option<f64>,
    /// The pentanomial counts: pairs that scored 0, ½, 1, 1½ and 2 points. Only for games with 2 sides.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) pairs: Option<[u64; 5]>,
    pub(crate) elo: Option<f64>,
    pub(crate) elo_error: Option<f64>,
    pub(crate) normalised_elo: Option<f64>,
    /// The likelihood of superiority, from 0 to 1.
    pub(crate) los: Option<f64>,
    pub(crate) mean_margin: Option<f64>,
}

#[derive(Debug, Serialize)]
pub(crate) struct SprtReport {
    #[serde(flatten)]
    pub(crate) test: Sprt,
    pub(crate) llr: f64,
    pub(crate) llr_bounds: [f64; 2],
    pub(crate) verdict: SprtVerdict,
}

impl Report {
    pub(crate) fn new(standings: &Standings) -> Self {
        let plan = standings.plan();
        let pairings = || standings.pairings.iter().copied().zip(&standings.tallies);
        let matches: Vec<_> = pairings().map(|(players, tally)| match_report(standings, players, tally)).collect();
        let ratings = match &matches[..] {
            [only] => {
                [1.0, -1.0].map(|sign| only.elo.map(|elo| Rating { elo: sign * elo, error: only.elo_error })).into()
            }
            _ => {
                let pairing = |(players, tally): (_, &PairingTotals)| PairingResults {
                    players,
                    games: tally.games,
                    pairs: tally.pairs,
                };
                stats::fit_ratings(plan.players.len(), &pairings().map(pairing).collect::<Vec<_>>())
            }
        };
        let score_error = matches[0].score_error.filter(|_| matches.len() == 1);
        let report = Self {
            games: standings.games(),
            complete: standings.games() == plan.games_in(plan.shard) || standings.sprt_is_over(),
            players: ratings
                .into_iter()
                .enumerate()
                .map(|(at, rating)| player_report(standings, at, rating, score_error))
                .collect(),
            matches,
            openings: plan.starts(),
            even_score: plan.table.map(|table| 1.0 / table.sides as f64),
            repeated_games: standings.tallies.iter().map(|tally| 2 * tally.pairs.repeats).sum(),
            sprt: None,
        };
        match plan.sprt {
            Some(test) => report.with_test(standings, test),
            None => report,
        }
    }

    /// Adds the SPRT result of the first pairing.
    pub(crate) fn with_test(self, standings: &Standings, test: Sprt) -> Self {
        let llr = test.log_likelihood_ratio(&standings.tallies[0].pairs);
        let llr_bounds = test.bounds().map(rounded::<4>);
        Self { sprt: Some(SprtReport { test, llr: rounded::<4>(llr), llr_bounds, verdict: test.verdict(llr) }), ..self }
    }
}

fn match_report(standings: &Standings, players: [usize; 2], tally: &PairingTotals) -> MatchReport {
    let [player, opponent] = players.map(|player| standings.plan().players[player].name.clone());
    let [losses, draws, wins] = tally.games;
    let (sides, is_dealt) = (standings.plan().sides(), standings.plan().table.is_some());
    let sample = if sides == 2 { tally.pairs.sample() } else { tally.rounds.sample(sides) };
    MatchReport {
        player,
        opponent,
        wins,
        draws,
        losses,
        score: stats::score(tally.games, sides),
        score_error: sample.filter(|_| is_dealt).map(|sample| rounded::<4>(sample.score_error())),
        pairs: (sides == 2).then_some(tally.pairs.counts),
        elo: stats::finite_score(tally.games, sides).map(|score| rounded::<2>(stats::elo_among(score, sides))),
        elo_error: sample.and_then(|sample| sample.elo_error()).map(rounded::<2>),
        normalised_elo: sample.filter(|_| sides == 2).map(|sample| rounded::<2>(sample.normalised_elo())),
        los: sample.map(|sample| rounded::<4>(sample.likelihood_of_superiority(sides))),
        mean_margin: mean_margin(tally, sides),
    }
}

fn player_report(
    standings: &Standings,
    player: usize,
    rating: Option<Rating>,
    score_error: Option<f64>,
) -> PlayerReport {
    let mut total = PairingTotals::default();
    for (players, tally) in standings.pairings.iter().zip(&standings.tallies) {
        let [losses, draws, wins] = tally.games;
        let (games, margin_sum) = match players.iter().position(|&other| other == player) {
            None => continue,
            Some(0) => ([losses, draws, wins], tally.margin_sum),
            Some(_) => ([wins, draws, losses], -tally.margin_sum),
        };
        total.games = std::array::from_fn(|kind| total.games[kind] + games[kind]);
        total.margin_sum += margin_sum;
        total.games_with_margin += tally.games_with_margin;
    }
    let own_forfeits = standings.forfeits.iter().filter(|((loser, _), _)| *loser == player);
    let forfeits = own_forfeits.map(|(&(_, ending), forfeits)| {
        let (first_index, first_reason) = forfeits.first.clone();
        ForfeitReport { ending, games: forfeits.count, first_index, first_reason }
    });
    let entry = &standings.plan().players[player];
    let ([losses, draws, wins], sides) = (total.games, standings.plan().sides());
    // With more than 2 sides the second player plays all but one of them, and so gets most of a draw.
    let as_rest = || stats::score([wins, draws, losses], sides).map(|first| 1.0 - first);
    PlayerReport {
        name: entry.name.clone(),
        wins,
        draws,
        losses,
        score: if sides > 2 && player > 0 { as_rest() } else { stats::score(total.games, sides) },
        score_error,
        elo: rating.map(|rating| rounded::<2>(rating.elo)),
        elo_error: rating.and_then(|rating| rating.error).map(rounded::<2>),
        cpu_seconds: standings.cpu_microseconds[player] as f64 / 1e6,
        mean_margin: mean_margin(&total, sides),
        forfeits: forfeits.collect(),
        caveats: standings.caveats[player]
            .iter()
            .map(|(text, &games)| CaveatReport { text: text.clone(), games })
            .collect(),
        spec: entry.spec.clone(),
    }
}

/// The lead over the average of the other sides.
fn mean_margin(tally: &PairingTotals, sides: usize) -> Option<f64> {
    let leads = tally.games_with_margin * (sides as u64 - 1);
    (leads > 0).then(|| rounded::<2>(tally.margin_sum as f64 / leads as f64))
}
