//! Monte Carlo sampling for hidden information: every move is tried in the same determinizations, on all threads, and
//! the results are averaged.

use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use rayon::prelude::*;

use crate::search::table::Table;
use crate::search::tree::Selectivity;
use crate::search::worker::{Limits, Shared, Stopped, Worker};

/// The sample count at which the stopping rule is first tested. Each later round doubles the count.
const FIRST_ROUND: u64 = 64;
/// A round is split into up to 256 chunks, so that the threads finish together.
const PARTS: u64 = 256;
/// The early-stopping threshold, in standard errors. It is high enough to allow for testing after every round.
const SURE_LEAD: f64 = 5.0;

/// One thread's evaluator of every move in a determinization.
pub(crate) trait Sampler: Send {
    /// Writes each move's value in determinization `index` to `values`, and adds the nodes visited to `worker`.
    fn sample(&mut self, worker: &mut Worker, index: u64, values: &mut [i32]) -> Result<(), Stopped>;
}

/// Running sums of the moves' values. They are integers, so the order of the samples does not matter.
#[derive(Clone, Debug)]
pub(crate) struct Samples {
    count: u64,
    sums: Vec<i64>,
    /// Sums of products for each pair of moves, row-major. These give the covariances, and so the error of a
    /// difference, in which the deal's luck cancels.
    products: Vec<i64>,
}

impl Samples {
    fn new(moves: usize) -> Self {
        Self { count: 0, sums: vec![0; moves], products: vec![0; moves * moves] }
    }

    fn add(&mut self, values: &[i32]) {
        self.count += 1;
        for ((sum, row), &value) in self.sums.iter_mut().zip(self.products.chunks_mut(values.len())).zip(values) {
            *sum += i64::from(value);
            row.iter_mut().zip(values).for_each(|(product, &other)| *product += i64::from(value * other));
        }
    }

    fn merge(&mut self, other: &Self) {
        self.count += other.count;
        let totals = self.sums.iter_mut().chain(&mut self.products);
        totals.zip(other.sums.iter().chain(&other.products)).for_each(|(total, more)| *total += more);
    }

    pub(crate) fn count(&self) -> u64 {
        self.count
    }

    pub(crate) fn mean(&self, at: usize) -> f64 {
        self.sums[at] as f64 / self.count as f64
    }

    /// The move with the best mean; the first of equals.
    pub(crate) fn best(&self) -> usize {
        (0..self.sums.len()).rev().max_by_key(|&at| self.sums[at]).unwrap_or(0)
    }

    /// The standard error of a move's mean. Infinite after one sample.
    pub(crate) fn error(&self, at: usize) -> f64 {
        self.error_of(self.covariance(at, at))
    }

    /// The standard error of the difference between two moves' means.
    pub(crate) fn error_between(&self, a: usize, b: usize) -> f64 {
        self.error_of(self.covariance(a, a) + self.covariance(b, b) - 2.0 * self.covariance(a, b))
    }

    fn covariance(&self, a: usize, b: usize) -> f64 {
        self.products[a * self.sums.len() + b] as f64 / self.count as f64 - self.mean(a) * self.mean(b)
    }

    fn error_of(&self, variance: f64) -> f64 {
        if self.count < 2 { f64::INFINITY } else { (variance.max(0.0) / (self.count - 1) as f64).sqrt() }
    }

    fn has_sure_best(&self) -> bool {
        let best = self.best();
        let is_beaten = |at| self.mean(best) - self.mean(at) > SURE_LEAD * self.error_between(best, at);
        (0..self.sums.len()).all(|at| at == best || is_beaten(at))
    }
}

/// The budget and the stopping rule of a sampling run.
#[derive(Clone, Copy)]
pub(crate) struct SamplingPlan<'a> {
    /// One transposition table for each sampler.
    pub(crate) tables: &'a [Table],
    pub(crate) limits: Limits<'a>,
    pub(crate) moves: usize,
    /// More samples than this would tell nothing new.
    pub(crate) most_samples: u64,
    /// Whether to stop as soon as the best move leads every other by `SURE_LEAD` standard errors.
    pub(crate) best_only: bool,
}

