//! The running totals of a tournament. They don't depend on the order of the games, and take less than 1 byte a game.

use std::collections::{BTreeMap, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};

use super::plan::{Plan, ScheduledGame};
use super::result::{Ending, GameResult, GameSummary};
use super::stats::{Pairs, Rounds, SprtVerdict};
use crate::text::{joined, quoted};

/// An SPRT stops as futile once every opening has been played and this many pairs are exact repeats.
const FUTILE_REPEATS: u64 = 10;
/// The most caveats quoting an engine's output that are kept for one player.
const MOST_QUOTES: usize = 10;

/// A set of game indices, 64 to a word.
#[derive(Clone, Default)]
pub(super) struct Indices(BTreeMap<u64, u64>);

impl Indices {
    pub(super) fn contains(&self, index: u64) -> bool {
        self.0.get(&(index / 64)).is_some_and(|word| word >> (index % 64) & 1 == 1)
    }

    fn insert(&mut self, index: u64) {
        *self.0.entry(index / 64).or_default() |= 1 << (index % 64);
    }
}

/// The games of one pairing, from its first player's point of view.
#[derive(Clone, Default)]
pub(super) struct PairingTotals {
    /// Losses, draws and wins: the index is the half points scored.
    pub(super) games: [u64; 3],
    /// Only filled for games with 2 sides.
    pub(super) pairs: Pairs,
    pub(super) rounds: Rounds,
    pub(super) margin_sum: i64,
    pub(super) games_with_margin: u64,
}

/// One player's forfeits of one kind, such as losses on time.
pub(super) struct Forfeits {
    pub(super) count: u64,
    /// The index and the reason of the first forfeit.
    pub(super) first: (u64, String),
}

/// The games of a round that have come in so far.
#[derive(Default)]
struct OpenRound {
    games: usize,
    shares: usize,
    fingerprint: u64,
}

/// The pairs that one pairing has played from one opening.
struct Replays {
    fingerprint: u64,
    /// How many pairs repeat the first move for move, or `None` once any pair has differed.
    repeats: Option<u64>,
}

pub(crate) struct Standings {
    plan: Plan,
    pub(super) pairings: Vec<[usize; 2]>,
    pub(super) tallies: Vec<PairingTotals>,
    /// Each player's CPU time. Integers make the sum independent of the order of the games.
    pub(super) cpu_microseconds: Vec<u64>,
    pub(super) forfeits: BTreeMap<(usize, Ending), Forfeits>,
    /// For each player, the number of games to which each caveat applied.
    pub(super) caveats: Vec<BTreeMap<String, u64>>,
    indices: Indices,
    games: u64,
    open_rounds: HashMap<u64, OpenRound>,
    replays: HashMap<(usize, usize), Replays>,
}

impl Standings {
    pub(crate) fn new(plan: Plan) -> Self {
        let pairings = plan.pairings();
        Self {
            tallies: vec![PairingTotals::default(); pairings.len()],
            cpu_microseconds: vec![0; plan.players.len()],
            forfeits: BTreeMap::new(),
            caveats: vec![BTreeMap::new(); plan.players.len()],
            indices: Indices::default(),
            games: 0,
            open_rounds: HashMap::new(),
            replays: HashMap::new(),
            pairings,
            plan,
        }
    }

    pub(crate) fn plan(&self) -> &Plan {
        &self.plan
    }

    pub(crate) fn games(&self) -> u64 {
        self.games
    }

    pub(super) fn indices(&self) -> &Indices {
        &self.indices
    }

    /// Counts a game, unless it is counted already or is not one of the plan's.
    pub(super) fn add(&mut self, result: &GameResult) -> Result<(), String> {
        let (summary, sides) = (result.summary(), self.plan.sides());
        let (scheduled_game, players) = self.fixture_of(&summary)?;
        self.indices.insert(summary.index);
        self.games += 1;
        for (&player, seconds) in players.iter().zip(&summary.cpu_seconds) {
            let total = &mut self.cpu_microseconds[player];
            *total = total.saturating_add((seconds * 1e6).round() as u64);
        }
        for (&player, caveats) in players.iter().zip(&summary.caveats) {
            caveats.iter().for_each(|caveat| self.add_caveat(player, caveat));
        }
        let half_points = summary.winner.map_or(1, |winner| 2 * usize::from(winner == scheduled_game.side));
        let tally = &mut self.tallies[scheduled_game.pairing];
        tally.games[half_points] += 1;
        if let Some(margin) = result.margin(scheduled_game.side, sides) {
            tally.margin_sum = tally.margin_sum.saturating_add(margin);
            tally.games_with_margin += 1;
        }
        if summary.ending != Ending::Finished {
            self.add_forfeit(self.pairings[scheduled_game.pairing][usize::from(half_points == 2)], &summary);
        }
        self.add_to_round(scheduled_game, [0, 1, sides][half_points], result.moves());
        Ok(())
    }

