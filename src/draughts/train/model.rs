//! The draughts network in floating point, with its SGD step and quantisation.

use std::marker::PhantomData;

use rand::RngExt;
use rand::rngs::ChaCha8Rng;

use super::samples::{Sample, points};
use crate::draughts::Variant;
use crate::draughts::network::inputs::{Layout, STAGES};
use crate::draughts::network::material;
use crate::draughts::network::weights::{self, HEAD_SCALE, HIDDEN, PATTERN_WIDTH, ROW_SCALE, WIDTH, Weights};
use crate::learning::floats::{add_scaled, dot, limited};

/// The largest row weight that quantises to an `i8`.
const ROW_LIMIT: f32 = i8::MAX as f32 / ROW_SCALE as f32;

#[derive(Clone, Copy)]
pub(super) struct Rates {
    pub(super) rows: f32,
    pub(super) patterns: f32,
    pub(super) heads: f32,
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct FeatureRow([f32; WIDTH]);

#[derive(Clone, Copy)]
#[repr(align(64))]
struct OutputHead {
    direct: [f32; WIDTH],
    hidden: [[f32; WIDTH]; HIDDEN],
    biases: [f32; HIDDEN],
    outputs: [f32; HIDDEN],
}

pub(super) struct Model<V> {
    heads: [OutputHead; STAGES],
    rows: Vec<FeatureRow>,
    patterns: Vec<[f32; PATTERN_WIDTH]>,
    variant: PhantomData<V>,
}

impl<V: Variant> Model<V> {
    /// Random initial weights. All heads start equal, so that they agree on what the channels mean. Rare features start
    /// near 0.
    pub(super) fn random(rng: &mut ChaCha8Rng) -> Self {
        let mut within = |limit: f32| rng.random_range(-limit..limit);
        let head = OutputHead {
            direct: [(); _].map(|()| within(0.1)),
            hidden: [(); _].map(|()| [(); _].map(|()| within(0.35))),
            biases: [0.1; _],
            outputs: std::array::from_fn(|unit| if unit % 2 == 0 { 0.3 } else { -0.3 }),
        };
        let limit = |row| if row < V::FORCE_ROWS { 0.04 } else { 0.004 };
        let rows = (0..V::ROWS).map(|row| FeatureRow([(); _].map(|()| within(limit(row))))).collect();
        Self { heads: [head; _], rows, patterns: vec![[0.0; _]; V::PATTERNS], variant: PhantomData }
    }

    pub(super) fn from_weights(weights: &Weights<V>) -> Self {
        let of_row = |weight: i8| f32::from(weight) / ROW_SCALE as f32;
        let of_head = |weight: i16| f32::from(weight) / HEAD_SCALE as f32;
        let head = |head: weights::OutputHead| OutputHead {
            direct: head.direct.map(of_head),
            hidden: head.hidden.map(|unit| unit.map(of_head)),
            biases: head.biases.map(|bias| bias as f32 / (ROW_SCALE * HEAD_SCALE) as f32),
            outputs: head.outputs.map(|weight| weight as f32 / HEAD_SCALE as f32),
        };
        Self {
            heads: weights.heads().map(head),
            rows: weights.rows().iter().map(|row| FeatureRow(row.map(of_row))).collect(),
            patterns: weights.patterns().iter().map(|row| row.map(of_row)).collect(),
            variant: PhantomData,
        }
    }

    pub(super) fn quantised(&self) -> Weights<V> {
        let for_row = |weight: f32| (weight * ROW_SCALE as f32).round() as i8;
        let for_head = |weight: f32| (weight * HEAD_SCALE as f32).round() as i16;
        let head = |head: OutputHead| weights::OutputHead {
            direct: head.direct.map(for_head),
            hidden: head.hidden.map(|unit| unit.map(for_head)),
            biases: head.biases.map(|bias| (bias * (ROW_SCALE * HEAD_SCALE) as f32).round() as i32),
            outputs: head.outputs.map(|weight| for_head(weight).into()),
        };
        let rows: Vec<_> = self.rows.iter().map(|row| row.0.map(for_row)).collect();
        let patterns: Vec<_> = self.patterns.iter().map(|row| row.map(for_row)).collect();
        Weights::new(&self.heads.map(head), &rows, &patterns)
    }

    /// Clamps the row weights to the range that can be quantised.
    pub(super) fn limit(&mut self) {
        let wide = self.rows.iter_mut().flat_map(|row| &mut row.0);
        wide.chain(self.patterns.as_flattened_mut()).for_each(|weight| *weight = limited(*weight, ROW_LIMIT));
    }

    /// One step of stochastic gradient descent on the cross-entropy.
    #[inline(always)]
    pub(super) fn learn(&mut self, sample: &Sample<V>, rates: Rates) {
        let inputs = sample.inputs;
        let mut sums = [0.0; WIDTH];
        inputs.for_each_pattern(
            #[inline(always)]
            |group, pattern| add_scaled(&mut sums.as_chunks_mut().0[group], &self.patterns[pattern], 1.0),
        );
        inputs.for_each_row(
            #[inline(always)]
            |row| add_scaled(&mut sums, &self.rows[row].0, 1.0),
        );

        let gradients = self.heads[inputs.stage()]
            .learn(&sums, rates.heads, |output| sample.points - points::<V>(material(inputs).to_f64() as f32 + output));

        inputs.for_each_row(
            #[inline(always)]
            |row| add_scaled(&mut self.rows[row].0, &gradients, rates.rows),
        );
        inputs.for_each_pattern(
            #[inline(always)]
            |group, pattern| add_scaled(&mut self.patterns[pattern], &gradients.as_chunks().0[group], rates.patterns),
        );
    }
}

impl OutputHead {
    /// One forward and backward pass. `shortfall` maps the head's output to the label minus the prediction. Updates the
    /// head, and returns the negative gradient of the loss with respect to `sums`.
    #[inline(always)]
    fn learn(&mut self, sums: &[f32; WIDTH], rate: f32, shortfall: impl FnOnce(f32) -> f32) -> [f32; WIDTH] {
        let (mut active, mut activations) = ([0.0; WIDTH], [0.0; HIDDEN]);
        for channel in 0..WIDTH {
            active[channel] = if sums[channel] > 0.0 { sums[channel] } else { 0.0 };
        }
        for (unit, activation) in activations.iter_mut().enumerate() {
            *activation = (dot(&active, &self.hidden[unit]) + self.biases[unit]).max(0.0);
        }
        let shortfall = shortfall(dot(sums, &self.direct) + dot(&activations, &self.outputs));

        let mut gradients = [0.0; WIDTH];
        for unit in (0..HIDDEN).filter(|&unit| activations[unit] > 0.0) {
            let gradient = shortfall * self.outputs[unit];
            add_scaled(&mut gradients, &self.hidden[unit], gradient);
            add_scaled(&mut self.hidden[unit], &active, rate * gradient);
            self.biases[unit] += rate * gradient;
        }
        for channel in 0..WIDTH {
            gradients[channel] = if sums[channel] > 0.0 { gradients[channel] } else { 0.0 };
        }
        add_scaled(&mut gradients, &self.direct, shortfall);
        add_scaled(&mut self.direct, sums, rate * shortfall);
        add_scaled(&mut self.outputs, &activations, rate * shortfall);
        gradients
    }
}
