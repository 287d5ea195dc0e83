//! The network in floating point, and the gradient of one sample's loss.

use anyhow::{Result, bail, ensure};
use bytemuck::{Pod, Zeroable};
use rand::rngs::ChaCha8Rng;

use super::head::{HeadGradient, LearningHead};
use crate::game::Score;
use crate::learning::floats::{add_scaled, limited};
use crate::memory::{HugeSlice, prefetch};
use crate::reversi::board::Board;
use crate::reversi::eval::patterns::{self, FIRST_ROW, Mobility, Selection, TABLES, table_of};
use crate::reversi::eval::weights::{Layers, PHASES, Weights, phase};
use crate::reversi::kernel::Kernel;
use crate::reversi::kernel::layers::{CHANNELS, GROUPS, INPUTS, Row};

/// The quantisation scale of the rows: the integer that stands for 1.0.
const ROW_ONE: f32 = 256.0;
/// The largest value that a signed byte can hold, which limits both a weight and a group's sum.
const BYTE_LIMIT: f32 = 127.0 / ROW_ONE;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Channels([f32; CHANNELS]);

/// A position's active features, as indices into `Model::rows`.
#[derive(Clone, Copy, Zeroable)]
pub(super) struct Inputs {
    corners: [[u32; INPUTS]; 4],
    stage: u32,
    pub(super) phase: usize,
}

impl Inputs {
    #[inline(always)]
    pub(super) fn rows(&self) -> impl Iterator<Item = usize> {
        self.corners.as_flattened().iter().chain([&self.stage]).map(|&row| row as usize)
    }
}

/// The gradient of one sample's loss.
#[derive(Clone, Copy, Zeroable)]
pub(super) struct Gradient {
    pub(super) inputs: Inputs,
    /// For each corner and group, the gradient with respect to any of its rows.
    groups: [[Channels; GROUPS.len()]; 4],
    stage: Channels,
    pub(super) head: HeadGradient,
}

impl Gradient {
    /// Takes an SGD step on the sample's rows in `tables`. `rows` holds only those tables, and begins at row `first`.
    #[inline(always)]
    pub(super) fn descend(
        &self,
        tables: &std::ops::Range<usize>,
        first: usize,
        rows: &mut [Channels],
        rate: f32,
        shares: &[f32],
    ) {
        for (inputs, groups) in self.inputs.corners.iter().zip(&self.groups) {
            for (group, gradient) in GROUPS.into_iter().zip(groups) {
                for input in group {
                    if tables.contains(&table_of(input)) {
                        let row = inputs[input] as usize;
                        rows[row - first].descend(gradient, rate * shares[row]);
                    }
                }
            }
        }
        if tables.end == TABLES {
            let row = self.inputs.stage as usize;
            rows[row - first].descend(&self.stage, rate * shares[row]);
        }
    }
}

impl Channels {
    #[inline(always)]
    fn descend(&mut self, gradient: &Self, rate: f32) {
        let mut moved = self.0;
        for (weight, gradient) in moved.iter_mut().zip(&gradient.0) {
            *weight = limited(*weight - rate * gradient, BYTE_LIMIT);
        }
        self.0 = moved;
    }
}

pub(super) struct Model {
    /// Each network row's index in `rows`. Mirror images share an index.
    places: Vec<u32>,
    pub(super) rows: HugeSlice<Channels>,
    pub(super) heads: Vec<LearningHead>,
}

impl Model {
    pub(super) fn random(rng: &mut ChaCha8Rng) -> Result<Self> {
        let mut model = Self::with_heads(vec![LearningHead::random(rng); PHASES])?;
        // Start every channel inside the clipping range, where its gradient is not 0.
        let stages = model.first_row_of(TABLES - 1);
        model.rows[stages..].fill(Channels([0.25; CHANNELS]));
        Ok(model)
    }

    /// The inverse of `quantised`.
    pub(super) fn from_weights(weights: &Weights) -> Result<Self> {
        let Layers::Current { heads, rows } = weights.layers() else {
            bail!(
                "weights of format 1 can play, but a fit can't start from them; leave out --from, or give newer weights"
            )
        };
        let mut model = Self::with_heads(heads.iter().map(LearningHead::from_stored).collect())?;
        let filled = model
            .rows
            .iter_mut()
            .zip(rows)
            .map(|(row, stored)| row.0 = stored.0.map(|weight| f32::from(weight) / ROW_ONE));
        ensure!(filled.count() == model.rows.len(), "the weights have too few rows to go on from");
        Ok(model)
    }

