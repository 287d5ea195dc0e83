//! Mini-batch gradient descent that gives the same result on any number of threads.
//!
//! First the threads divide a batch's samples and compute gradients, only reading the model. Then they divide the
//! model, and each part applies its gradients in sample order.

use bytemuck::Zeroable;
use rayon::prelude::*;

use super::model::{Gradient, Model};
use super::samples::Sample;
use crate::reversi::eval::patterns::TABLES;
use crate::reversi::kernel::Kernel;

/// The mini-batch size. Threads synchronise twice per batch, but a large batch overflows the CPU's caches, and at
/// 1,024 the error is 2% higher.
const BATCH: usize = 128;
/// A row that 1 position in 1,000 selects learns at 71% of the full rate, and a rarer one at nearly the full rate.
const RARE: f32 = 0.001;
/// Row frequencies are counted on this many samples.
const COUNTED: usize = 1 << 20;

/// The learning rates.
#[derive(Clone, Copy)]
pub(super) struct Rates {
    pub(super) rows: f32,
    pub(super) heads: f32,
}

impl Rates {
    pub(super) fn scaled(self, factor: f32) -> Self {
        Self { rows: self.rows * factor, heads: self.heads * factor }
    }
}

pub(super) struct Descent<K> {
    kernel: K,
    pub(super) model: Model,
    /// Each row's share of the learning rate.
    row_rates: Vec<f32>,
    gradients: Vec<Gradient>,
}

impl<K: Kernel> Descent<K> {
    /// Divides each row's learning rate by the square root of its frequency in `shuffled`, as Adagrad would.
    pub(super) fn new(kernel: K, model: Model, shuffled: &[Sample]) -> Self {
        let counted = &shuffled[..shuffled.len().min(COUNTED)];
        let mut counts = vec![0u32; model.rows.len()];
        kernel.run(
            #[inline(always)]
            || {
                for sample in counted {
                    model.inputs(kernel, sample.board()).rows().for_each(|row| counts[row] += 1);
                }
            },
        );
        let rate = |count: u32| (RARE / (RARE + count as f32 / counted.len() as f32)).sqrt();
        Self { kernel, model, row_rates: counts.into_iter().map(rate).collect(), gradients: Vec::new() }
    }

    /// Goes once through `samples`, on the threads of the current pool.
    pub(super) fn learn(&mut self, samples: &[Sample], rates: Rates) {
        for batch in samples.chunks(BATCH) {
            self.find_gradients(batch);
            self.step(rates);
        }
    }

    fn find_gradients(&mut self, batch: &[Sample]) {
        self.gradients.resize(batch.len(), Gradient::zeroed());
        let (kernel, model) = (self.kernel, &self.model);
        let share = batch.len().div_ceil(rayon::current_num_threads());
        self.gradients.par_chunks_mut(share).zip(batch.par_chunks(share)).for_each(|(gradients, samples)| {
            kernel.run(
                #[inline(always)]
                || {
                    for (gradient, sample) in gradients.iter_mut().zip(samples) {
                        gradient.inputs = model.inputs(kernel, sample.board());
                    }
                    for (at, sample) in samples.iter().enumerate() {
                        let next = gradients[(at + 1).min(samples.len() - 1)].inputs;
                        model.backpropagate(sample.label(), &mut gradients[at], &next);
                    }
                },
            );
        });
    }

    fn step(&mut self, rates: Rates) {
        let Self { kernel, ref gradients, ref row_rates, ref mut model } = *self;
        let share = TABLES.div_ceil(rayon::current_num_threads());
        let starts: Vec<_> = (0..TABLES).step_by(share).map(|table| (table, model.first_row_of(table))).collect();
        let mut rest = &mut model.rows[..];
        let split = |(table, first)| {
            let rows = rest.split_off_mut(first..).expect("the tables lie in order");
            (table..TABLES.min(table + share), first, rows)
        };
        let parts: Vec<_> = starts.into_iter().rev().map(split).collect();
        let rows = || {
            parts.into_par_iter().for_each(|(tables, first, rows)| {
                kernel.run(
                    #[inline(always)]
                    || {
                        for gradient in gradients {
                            gradient.descend(&tables, first, rows, rates.rows, row_rates);
                        }
                    },
                );
            });
        };
        let heads = || {
            model.heads.par_iter_mut().enumerate().for_each(|(phase, head)| {
                kernel.run(
                    #[inline(always)]
                    || {
                        for gradient in gradients.iter().filter(|gradient| gradient.inputs.phase == phase) {
                            head.learn(&gradient.head, rates.heads);
                        }
                    },
                );
            });
        };
        rayon::join(rows, heads);
    }
}
