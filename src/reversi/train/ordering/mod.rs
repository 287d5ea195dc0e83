//! Fitting the solver's move ordering: the three sets of `OrderingWeights`, and the `ProofCostModel`.

mod cost_model;
mod cut_nodes;
mod ranking;
mod stages;

use std::ops::{ControlFlow, RangeInclusive};

use anyhow::{Error, Result, ensure};
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use self::cut_nodes::{CutNode, Prover};
use self::stages::STAGES;
use super::samples::Sample;
use crate::cpu::{KernelChoice, Portable, with_kernel};
use crate::game::Score;
use crate::learning::watch::Watch;
use crate::parallel;
use crate::reversi::Rules;
use crate::reversi::eval::learned::Learned;
use crate::reversi::kernel::Kernel;
use crate::reversi::tree::{Memory, ReversiTree};

/// The empties at the roots of the proofs.
const ROOT_EMPTIES: RangeInclusive<u32> = 19..=21;
/// One proof in this many is held out.
const ONE_IN_HELD_OUT: usize = 8;

/// Fits the ordering on `proofs` solves (at least 2) of positions from `samples`. Returns the lines of a report: the
/// fitted constants and the nodes that they save.
pub(crate) fn fit(samples: &[Sample], proofs: u64, seed: u64, threads: usize, watch: Watch) -> Result<Vec<String>> {
    let learned = Learned::embedded().map_err(Error::msg)?;
    let is_root = |it: &&Sample| ROOT_EMPTIES.contains(&it.board().empties()) && it.is_undecided();
    let roots: Vec<_> = samples.iter().filter(is_root).copied().collect();
    ensure!(!roots.is_empty(), "there are too few games to learn the ordering from; play more");
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let tasks: Vec<_> = (0..proofs).filter_map(|_| Some((*roots.choose(&mut rng)?, rng.random()))).collect();
    let [mut training, held_out] =
        with_kernel!(KernelChoice::chosen(), |kernel| collect(kernel, &learned, &tasks, threads, watch))?;
    training.shuffle(&mut rng);

    let memory = Memory::new(1)?;
    let tree = ReversiTree::new(Portable, &*learned, Rules::Modern, &memory);
    let reports = STAGES.iter().map(|stage| stage.fit(&tree, &training, &held_out));
    let reports = reports.chain(std::iter::once_with(|| cost_model::fit(&tree, &training, &held_out)));
    Ok(reports.collect::<Result<Vec<_>>>()?.concat())
}

/// Returns the training and the held-out cut nodes. Each task is a root and a seed.
fn collect<K: Kernel>(
    kernel: K,
    learned: &Learned,
    tasks: &[(Sample, u64)],
    threads: usize,
    watch: Watch,
) -> Result<[Vec<CutNode>; 2]> {
    let mut provers = (0..threads).map(|_| Prover::new(kernel, learned)).collect::<Result<Vec<_>>>()?;
    let prove = |prover: &mut Prover<K>, &(root, seed): &(Sample, u64)| {
        let alpha = 2 * root.label().0.div_euclid(2 * Score::UNIT);
        prover.cut_nodes(root.board(), alpha, &mut ChaCha8Rng::seed_from_u64(seed))
    };
    let (mut sets, mut done) = ([Vec::new(), Vec::new()], 0);
    let outcome = parallel::in_order(&mut provers, tasks.iter(), prove, |nodes| {
        sets[usize::from(done % ONE_IN_HELD_OUT == 0)].extend(nodes);
        done += 1;
        watch.report(done as u64, tasks.len() as u64).map_or_else(ControlFlow::Break, ControlFlow::Continue)
    });
    outcome.break_value().map_or(Ok(sets), Err)
}
