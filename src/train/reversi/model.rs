//! The network in floating point, and the gradient of one sample's loss.

use anyhow::{Result, ensure};
use bytemuck::{Pod, Zeroable};
use rand::rngs::ChaCha8Rng;

use super::head::{HeadGradient, LearningHead};
use crate::game::Score;
use crate::memory::{HugeSlice, prefetch};
use crate::reversi::board::Board;
use crate::reversi::eval::patterns::{self, FIRST_ROW, FIRST_STAGE_ROW, FeatureExtractor, INPUTS};
use crate::reversi::eval::weights::{PHASES, Weights, phase};
use crate::reversi::kernel::Kernel;
use crate::reversi::kernel::layers::{CHANNELS, Row, WIDTH};
use crate::train::floats::{add_scaled, limited};

/// The integer that stands for 1 in a row.
const ROW_ONE: f32 = 256.0;
/// What a byte can hold: the limit of a row, and of the sum of one rotation's rows.
const BYTE_LIMIT: f32 = 127.0 / ROW_ONE;
const SELECTED: usize = 4 * INPUTS + 1;
/// The rows form a table for each input, and last one for the stage of the game.
pub(super) const TABLES: usize = INPUTS + 1;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Corners([[f32; CHANNELS]; 4]);

/// Where a row's weights are kept, and in which order of corners.
#[derive(Clone, Copy, Zeroable)]
struct Link {
    stored: u32,
    corners: [u8; 4],
}

impl Link {
    #[inline(always)]
    fn corner(&self, corner: usize) -> usize {
        usize::from(self.corners[corner] & 3)
    }
}

/// A position as the model reads it.
#[derive(Clone, Copy, Zeroable)]
pub(super) struct Inputs {
    links: [Link; SELECTED],
    pub(super) phase: usize,
}

impl Inputs {
    pub(super) fn stored_rows(&self) -> impl Iterator<Item = usize> {
        self.links.iter().map(|link| link.stored as usize)
    }
}

/// The gradient of one sample's loss.
#[derive(Clone, Copy, Zeroable)]
pub(super) struct Gradient {
    pub(super) inputs: Inputs,
    /// By the rows of each rotation, and last by the stage's row.
    rows: [Corners; 5],
    pub(super) head: HeadGradient,
}

impl Gradient {
    /// Moves the sample's rows in one table downhill. `rows` holds that table, and begins at row `first`.
    #[inline(always)]
    pub(super) fn descend(&self, table: usize, first: usize, rows: &mut [Corners], rate_of: impl Fn(usize) -> f32) {
        for rotation in if table == INPUTS { 4..5 } else { 0..4 } {
            let link = &self.inputs.links[rotation * INPUTS + table % INPUTS];
            let (row, rate) = (&mut rows[link.stored as usize - first], rate_of(link.stored as usize));
            for corner in 0..4 {
                let mut moved = row.0[link.corner(corner)];
                for (weight, gradient) in moved.iter_mut().zip(&self.rows[rotation].0[corner]) {
                    *weight = limited(*weight - rate * gradient, BYTE_LIMIT);
                }
                row.0[link.corner(corner)] = moved;
            }
        }
    }
}

pub(super) struct Model {
    extractor: &'static FeatureExtractor,
    links: Vec<Link>,
    pub(super) rows: HugeSlice<Corners>,
    pub(super) heads: Vec<LearningHead>,
}

impl Model {
    pub(super) fn random(rng: &mut ChaCha8Rng) -> Result<Self> {
        let mut model = Self::with_heads(vec![LearningHead::random(rng); PHASES])?;
        // Start every channel inside the range where it can learn.
        let stages = model.first_row_of(INPUTS);
        model.rows[stages..].fill(Corners([[0.25; CHANNELS]; 4]));
        Ok(model)
    }

    /// The inverse of `quantised`.
    pub(super) fn from_weights(weights: &Weights) -> Result<Self> {
        let mut model = Self::with_heads(weights.heads().map(|head| LearningHead::from_stored(&head)).collect())?;
        ensure!(weights.rows().count() >= model.rows.len(), "the weights have too few rows to go on from");
        for (row, stored) in model.rows.iter_mut().zip(weights.rows()) {
            *row = Corners(stored.0.map(|corner| corner.map(|weight| f32::from(weight) / ROW_ONE)));
        }
        Ok(model)
    }

