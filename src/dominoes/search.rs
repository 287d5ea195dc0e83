//! Determinized search: each turn's mean result over sampled deals that are consistent with what a seat knows.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::aim::Aim;
use super::ends::Turns;
use super::knowledge::{Determinizations, Knowledge};
use super::policy::{self, Policy};
use super::position::Position;
use super::solver::Solver;
use super::turn::Turn;
use crate::dominoes::deals::Permutation;
use crate::dominoes::sampling::{Sampler, SamplingPlan};
use crate::search::table::Table;
use crate::search::worker::{Limits, Stopped, Worker};
use crate::sort::SortFew;

/// The most rollouts of each turn in one deal. It ends the search early when few deals are consistent.
const MAX_ROLLOUTS_PER_DEAL: u64 = 500;

/// How a turn is judged in one sampled deal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    /// A rollout: every seat follows the policy to the end of the hand.
    Rollouts(Policy),
    /// Perfect-information negamax, with the tiles face up. Only for two sides.
    Solve,
}

pub(crate) struct Search<'a> {
    pub(crate) method: Method,
    pub(crate) aim: Aim,
    /// Inference uses only the passes among the last `memory` turns.
    pub(crate) memory: usize,
    /// An empty transposition table for each thread. Different deals share so few positions that a shared table would
    /// only add contention.
    pub(crate) tables: &'a [Table],
    pub(crate) limits: Limits<'a>,
    /// Whether to stop as soon as one turn is significantly better than all the others.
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
    /// The standard error of the difference between this turn's `worth` and the best turn's.
    pub(crate) error_behind: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Findings {
    /// Best first, and never empty.
    pub(crate) estimates: Vec<Estimate>,
    /// The number of deals that are consistent with what the seat knows.
    pub(crate) deals: u64,
    pub(crate) samples: u64,
    pub(crate) nodes: u64,
}

impl Search<'_> {
    /// `known` must belong to the seat to play. With several tables, the search runs on the current rayon pool.
    pub(crate) fn run(&self, known: &Knowledge) -> Findings {
        let (determinizations, mut turns) = (known.determinizations(self.memory), known.turns());
        // Ties go to the first turn, so put the heuristically best turns first.
        turns.sort_few_by_key(|&turn| -policy::heuristic_score(known.board(), known.hand, turn));
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(self.seed);
        let permutation = Permutation::new(determinizations.count(), rng.random_range(0..determinizations.count()));
        let sampler = |_| {
            let rng = Xoshiro256PlusPlus::from_rng(&mut rng);
            DealSampler { search: self, determinizations: &determinizations, permutation, turns: &turns, rng }
        };
        let is_exhaustive = self.method == Method::Solve && turns[..] != [Turn::Go] || turns.is_empty();
        let most_samples =
            determinizations.count().saturating_mul(if is_exhaustive { 1 } else { MAX_ROLLOUTS_PER_DEAL });
        let Self { tables, limits, best_only, .. } = *self;
        let plan = SamplingPlan { tables, limits, moves: turns.len().max(1), most_samples, best_only };
        let (samples, nodes) = plan.run(&mut tables.iter().map(sampler).collect::<Vec<_>>());

        let others = (known.history.rules().sides().len() - 1) as f64;
        // Finite-population correction: an exhaustive search visits no deal twice, so its error falls to 0.
        let unvisited = if is_exhaustive { 1.0 - samples.count() as f64 / most_samples as f64 } else { 1.0 };
        let scaled = |error: f64| if unvisited == 0.0 { 0.0 } else { error * unvisited.sqrt() / others };
        let estimate = |at: usize| Estimate {
            turn: turns.get(at).copied(),
            worth: samples.mean(at) / others,
            error: scaled(samples.error(at)),
            error_behind: scaled(samples.error_between(samples.best(), at)),
        };
        let mut estimates: Vec<_> = (0..plan.moves).map(estimate).collect();
        estimates.sort_few_by(|a, b| b.worth.total_cmp(&a.worth));
        Findings { estimates, deals: determinizations.count(), samples: samples.count(), nodes }
    }
}

/// One thread's sampler. Aligned to avoid false sharing, since its generator is written at every sample.
#[repr(align(128))]
struct DealSampler<'a> {
    search: &'a Search<'a>,
    determinizations: &'a Determinizations,
    permutation: Permutation,
    turns: &'a Turns,
    rng: Xoshiro256PlusPlus,
}

impl DealSampler<'_> {
    fn determinization(&mut self, index: u64) -> Position {
        let mut position = self.determinizations.position(self.permutation.nth(index));
        // A player who must pass knows that the hand is not blocked.
        while position.is_over() && !self.turns.is_empty() {
            position = self.determinizations.position(self.rng.random_range(0..self.determinizations.count()));
        }
        position
    }
}

impl Sampler for DealSampler<'_> {
    fn sample(&mut self, worker: &mut Worker, index: u64, values: &mut [i32]) -> Result<(), Stopped> {
        let (position, aim) = (self.determinization(index), self.search.aim);
        let rules = position.board.rules;
        let worth = |settlement| aim.worth(rules, &settlement, rules.side_of(position.board.mover()));
        if let Some(settlement) = position.settlement() {
            worker.nodes += 1;
            values.fill(worth(settlement));
        }
        // Common random numbers: every turn gets the same stream, which reduces the variance of their differences.
        let common_rng = Xoshiro256PlusPlus::seed_from_u64(self.rng.random());
        for (value, &turn) in values.iter_mut().zip(self.turns) {
            let (rng, nodes) = (&mut common_rng.clone(), &mut worker.nodes);
            *value = match self.search.method {
                Method::Rollouts(policy) => worth(policy.rollout(position.after(turn), rng, nodes)),
                Method::Solve => -Solver { aim }.solve(worker, &position.after(turn))?,
            };
        }
        Ok(())
    }
}
