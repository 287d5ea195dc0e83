//! The dense layers of one phase in floating point, and their optimiser.

use std::array::from_fn;

use bytemuck::{Pod, Zeroable};
use rand::RngExt;
use rand::rngs::ChaCha8Rng;

use crate::game::Score;
use crate::learning::floats::{add_scaled, dot, limited};
use crate::reversi::eval::learned::{DOUBT_SHIFT, VALUE_SHIFT};
use crate::reversi::kernel::layers::{CHANNELS, DOUBT_UNIT, HIDDEN, HIDDEN_SHIFT, Head as StoredHead, SQUARE_SHIFT};
use crate::search::eval_cache::DOUBT_ONE;

/// Discs for one unit of output.
const OUTPUT_DISCS: f32 = 16.0;
/// Errors beyond this count linearly.
const HUBER_DISCS: f32 = 6.0;
/// The integer that stands for 1 in a weight, a bias and an output weight.
const WEIGHT_ONE: f32 = 1024.0;
const BIAS_ONE: f32 = (1 << 16 >> SQUARE_SHIFT) as f32 * WEIGHT_ONE;
const OUTPUT_ONE: f32 = OUTPUT_DISCS * (Score::UNIT << VALUE_SHIFT << HIDDEN_SHIFT) as f32 / BIAS_ONE;
/// With this no sum of products overflows.
const LARGEST_WEIGHT: f32 = 8.0;
const _: () = assert!(BIAS_ONE == OUTPUT_DISCS * (DOUBT_ONE << DOUBT_SHIFT) as f32);
/// How hard the doubt pulls on the rows, against the value.
const DOUBT_SHARE: f32 = 0.1;
/// A head learns from this many samples at a time.
const HEAD_BATCH: u32 = 256;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Head {
    weights: [[f32; CHANNELS]; HIDDEN],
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
pub(super) struct LearningHead {
    head: Head,
    /// `head.weights`, transposed for the forward pass.
    by_input: [[f32; HIDDEN]; CHANNELS],
    gradient: Head,
    mean: Head,
    mean_square: Head,
    pending: u32,
}

/// One sample's way through a head, and the gradient of its loss there.
#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(64))]
pub(super) struct HeadGradient {
    active: [f32; CHANNELS],
    /// By each unit's output weight.
    outputs: [f32; HIDDEN],
    /// By each unit's sum.
    units: [f32; HIDDEN],
    /// A bit for each unit whose sum is above 0.
    firing: u32,
}

impl HeadGradient {
    /// Without a branch for each unit, since no predictor can tell which fire.
    #[inline(always)]
    fn firing_units(&self) -> impl Iterator<Item = usize> + use<> {
        let mut left = self.firing;
        std::iter::from_fn(move || {
            let unit = (left != 0).then(|| left.trailing_zeros() as usize % HIDDEN)?;
            left &= left - 1;
            Some(unit)
        })
    }
}

impl LearningHead {
    pub(super) fn random(rng: &mut ChaCha8Rng) -> Self {
        let mut head = Head::zeroed();
        head.weights.as_flattened_mut().fill_with(|| rng.random_range(-0.25..0.25));
        head.biases = head.weights.map(|unit| 0.1 - 0.25 * unit.iter().sum::<f32>());
        head.outputs = from_fn(|unit| if unit % 2 == 0 { 0.3 } else { -0.3 });
        (head.weights[DOUBT_UNIT], head.biases[DOUBT_UNIT], head.outputs[DOUBT_UNIT]) = ([0.0; CHANNELS], 0.25, 0.0);
        Self::new(head)
    }

    pub(super) fn from_stored(stored: &StoredHead) -> Self {
        Self::new(Head {
            weights: from_fn(|unit| from_fn(|at| f32::from(stored.pairs[at / 2][unit][at % 2]) / WEIGHT_ONE)),
            biases: stored.biases.map(|bias| bias as f32 / BIAS_ONE),
            outputs: stored.outputs.map(|weight| weight as f32 / OUTPUT_ONE),
        })
    }

    fn new(head: Head) -> Self {
        let mut learning = Self { head, ..Self::zeroed() };
        // Well above any real gradient's, which makes the first steps a warm-up.
        learning.mean_square.values().fill(1.0);
        learning.step(0.0);
        learning
    }

    pub(super) fn quantised(&self) -> StoredHead {
        let weights = self.head.weights.map(|unit| unit.map(|weight| (weight * WEIGHT_ONE).round() as i16));
        StoredHead {
            pairs: from_fn(|pair| weights.map(|unit| unit.as_chunks().0[pair])),
            biases: self.head.biases.map(|bias| (bias * BIAS_ONE).round() as i32),
            outputs: self.head.outputs.map(|weight| (weight * OUTPUT_ONE).round() as i32),
        }
    }

    /// Fills in `gradient` for one sample, and returns the gradient by `active`.
    #[inline(always)]
    pub(super) fn backpropagate(
        &self,
        active: &[f32; CHANNELS],
        label: Score,
        gradient: &mut HeadGradient,
    ) -> [f32; CHANNELS] {
        let mut halves = [self.head.biases, [0.0; HIDDEN]];
        for pair in 0..CHANNELS / 2 {
            add_scaled(&mut halves[0], &self.by_input[2 * pair], active[2 * pair]);
            add_scaled(&mut halves[1], &self.by_input[2 * pair + 1], active[2 * pair + 1]);
        }
        let mut hidden = [0.0; HIDDEN];
        for unit in 0..HIDDEN {
            hidden[unit] = (halves[0][unit] + halves[1][unit]).max(0.0);
        }
        // The Huber loss: a wild label pulls no harder than a merely bad one.
        let error = dot(&hidden, &self.head.outputs) - label.to_f64() as f32 / OUTPUT_DISCS;
        let by_output = limited(error, HUBER_DISCS / OUTPUT_DISCS);
        (gradient.active, gradient.firing) = (*active, 0);
        for (unit, value) in hidden.into_iter().enumerate() {
            gradient.outputs[unit] = by_output * value;
            gradient.units[unit] = by_output * self.head.outputs[unit];
            gradient.firing |= u32::from(value > 0.0) << unit;
        }
        // The doubt is fitted to the size of the error.
        let doubt = halves[0][DOUBT_UNIT] + halves[1][DOUBT_UNIT];
        gradient.units[DOUBT_UNIT] = DOUBT_SHARE * limited(doubt - error.abs(), HUBER_DISCS / OUTPUT_DISCS);
        (gradient.outputs[DOUBT_UNIT], gradient.firing) = (0.0, gradient.firing | 1 << DOUBT_UNIT);
        let mut by_active = [0.0; CHANNELS];
        for unit in gradient.firing_units() {
            add_scaled(&mut by_active, &self.head.weights[unit], gradient.units[unit]);
        }
        by_active
    }

    /// Adds one sample's gradient, and takes a step when there are enough.
    #[inline(always)]
    pub(super) fn learn(&mut self, sample: &HeadGradient, rate: f32) {
        add_scaled(&mut self.gradient.outputs, &sample.outputs, 1.0);
        for unit in sample.firing_units() {
            self.gradient.biases[unit] += sample.units[unit];
            add_scaled(&mut self.gradient.weights[unit], &sample.active, sample.units[unit]);
        }
        self.pending += 1;
        if self.pending == HEAD_BATCH {
            self.step(rate);
        }
    }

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
            *weight = limited(*weight, LARGEST_WEIGHT);
        }
        for (unit, weights) in self.head.weights.iter().enumerate() {
            for (by_input, &weight) in self.by_input.iter_mut().zip(weights) {
                by_input[unit] = weight;
            }
        }
        self.pending = 0;
    }
}
