//! The network in floating point, and one step of learning.
//!
//! Sums run in a fixed order, lane by lane, so every CPU learns the same weights.

use bytemuck::{Pod, Zeroable};
use rand::RngExt;
use rand::rngs::ChaCha8Rng;

use crate::game::Score;
use crate::memory::{HugeSlice, prefetch};
use crate::reversi::board::Board;
use crate::reversi::eval::learned::OUTPUT_SHIFT;
use crate::reversi::eval::patterns::{self, FeatureExtractor, INPUTS};
use crate::reversi::eval::weights::{PHASES, StoredHead, Weights, phase};
use crate::reversi::kernel::Kernel;
use crate::reversi::kernel::layers::{CHANNELS, HIDDEN, HIDDEN_SHIFT, Row, WIDTH};

/// Discs for one unit of output.
const OUTPUT_DISCS: f32 = 16.0;
/// Errors beyond this count linearly.
const HUBER_DISCS: f32 = 6.0;
/// The integer that stands for 1 in an activation, a row and a head's weight.
const ACTIVE_ONE: f32 = 128.0;
const ROW_ONE: f32 = 256.0;
const WEIGHT_ONE: f32 = 64.0;
/// What a byte can hold: the limit of a row, and of the sum of one rotation's rows.
const BYTE_LIMIT: f32 = 127.0 / ROW_ONE;
const SELECTED: usize = 4 * INPUTS + 1;
/// A head learns from this many samples at a time.
const HEAD_BATCH: u32 = 256;

type Channels = [f32; CHANNELS];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Corners([Channels; 4]);

