//! What each turn is worth, on average over the deals that fit what a seat knows.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::aim::Aim;
use super::ends::Turns;
use super::knowledge::{Knowledge, Worlds};
use super::policy::{self, Policy};
use super::position::Position;
use super::solver::Solver;
use super::turn::Turn;
use crate::dominoes::deals::Tour;
use crate::dominoes::sampling::{Sampler, Survey};
use crate::search::table::Table;
use crate::search::worker::{Limits, Stopped, Worker};
use crate::sort::SortFew;

/// Where few deals fit, each is played out this often at most.
const PLAYS_OF_A_DEAL: u64 = 500;

/// How a turn is judged in one sampled deal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    /// Every seat plays on by the policy.
    Rollouts(Policy),
    /// Both sides play perfectly with the tiles face up. Only for two sides.
    Solve,
}

pub(crate) struct Search<'a> {
    pub(crate) method: Method,
    pub(crate) aim: Aim,
    /// Of how many of the latest turns the passes are remembered.
    pub(crate) memory: usize,
    /// An empty one for each thread. Different deals share so few positions that one table would only be fought over.
    pub(crate) tables: &'a [Table],
    pub(crate) limits: Limits<'a>,
    /// Whether to stop as soon as the best turn is beyond doubt.
    pub(crate) best_only: bool,
    pub(crate) seed: u64,
}

/// A turn's mean result. Under `Aim::Points` that is the side's points less the average of the others'.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Estimate {
    /// `None` when the hand is over.
    pub(crate) turn: Option<Turn>,
    pub(crate) worth: f64,
    /// The standard error of `worth`.
    pub(crate) error: f64,
    /// The standard error of its distance from the best.
    pub(crate) error_behind: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Findings {
    /// Best first, and never empty.
    pub(crate) estimates: Vec<Estimate>,
    /// How many deals fit.
    pub(crate) deals: u64,
    pub(crate) samples: u64,
    pub(crate) nodes: u64,
}

impl Search<'_> {
    /// `known` is of the seat to play. With several tables it runs on the current rayon pool.
    pub(crate) fn run(&self, known: &Knowledge) -> Findings {
        let (worlds, mut turns) = (known.worlds(self.memory), known.turns());
        // Of turns that come out equal, the first is taken.
        turns.sort_few_by_key(|&turn| -policy::promise(known.board(), known.hand, turn));
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(self.seed);
        let tour = Tour::new(worlds.count(), rng.random_range(0..worlds.count()));
        let sampler = |_| {
            let rng = Xoshiro256PlusPlus::from_rng(&mut rng);
            DealSampler { search: self, worlds: &worlds, tour, turns: &turns, rng }
        };
        let is_census = self.method == Method::Solve && turns[..] != [Turn::Go] || turns.is_empty();
        let most_samples = worlds.count().saturating_mul(if is_census { 1 } else { PLAYS_OF_A_DEAL });
        let Self { tables, limits, best_only, .. } = *self;
        let survey = Survey { tables, limits, moves: turns.len().max(1), most_samples, best_only };
        let (samples, nodes) = survey.run(&mut tables.iter().map(sampler).collect::<Vec<_>>());

        let others = (known.history.rules().sides().len() - 1) as f64;
        // No deal comes twice in a census, so its error vanishes as it nears the last.
        let unvisited = if is_census { 1.0 - samples.count() as f64 / most_samples as f64 } else { 1.0 };
        let scaled = |error: f64| if unvisited == 0.0 { 0.0 } else { error * unvisited.sqrt() / others };
        let estimate = |at: usize| Estimate {
            turn: turns.get(at).copied(),
            worth: samples.mean(at) / others,
            error: scaled(samples.error(at)),
            error_behind: scaled(samples.error_between(samples.best(), at)),
        };
        let mut estimates: Vec<_> = (0..survey.moves).map(estimate).collect();
        estimates.sort_few_by(|a, b| b.worth.total_cmp(&a.worth));
        Findings { estimates, deals: worlds.count(), samples: samples.count(), nodes }
    }
}

/// Apart in memory from the other threads', since it is written to all the time.
#[repr(align(128))]
struct DealSampler<'a> {
    search: &'a Search<'a>,
    worlds: &'a Worlds,
    tour: Tour,
    turns: &'a Turns,
    rng: Xoshiro256PlusPlus,
}

impl DealSampler<'_> {
    fn world(&mut self, index: u64) -> Position {
        let mut position = self.worlds.position(self.tour.stop(index));
        // A player who must pass knows that the hand is not blocked.
        while position.is_over() && !self.turns.is_empty() {
            position = self.worlds.position(self.rng.random_range(0..self.worlds.count()));
        }
        position
    }
}

impl Sampler for DealSampler<'_> {
    fn sample(&mut self, worker: &mut Worker, index: u64, values: &mut [i32]) -> Result<(), Stopped> {
        let (position, aim) = (self.world(index), self.search.aim);
        let rules = position.board.rules;
        let worth = |settlement| aim.worth(rules, &settlement, rules.side_of(position.board.mover()));
        if let Some(settlement) = position.settlement() {
            worker.nodes += 1;
            values.fill(worth(settlement));
        }
        // Every turn gets the same lots, so that less luck is left in their differences.
        let lots = Xoshiro256PlusPlus::seed_from_u64(self.rng.random());
        for (value, &turn) in values.iter_mut().zip(self.turns) {
            let (rng, nodes) = (&mut lots.clone(), &mut worker.nodes);
            *value = match self.search.method {
                Method::Rollouts(policy) => worth(policy.play_out(position.after(turn), rng, nodes)),
                Method::Solve => -Solver { aim }.solve(worker, &position.after(turn))?,
            };
        }
        Ok(())
    }
}