    /// Checks a result against the plan. Returns its scheduled game and the player in each seat.
    fn fixture_of(
        &self,
        GameSummary { index, names, winner, .. }: &GameSummary,
    ) -> Result<(ScheduledGame, Vec<usize>), String> {
        if *index >= self.plan.total_games() {
            return Err(format!("game {index} is beyond the {} of this tournament", self.plan.total_games()));
        }
        if self.indices.contains(*index) {
            return Err(format!("game {index} is repeated"));
        }
        if winner.is_some_and(|side| side >= self.plan.sides()) {
            return Err(format!("the winner of game {index} should be from 1 to {}", self.plan.sides()));
        }
        let scheduled_game = self.plan.scheduled_game(*index);
        let players = self.plan.seating(scheduled_game, self.pairings[scheduled_game.pairing]);
        let due = players.iter().map(|&player| &self.plan.players[player].name);
        if due.clone().ne(names) {
            return Err(format!("game {index} should be {}", joined(due.map(|name| quoted(name)), " against ")));
        }
        Ok((scheduled_game, players))
    }

    fn add_caveat(&mut self, player: usize, caveat: &str) {
        let counts = &mut self.caveats[player];
        *counts.entry(caveat.into()).or_default() += 1;
        // An engine's output may differ in every game, so limit the caveats that quote it.
        let mut said = counts.keys().filter(|caveat| caveat.contains('"'));
        if let Some(surplus) = said.nth(MOST_QUOTES).cloned() {
            counts.remove(&surplus);
        }
    }

    fn add_forfeit(&mut self, loser: usize, result: &GameSummary) {
        let this = (result.index, result.reason.clone().unwrap_or_default());
        let forfeits =
            self.forfeits.entry((loser, result.ending)).or_insert(Forfeits { count: 0, first: this.clone() });
        forfeits.count += 1;
        if this < forfeits.first {
            forfeits.first = this;
        }
    }

    /// Adds a game to its round. In `shares`, a draw counts 1 and a win counts the number of sides.
    fn add_to_round(&mut self, scheduled_game: ScheduledGame, shares: usize, moves: &str) {
        let mut hasher = DefaultHasher::new();
        (scheduled_game.side, shares, moves).hash(&mut hasher);
        let OpenRound { games, shares: before, fingerprint } =
            self.open_rounds.remove(&scheduled_game.round).unwrap_or_default();
        let round = OpenRound { games: games + 1, shares: before + shares, fingerprint: fingerprint ^ hasher.finish() };
        if round.games < self.plan.sides() {
            self.open_rounds.insert(scheduled_game.round, round);
            return;
        }
        let tally = &mut self.tallies[scheduled_game.pairing];
        tally.rounds.add(round.shares as u64);
        if round.games == 2 {
            tally.pairs.counts[round.shares] += 1;
        }
        if self.plan.games / 2 > self.plan.openings {
            self.note_replay(scheduled_game, round.fingerprint);
        }
    }

    /// An opening that gives the same two games every time counts as only 1 sample.
    fn note_replay(&mut self, scheduled_game: ScheduledGame, fingerprint: u64) {
        let key = (scheduled_game.pairing, scheduled_game.opening);
        let Some(replays) = self.replays.get_mut(&key) else {
            self.replays.insert(key, Replays { fingerprint, repeats: Some(0) });
            return;
        };
        let pairs = &mut self.tallies[scheduled_game.pairing].pairs;
        pairs.repeats -= replays.repeats.unwrap_or(0);
        replays.repeats = replays.repeats.filter(|_| replays.fingerprint == fingerprint).map(|repeats| repeats + 1);
        pairs.repeats += replays.repeats.unwrap_or(0);
    }

