//! The network of draughts in floating point, and one step of its learning.

use std::marker::PhantomData;

use rand::RngExt;
use rand::rngs::ChaCha8Rng;

use super::samples::{Sample, points};
use crate::draughts::Variant;
use crate::draughts::network::inputs::{Layout, STAGES};
use crate::draughts::network::material;
use crate::draughts::network::weights::{self, HEAD_ONE, HIDDEN, PATTERN_WIDTH, ROW_ONE, WIDTH, Weights};
use crate::learning::floats::{add_scaled, dot, limited};

/// The most that a row's weight can be, as a byte.
const ROW_LIMIT: f32 = i8::MAX as f32 / ROW_ONE as f32;

#[derive(Clone, Copy)]
pub(super) struct Rates {
    pub(super) rows: f32,
    pub(super) patterns: f32,
    pub(super) heads: f32,
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([f32; WIDTH]);

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Head {
    direct: [f32; WIDTH],
    hidden: [[f32; WIDTH]; HIDDEN],
    biases: [f32; HIDDEN],
    outputs: [f32; HIDDEN],
}

pub(super) struct Model<V> {
    heads: [Head; STAGES],
    rows: Vec<Row>,
    patterns: Vec<[f32; PATTERN_WIDTH]>,
    variant: PhantomData<V>,
}

impl<V: Variant> Model<V> {
    /// The heads begin alike, so that they agree on what the channels mean. Rare rows stay near nothing.
    pub(super) fn random(rng: &mut ChaCha8Rng) -> Self {
        let mut within = |limit: f32| rng.random_range(-limit..limit);
        let head = Head {
            direct: [(); _].map(|()| within(0.1)),
            hidden: [(); _].map(|()| [(); _].map(|()| within(0.35))),
            biases: [0.1; _],
            outputs: std::array::from_fn(|unit| if unit % 2 == 0 { 0.3 } else { -0.3 }),
        };
        let limit = |row| if row < V::FORCE_ROWS { 0.04 } else { 0.004 };
        let rows = (0..V::ROWS).map(|row| Row([(); _].map(|()| within(limit(row))))).collect();
        Self { heads: [head; _], rows, patterns: vec![[0.0; _]; V::PATTERNS], variant: PhantomData }
    }

    pub(super) fn from_weights(weights: &Weights<V>) -> Self {
        let of_row = |weight: i8| f32::from(weight) / ROW_ONE as f32;
        let of_head = |weight: i16| f32::from(weight) / HEAD_ONE as f32;
        let head = |head: weights::Head| Head {
            direct: head.direct.map(of_head),
            hidden: head.hidden.map(|unit| unit.map(of_head)),
            biases: head.biases.map(|bias| bias as f32 / (ROW_ONE * HEAD_ONE) as f32),
            outputs: head.outputs.map(|weight| weight as f32 / HEAD_ONE as f32),
        };
        Self {
            heads: weights.heads().map(head),
            rows: weights.rows().iter().map(|row| Row(row.map(of_row))).collect(),
            patterns: weights.patterns().iter().map(|row| row.map(of_row)).collect(),
            variant: PhantomData,
        }
    }

    pub(super) fn quantised(&self) -> Weights<V> {
        let for_row = |weight: f32| (weight * ROW_ONE as f32).round() as i8;
        let for_head = |weight: f32| (weight * HEAD_ONE as f32).round() as i16;
        let head = |head: Head| weights::Head {
            direct: head.direct.map(for_head),
            hidden: head.hidden.map(|unit| unit.map(for_head)),
            biases: head.biases.map(|bias| (bias * (ROW_ONE * HEAD_ONE) as f32).round() as i32),
            outputs: head.outputs.map(|weight| for_head(weight).into()),
        };
        let rows: Vec<_> = self.rows.iter().map(|row| row.0.map(for_row)).collect();
        let patterns: Vec<_> = self.patterns.iter().map(|row| row.map(for_row)).collect();
        Weights::new(&self.heads.map(head), &rows, &patterns)
    }

    /// Brings the rows back within what their bytes can hold.
    pub(super) fn limit(&mut self) {
        let wide = self.rows.iter_mut().flat_map(|row| &mut row.0);
        wide.chain(self.patterns.as_flattened_mut()).for_each(|weight| *weight = limited(*weight, ROW_LIMIT));
    }

    /// One step of stochastic gradient descent on the cross-entropy.
    #[inline(always)]
    pub(super) fn learn(&mut self, sample: &Sample<V>, rates: Rates) {
        let (inputs, views) = (sample.inputs, sample.inputs.views());
        let mut sums = [0.0; WIDTH];
        for (view, sums) in views.iter().zip(sums.as_chunks_mut::<PATTERN_WIDTH>().0) {
            view.for_each_pattern(
                #[inline(always)]
                |pattern| add_scaled(sums, &self.patterns[pattern], 1.0),
            );
        }
        inputs.for_each_row(
            #[inline(always)]
            |row| add_scaled(&mut sums, &self.rows[row].0, 1.0),
        );

        let slopes = self.heads[inputs.stage()]
            .learn(&sums, rates.heads, |output| sample.points - points::<V>(material(inputs).to_f64() as f32 + output));

        inputs.for_each_row(
            #[inline(always)]
            |row| add_scaled(&mut self.rows[row].0, &slopes, rates.rows),
        );
        for (view, slopes) in views.iter().zip(slopes.as_chunks::<PATTERN_WIDTH>().0) {
            view.for_each_pattern(
                #[inline(always)]
                |pattern| add_scaled(&mut self.patterns[pattern], slopes, rates.patterns),
            );
        }
    }
}

impl Head {
    /// Moves the head's output by its `shortfall`, and returns which way the sums should move.
    #[inline(always)]
    fn learn(&mut self, sums: &[f32; WIDTH], rate: f32, shortfall: impl FnOnce(f32) -> f32) -> [f32; WIDTH] {
        let (mut active, mut activities) = ([0.0; WIDTH], [0.0; HIDDEN]);
        for channel in 0..WIDTH {
            active[channel] = if sums[channel] > 0.0 { sums[channel] } else { 0.0 };
        }
        for (unit, activity) in activities.iter_mut().enumerate() {
            *activity = (dot(&active, &self.hidden[unit]) + self.biases[unit]).max(0.0);
        }
        let shortfall = shortfall(dot(sums, &self.direct) + dot(&activities, &self.outputs));

        let mut slopes = [0.0; WIDTH];
        for unit in (0..HIDDEN).filter(|&unit| activities[unit] > 0.0) {
            let slope = shortfall * self.outputs[unit];
            add_scaled(&mut slopes, &self.hidden[unit], slope);
            add_scaled(&mut self.hidden[unit], &active, rate * slope);
            self.biases[unit] += rate * slope;
        }
        for channel in 0..WIDTH {
            slopes[channel] = if sums[channel] > 0.0 { slopes[channel] } else { 0.0 };
        }
        add_scaled(&mut slopes, &self.direct, shortfall);
        add_scaled(&mut self.direct, sums, rate * shortfall);
        add_scaled(&mut self.outputs, &activities, rate * shortfall);
        slopes
    }
}