/// Where a row's weights are kept, and in which order of corners.
#[derive(Clone, Copy)]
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
#[derive(Clone, Copy)]
pub(super) struct Inputs {
    links: [Link; SELECTED],
    phase: usize,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Head {
    weights: [[f32; WIDTH]; HIDDEN],
    biases: [f32; HIDDEN],
    outputs: [f32; HIDDEN],
}

impl Head {
    fn values(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(std::slice::from_mut(self))
    }
}

/// A head with the running moments of the Adam optimiser.
#[derive(Clone, Copy, Zeroable)]
struct LearningHead {
    head: Head,
    /// `head.weights`, transposed for the forward pass.
    by_input: [[f32; HIDDEN]; WIDTH],
    gradient: Head,
    mean: Head,
    mean_square: Head,
    pending: u32,
}

/// How far one step moves the weights.
#[derive(Clone, Copy)]
pub(super) struct Rates {
    pub(super) rows: f32,
    pub(super) heads: f32,
}

pub(super) struct Model {
    extractor: &'static FeatureExtractor,
    links: Vec<Link>,
    rows: HugeSlice<Corners>,
    /// Common rows take smaller steps than rare ones.
    pub(super) row_rates: Vec<f32>,
    heads: Vec<LearningHead>,
}

struct Activations {
    /// Each rotation's rows, before they saturate.
    rotations: [Corners; 4],
    sums: Corners,
    active: [f32; WIDTH],
    hidden: [f32; HIDDEN],
    output: f32,
}

impl Model {
    pub(super) fn new(rng: &mut ChaCha8Rng) -> std::io::Result<Self> {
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
        let mut head = LearningHead::zeroed();
        head.head.weights.as_flattened_mut().fill_with(|| rng.random_range(-0.25..0.25));
        head.head.biases = head.head.weights.map(|unit| 0.1 - 0.25 * unit.iter().sum::<f32>());
        head.head.outputs = std::array::from_fn(|unit| if unit % 2 == 0 { 0.3 } else { -0.3 });
        head.mean_square.values().fill(1.0);
        head.step(0.0);
        let mut rows = HugeSlice::<Corners>::zeroed(stored as usize)?;
        // Start every channel inside the range where it can learn.
        for link in &links[patterns::FIRST_STAGE_ROW..] {
            rows[link.stored as usize] = Corners([[0.25; CHANNELS]; 4]);
        }
        Ok(Self {
            extractor: FeatureExtractor::shared(),
            links,
            rows,
            row_rates: vec![1.0; stored as usize],
            heads: vec![head; PHASES],
        })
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

    #[inline(always)]
    fn forward(&self, inputs: &Inputs) -> Activations {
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
        let mut active: [f32; WIDTH] = bytemuck::cast(sums);
        for value in &mut active {
            *value = value.clamp(0.0, 1.0) * value.clamp(0.0, 1.0);
        }
        let learning = &self.heads[inputs.phase];
        let mut halves = [learning.head.biases, [0.0; HIDDEN]];
        for pair in 0..WIDTH / 2 {
            add_scaled(&mut halves[0], &learning.by_input[2 * pair], active[2 * pair]);
            add_scaled(&mut halves[1], &learning.by_input[2 * pair + 1], active[2 * pair + 1]);
        }
        let mut hidden = [0.0; HIDDEN];
        for unit in 0..HIDDEN {
            hidden[unit] = (halves[0][unit] + halves[1][unit]).max(0.0);
        }
        Activations { rotations, sums, active, hidden, output: dot(&hidden, &learning.head.outputs) }
    }

    /// One step of gradient descent. Rows learn at once, and heads in batches.
    #[inline(always)]
    pub(super) fn learn(&mut self, inputs: &Inputs, label: Score, rates: Rates) {
        let Activations { rotations, sums, active, hidden, output } = self.forward(inputs);
        // The Huber loss: a wild label pulls no harder than a merely bad one.
        let error = output - label.to_f64() as f32 / OUTPUT_DISCS;
        let gradient = error.clamp(-HUBER_DISCS / OUTPUT_DISCS, HUBER_DISCS / OUTPUT_DISCS);
        let learning = &mut self.heads[inputs.phase];
        add_scaled(&mut learning.gradient.outputs, &hidden, gradient);
        let mut back = [0.0; WIDTH];
        // Listed without a branch, since no predictor can tell which units fire.
        let (mut firing, mut count) = ([0; HIDDEN], 0);
        for (unit, &value) in hidden.iter().enumerate() {
            firing[count % HIDDEN] = unit;
            count += usize::from(value > 0.0);
        }
        for unit in firing[..count].iter().map(|unit| unit % HIDDEN) {
            let gradient = gradient * learning.head.outputs[unit];
            learning.gradient.biases[unit] += gradient;
            add_scaled(&mut learning.gradient.weights[unit], &active, gradient);
            add_scaled(&mut back, &learning.head.weights[unit], gradient);
        }
        learning.pending += 1;
        if learning.pending == HEAD_BATCH {
            learning.step(rates.heads);
        }

        for (back, sum) in back.iter_mut().zip(sums.0.as_flattened()) {
            *back = if (0.0..1.0).contains(sum) { 2.0 * *back * sum } else { 0.0 };
        }
        let back: Corners = bytemuck::cast(back);
        for (rotation, unsaturated) in rotations.iter().enumerate() {
            let mut part = Corners::zeroed();
            for corner in 0..4 {
                for channel in 0..CHANNELS {
                    // Beyond saturation the only useful way is back.
                    let sum = unsaturated.0[corner][channel];
                    let gradient = back.0[(corner + rotation) % 4][channel];
                    part.0[corner][channel] =
                        if (sum.abs() > BYTE_LIMIT) & (sum * gradient < 0.0) { 0.0 } else { gradient };
                }
            }
            for link in &inputs.links[rotation * INPUTS..][..INPUTS] {
                self.descend(link, &part, rates);
            }
        }
        self.descend(&inputs.links[4 * INPUTS], &back, rates);
    }

    #[inline(always)]
    fn descend(&mut self, link: &Link, gradients: &Corners, rates: Rates) {
        let step = rates.rows * self.row_rates[link.stored as usize];
        let row = &mut self.rows[link.stored as usize];
        for corner in 0..4 {
            let mut moved = row.0[link.corner(corner)];
            for (weight, gradient) in moved.iter_mut().zip(&gradients.0[corner]) {
                *weight = limited(*weight - step * gradient, BYTE_LIMIT);
            }
            row.0[link.corner(corner)] = moved;
        }
    }

    pub(super) fn quantised(&self) -> Weights {
        let hidden_one = ACTIVE_ONE * WEIGHT_ONE / (1 << HIDDEN_SHIFT) as f32;
        let output_one = OUTPUT_DISCS * (Score::UNIT << OUTPUT_SHIFT) as f32 / hidden_one;
        let heads = std::array::from_fn(|phase| {
            let head = &self.heads[phase].head;
            StoredHead {
                weights: head.weights.map(|unit| unit.map(|weight| (weight * WEIGHT_ONE).round() as i8)),
                biases: head.biases.map(|bias| (bias * ACTIVE_ONE * WEIGHT_ONE).round() as i32),
                outputs: head.outputs.map(|weight| (weight * output_one).round() as i32),
            }
        });
        let row = |row: &Corners| Row(row.0.map(|corner| corner.map(|weight| (weight * ROW_ONE).round() as i8)));
        Weights::new(&heads, self.rows.iter().map(row))
    }
}

impl Inputs {
    pub(super) fn stored_rows(&self) -> impl Iterator<Item = usize> {
        self.links.iter().map(|link| link.stored as usize)
    }
}

impl LearningHead {
    #[inline(always)]
    fn step(&mut self, rate: f32) {
        let moments = self.mean.values().iter_mut().zip(self.mean_square.values());
        for ((weight, gradient), (mean, mean_square)) in
            self.head.values().iter_mut().zip(self.gradient.values()).zip(moments)
        {
            // The tiny terms keep a dead unit's moments out of the slow denormal range.
            *mean = 0.9 * *mean + 0.1 * *gradient + 1e-20;
            *mean_square = 0.995 * *mean_square + 0.005 * *gradient * *gradient + 1e-10;
            *weight -= rate * *mean / mean_square.sqrt();
            *gradient = 0.0;
        }
        for weight in self.head.weights.as_flattened_mut() {
            *weight = limited(*weight, 127.0 / WEIGHT_ONE);
        }
        for (unit, weights) in self.head.weights.iter().enumerate() {
            for (by_input, &weight) in self.by_input.iter_mut().zip(weights) {
                by_input[unit] = weight;
            }
        }
        self.pending = 0;
    }
}

/// Keeps a weight within what its integer can hold.
#[inline(always)]
fn limited(weight: f32, most: f32) -> f32 {
    weight.clamp(-most, most)
}

#[inline(always)]
fn add_scaled<const N: usize>(sum: &mut [f32; N], other: &[f32; N], scale: f32) {
    let mut result = *sum;
    for lane in 0..N {
        result[lane] += other[lane] * scale;
    }
    *sum = result;
}

#[inline(always)]
fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    let mut lanes = [0.0; 16];
    for (a, b) in a.as_chunks::<16>().0.iter().zip(b.as_chunks::<16>().0) {
        for lane in 0..16 {
            lanes[lane] += a[lane] * b[lane];
        }
    }
    for width in [8, 4, 2, 1] {
        for lane in 0..width {
            lanes[lane] += lanes[lane + width];
        }
    }
    lanes[0]
}