    fn with_heads(heads: Vec<LearningHead>) -> Result<Self> {
        let mut places = patterns::originals();
        let mut stored = 0;
        for row in 0..places.len() {
            let original = places[row] as usize;
            places[row] = if original == row { stored } else { places[original] };
            stored += u32::from(original == row);
        }
        Ok(Self { places, rows: HugeSlice::zeroed(stored as usize)?, heads })
    }

    pub(super) fn quantised(&self) -> Weights {
        let row = |row: &Channels| Row(row.0.map(|weight| (weight * ROW_ONE).round() as i8));
        Weights::new(&std::array::from_fn(|phase| self.heads[phase].quantised()), self.rows.iter().map(row))
    }

    /// Where one of the `TABLES` begins in `rows`.
    pub(super) fn first_row_of(&self, table: usize) -> usize {
        self.places[FIRST_ROW[table]] as usize
    }

    #[inline(always)]
    pub(super) fn inputs<K: Kernel>(&self, kernel: K, board: Board) -> Inputs {
        let mobility = Mobility::new(board, kernel.moves(board), kernel.moves(board.passed()));
        let extractors = patterns::extractors();
        let selection =
            Selection { discs: &extractors.discs.extract(board), access: &extractors.access(mobility), mobility };
        let mut corners = [[0; INPUTS]; 4];
        for (corner, inputs) in corners.iter_mut().enumerate() {
            for (input, place) in inputs.iter_mut().enumerate() {
                *place = self.places[selection.row(corner, input)];
            }
        }
        Inputs { corners, stage: self.places[selection.stage_row()], phase: phase(board.empties()) }
    }

    /// Fills in `gradient` for the sample in `gradient.inputs`, and prefetches the rows of the `next` sample.
    #[inline(always)]
    pub(super) fn backpropagate(&self, label: Score, gradient: &mut Gradient, next: &Inputs) {
        let mut sums = [self.rows[gradient.inputs.stage as usize]; 4];
        let mut pooled = [0.0; CHANNELS];
        for (corner, sums) in sums.iter_mut().enumerate() {
            for (group, kept) in GROUPS.into_iter().zip(&mut gradient.groups[corner]) {
                let mut part = [0.0; CHANNELS];
                for input in group {
                    self.rows[next.corners[corner][input] as usize].0.as_chunks::<16>().0.iter().for_each(prefetch);
                    add_scaled(&mut part, &self.rows[gradient.inputs.corners[corner][input] as usize].0, 1.0);
                }
                for (sum, part) in sums.0.iter_mut().zip(part) {
                    *sum += limited(part, BYTE_LIMIT);
                }
                kept.0 = part;
            }
            for (pooled, sum) in pooled.iter_mut().zip(sums.0) {
                *pooled += sum.clamp(0.0, 1.0) * sum.clamp(0.0, 1.0);
            }
        }
        let by_pooled = self.heads[gradient.inputs.phase].backpropagate(&pooled, label, &mut gradient.head);
        let mut by_stage = [0.0; CHANNELS];
        for (Channels(mut by_sums), groups) in sums.into_iter().zip(&mut gradient.groups) {
            for (sum, by_pooled) in by_sums.iter_mut().zip(by_pooled) {
                *sum = if (*sum > 0.0) & (*sum < 1.0) { 2.0 * by_pooled * *sum } else { 0.0 };
            }
            add_scaled(&mut by_stage, &by_sums, 0.5);
            for group in groups {
                let mut parts = group.0;
                for (part, by_sum) in parts.iter_mut().zip(by_sums) {
                    // A saturated group keeps only a gradient that leads back into range.
                    *part = if (part.abs() > BYTE_LIMIT) & (*part * by_sum < 0.0) { 0.0 } else { by_sum };
                }
                group.0 = parts;
            }
        }
        gradient.stage.0 = by_stage;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weights_come_back_whole_from_floating_point() {
        let shipped = Weights::built_in().unwrap();
        let mut again = Model::from_weights(&shipped).unwrap().quantised();
        again.set_errors(shipped.errors());
        assert!(again.bytes() == shipped.bytes());
    }
}