    /// Whether the SPRT has reached a bound, or has run out of new games.
    pub(crate) fn sprt_is_over(&self) -> bool {
        self.plan.sprt.is_some_and(|sprt| {
            let pairs = &self.tallies[0].pairs;
            let futile = pairs.repeats >= FUTILE_REPEATS && pairs.distinct() == self.plan.openings;
            futile || sprt.verdict(sprt.log_likelihood_ratio(pairs)) != SprtVerdict::Undecided
        })
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::ChaCha8Rng;
    use rand::seq::{IndexedRandom, SliceRandom};
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::tournament::Report;
    use crate::tournament::plan::tests::plan;
    use crate::tournament::result::{BoardResult, Winner};

    fn game(plan: &Plan, index: u64, winner: Winner, moves: &str) -> BoardResult {
        let scheduled_game = plan.scheduled_game(index);
        let [black, white] =
            [0, 1].map(|seat| plan.seating(scheduled_game, plan.pairings()[scheduled_game.pairing])[seat].to_string());
        let (moves, ending, margin) = (moves.into(), Ending::Finished, Some(10));
        let (start, reason, discs, cpu_seconds) = (None, None, [0, 0], [0.1, 0.7]);
        BoardResult {
            index,
            black,
            white,
            start,
            moves,
            discs,
            winner,
            ending,
            margin,
            reason,
            cpu_seconds,
            caveats: Default::default(),
        }
    }

    fn report(plan: &Plan, games: &[BoardResult]) -> Report {
        let mut standings = Standings::new(plan.clone());
        games.iter().for_each(|game| standings.add(&GameResult::Board(game.clone())).unwrap());
        Report::new(&standings)
    }

    #[test]
    fn any_games_in_any_order_give_one_report_with_finite_numbers() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        for _ in 0..300 {
            let plan =
                Plan { gauntlet: random.random(), ..plan(random.random_range(2..6), random.random_range(1..40)) };
            let winners = &[Winner::Black, Winner::White, Winner::Draw][..random.random_range(1..=3)];
            let mut games: Vec<_> = (0..plan.total_games())
                .map(|index| game(&plan, index, *winners.choose(&mut random).unwrap(), ""))
                .collect();
            games.shuffle(&mut random);
            games.truncate(random.random_range(0..=games.len()));
            let first = format!("{:?}", report(&plan, &games));
            games.shuffle(&mut random);
            assert_eq!(format!("{:?}", report(&plan, &games)), first);
            assert!(!first.contains("NaN") && !first.contains("inf") && !first.contains("error: Some(0.0)"), "{first}");
        }
    }

    #[test]
    fn a_sweep_and_a_split_pair_have_an_elo_and_no_interval() {
        let sweep = plan(2, 6);
        let games: Vec<_> =
            (0..6).map(|n| game(&sweep, n, [Winner::Black, Winner::White][n as usize % 2], "")).collect();
        let first = &report(&sweep, &games).players[0];
        assert_eq!((first.wins, first.score, first.elo, first.elo_error), (6, Some(1.0), Some(445.58), None));

        let games = [0, 1].map(|index| game(&sweep, index, Winner::Black, ""));
        let first = &report(&sweep, &games).players[0];
        assert_eq!((first.elo, first.elo_error, first.mean_margin), (Some(0.0), None, Some(0.0)));
    }

    #[test]
    fn pairs_count_as_repeats_only_if_their_opening_never_varies() {
        let plan = plan(2, 24);
        let moves = |index| if index == 23 { "other" } else { "same" };
        let games: Vec<_> = (0..24).map(|index| game(&plan, index, Winner::Draw, moves(index))).collect();
        assert_eq!(report(&plan, &games).repeated_games, 12);
    }

    #[test]
    fn a_game_that_is_not_the_plans_is_refused() {
        let plan = plan(2, 2);
        let mut standings = Standings::new(plan.clone());
        let first = game(&plan, 0, Winner::Draw, "");
        standings.add(&GameResult::Board(first.clone())).unwrap();
        for (index, message) in [(0, "is repeated"), (1, "should be \"1\" against \"0\""), (2, "is beyond")] {
            assert!(
                standings
                    .add(&GameResult::Board(BoardResult { index, ..first.clone() }))
                    .unwrap_err()
                    .contains(message)
            );
        }
        assert_eq!(standings.games(), 1);
    }
}