impl SamplingPlan<'_> {
    /// Returns at least one sample, and the nodes visited. Several `samplers` run on the current rayon pool.
    pub(crate) fn run<S: Sampler>(&self, samplers: &mut [S]) -> (Samples, u64) {
        let shared = Shared::new(self.limits, false);
        let mut all = Samples::new(self.moves);
        let mut round = 0..1;
        while !round.is_empty() {
            let next = AtomicU64::new(round.start);
            let work = |(sampler, table): (&mut S, _)| self.work(sampler, table, &shared, &next, &round);
            let found: Vec<_> = match samplers {
                [only] => vec![work((only, &self.tables[0]))],
                _ => samplers.par_iter_mut().zip(self.tables).map(work).collect(),
            };
            found.iter().for_each(|samples| all.merge(samples));
            let late = self.limits.soft_deadline.is_some_and(|last| Instant::now() >= last);
            if all.count < round.end || late || self.best_only && all.count >= FIRST_ROUND && all.has_sure_best() {
                break;
            }
            round = round.end..(2 * round.end).max(FIRST_ROUND).min(self.most_samples);
        }
        (all, Worker::new(&shared, &self.tables[0], Selectivity::NONE).total_nodes())
    }

    /// One thread's share of a round.
    fn work(
        &self,
        sampler: &mut impl Sampler,
        table: &Table,
        shared: &Shared,
        next: &AtomicU64,
        round: &Range<u64>,
    ) -> Samples {
        let mut worker = Worker::new(shared, table, Selectivity::NONE);
        let (mut samples, mut values) = (Samples::new(self.moves), vec![0; self.moves]);
        let part = (round.end - round.start).div_ceil(PARTS);
        let parts = std::iter::repeat_with(|| next.fetch_add(part, Relaxed)).take_while(|&start| start < round.end);
        for index in parts.flat_map(|start| start..round.end.min(start + part)) {
            if index > 0 {
                worker.obey_limits();
                // The worker polls its limits too rarely for a budget of a few samples, so check the nodes here.
                if worker.check().is_err() || self.limits.nodes.is_some_and(|most| worker.total_nodes() >= most) {
                    break;
                }
            }
            if sampler.sample(&mut worker, index, &mut values).is_err() {
                break;
            }
            samples.add(&values);
        }
        samples
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each sample's luck is 0 to 90; the second move is always better by 0 or 2.
    struct Lucky;

    impl Sampler for Lucky {
        fn sample(&mut self, worker: &mut Worker, index: u64, values: &mut [i32]) -> Result<(), Stopped> {
            worker.nodes += 10;
            let luck = (index / 2 % 10 * 10) as i32;
            values.copy_from_slice(&[luck, luck + 2 * (index % 2) as i32]);
            Ok(())
        }
    }

    #[test]
    fn luck_cancels_in_a_difference_and_threads_change_nothing() {
        let tables = [1; 3].map(|mebibytes| Table::new(mebibytes).unwrap());
        let plan =
            SamplingPlan { tables: &tables, limits: Limits::default(), moves: 2, most_samples: 1000, best_only: false };
        for (samples, nodes) in [plan.run(&mut [Lucky]), plan.run(&mut [Lucky, Lucky, Lucky])] {
            assert_eq!((samples.count(), nodes, samples.best()), (1000, 10_000, 1));
            assert_eq!((samples.mean(0), samples.mean(1)), (45.0, 46.0));
            assert!((samples.error(0) - (825.0_f64 / 999.0).sqrt()).abs() < 1e-9);
            assert!((samples.error_between(0, 1) - (1.0_f64 / 999.0).sqrt()).abs() < 1e-9);
        }
        assert_eq!(SamplingPlan { best_only: true, ..plan }.run(&mut [Lucky]).0.count(), FIRST_ROUND);
        for (nodes, samples) in [(1, 1), (25, 3)] {
            let limits = Limits { nodes: Some(nodes), ..Limits::default() };
            assert_eq!(SamplingPlan { limits, ..plan }.run(&mut [Lucky]).0.count(), samples);
        }
    }
}