    fn with_heads(heads: Vec<LearningHead>) -> Result<Self> {
        let mut links: Vec<Link> = Vec::new();
        let mut stored = 0;
        for (row, mirror) in patterns::mirror_indices().into_iter().enumerate() {
            if (mirror.row as usize) < row {
                links.push(Link { stored: links[mirror.row as usize].stored, corners: mirror.corners });
            } else {
                links.push(Link { stored, corners: [0, 1, 2, 3] });
                stored += 1;
            }
        }
        Ok(Self { extractor: FeatureExtractor::shared(), links, rows: HugeSlice::zeroed(stored as usize)?, heads })
    }

    pub(super) fn quantised(&self) -> Weights {
        let row = |row: &Corners| Row(row.0.map(|corner| corner.map(|weight| (weight * ROW_ONE).round() as i8)));
        Weights::new(&std::array::from_fn(|phase| self.heads[phase].quantised()), self.rows.iter().map(row))
    }

    /// Where one of the `TABLES` begins in `rows`.
    pub(super) fn first_row_of(&self, table: usize) -> usize {
        self.links[FIRST_ROW.get(table).copied().unwrap_or(FIRST_STAGE_ROW)].stored as usize
    }

    #[inline(always)]
    pub(super) fn inputs<K: Kernel>(&self, kernel: K, board: Board) -> Inputs {
        let indices = self.extractor.extract(board);
        let selection = indices.select(board, kernel.moves(board), kernel.moves(board.passed()));
        let mut links = [self.links[selection.stage_row()]; SELECTED];
        for rotation in 0..4 {
            for input in 0..INPUTS {
                links[rotation * INPUTS + input] = self.links[selection.row(rotation, input)];
            }
        }
        Inputs { links, phase: phase(board.empties()) }
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, inputs: &Inputs) {
        for link in &inputs.links {
            for cache_line in self.rows[link.stored as usize].0.as_flattened().as_chunks::<16>().0 {
                prefetch(cache_line);
            }
        }
    }

    /// Fills in `gradient`, whose `inputs` are the sample's.
    #[inline(always)]
    pub(super) fn backpropagate(&self, label: Score, gradient: &mut Gradient) {
        let (sums, rotations) = self.sum_rows(&gradient.inputs);
        let mut active: [f32; WIDTH] = bytemuck::cast(sums);
        for value in &mut active {
            *value = value.clamp(0.0, 1.0) * value.clamp(0.0, 1.0);
        }
        let mut back = self.heads[gradient.inputs.phase].backpropagate(&active, label, &mut gradient.head);
        for (back, sum) in back.iter_mut().zip(sums.0.as_flattened()) {
            *back = if (0.0..1.0).contains(sum) { 2.0 * *back * sum } else { 0.0 };
        }
        let back: Corners = bytemuck::cast(back);
        for (rotation, unsaturated) in rotations.iter().enumerate() {
            for corner in 0..4 {
                let mut part = back.0[(corner + rotation) % 4];
                for (by_sum, sum) in part.iter_mut().zip(unsaturated.0[corner]) {
                    // Beyond saturation the only useful way is back.
                    *by_sum = if (sum.abs() > BYTE_LIMIT) & (sum * *by_sum < 0.0) { 0.0 } else { *by_sum };
                }
                gradient.rows[rotation].0[corner] = part;
            }
        }
        gradient.rows[4] = back;
    }

    /// The sum of all the rows, and each rotation's part of it before that saturates.
    #[inline(always)]
    fn sum_rows(&self, inputs: &Inputs) -> (Corners, [Corners; 4]) {
        let mut sums = self.rows[inputs.links[4 * INPUTS].stored as usize];
        let mut rotations = [Corners::zeroed(); 4];
        for (rotation, kept) in rotations.iter_mut().enumerate() {
            let mut part = Corners::zeroed();
            for link in &inputs.links[rotation * INPUTS..][..INPUTS] {
                let row = &self.rows[link.stored as usize];
                for corner in 0..4 {
                    add_scaled(&mut part.0[corner], &row.0[link.corner(corner)], 1.0);
                }
            }
            for corner in 0..4 {
                for channel in 0..CHANNELS {
                    sums.0[(corner + rotation) % 4][channel] += limited(part.0[corner][channel], BYTE_LIMIT);
                }
            }
            *kept = part;
        }
        (sums, rotations)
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
