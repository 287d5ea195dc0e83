//! The dense layers of one phase in floating point, and their optimiser.

use std::array::from_fn;

use bytemuck::{Pod, Zeroable};
use rand::RngExt;
use rand::rngs::ChaCha8Rng;

use crate::game::Score;
use crate::learning::floats::{add_scaled, dot, limited};
use crate::reversi::eval::learned::{UNCERTAINTY_SHIFT, VALUE_SHIFT};
use crate::reversi::kernel::layers::{
    CHANNELS, HIDDEN, HIDDEN_SHIFT, Head as StoredHead, SQUARE_SHIFT, UNCERTAINTY_UNIT,
};
use crate::search::eval_cache::UNCERTAINTY_ONE;

/// Discs for one unit of output.
const OUTPUT_DISCS: f32 = 16.0;
/// The Huber loss is linear for errors beyond this.
const HUBER_DISCS: f32 = 6.0;
/// Quantisation scales: the integers that stand for 1.0 in a weight, a bias and an output weight.
const WEIGHT_ONE: f32 = 1024.0;
const BIAS_ONE: f32 = (1 << 16 >> SQUARE_SHIFT) as f32 * WEIGHT_ONE;
const OUTPUT_ONE: f32 = OUTPUT_DISCS * (Score::UNIT << VALUE_SHIFT << HIDDEN_SHIFT) as f32 / BIAS_ONE;
/// Weights are clipped to this, so that no integer dot product overflows.
const LARGEST_WEIGHT: f32 = 8.0;
const _: () = assert!(BIAS_ONE == OUTPUT_DISCS * (UNCERTAINTY_ONE << UNCERTAINTY_SHIFT) as f32);
/// The weight of the uncertainty loss, relative to the value loss.
const UNCERTAINTY_LOSS_WEIGHT: f32 = 0.1;
/// A head takes an Adam step after this many samples.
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

/// One sample's input to a head, and the gradient of its loss there.
#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(64))]
pub(super) struct HeadGradient {
    active: [f32; CHANNELS],
    /// The gradient with respect to each unit's output weight.
    outputs: [f32; HIDDEN],
    /// The gradient with respect to each unit's pre-activation sum.
    units: [f32; HIDDEN],
    /// A bit for each unit whose sum is above 0.
    firing: u32,
}

impl HeadGradient {
    /// The units whose ReLU is active. Scanning bits avoids an unpredictable branch for each unit.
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
        (head.weights[UNCERTAINTY_UNIT], head.biases[UNCERTAINTY_UNIT], head.outputs[UNCERTAINTY_UNIT]) =
            ([0.0; CHANNELS], 0.25, 0.0);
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
        // A second moment well above any real gradient's makes the first steps a warm-up.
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

    /// Fills in `gradient` for one sample, and returns the gradient with respect to `active`.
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
        // The uncertainty output is trained to predict the absolute error.
        let uncertainty = halves[0][UNCERTAINTY_UNIT] + halves[1][UNCERTAINTY_UNIT];
        gradient.units[UNCERTAINTY_UNIT] =
            UNCERTAINTY_LOSS_WEIGHT * limited(uncertainty - error.abs(), HUBER_DISCS / OUTPUT_DISCS);
        (gradient.outputs[UNCERTAINTY_UNIT], gradient.firing) = (0.0, gradient.firing | 1 << UNCERTAINTY_UNIT);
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
