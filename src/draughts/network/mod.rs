//! The learned evaluation, an NNUE-style network. The active features select weight rows, which are summed into an
//! accumulator (from scratch, not incrementally). The output layers for the game stage turn the sum into a score.

pub(crate) mod inputs;
pub(crate) mod weights;

use self::inputs::{Inputs, Layout, STAGES};
use self::weights::{HEAD_SCALE, HIDDEN, OutputHead, PATTERN_WIDTH, ROW_SCALE, WIDTH, Weights};
use super::board::Board;
use super::margins::Margin;
use super::score::HIGHEST_ESTIMATE;
use super::variant::Variant;
use crate::game::Score;

const _: () = assert!(ROW_SCALE == Score::UNIT, "a head's output is a score");

/// One feature's weights, aligned to a cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct FeatureRow([i16; WIDTH]);

pub(crate) struct Network<V> {
    margins: [Margin; STAGES],
    heads: [OutputHead; STAGES],
    rows: Vec<FeatureRow>,
    /// The pattern rows are too numerous to widen to `i16`, so they are read as bytes from here.
    weights: Weights<V>,
}

impl<V: Variant> Network<V> {
    pub(crate) fn new(weights: Weights<V>) -> Self {
        let rows = weights.rows().iter().map(|row| FeatureRow(row.map(i16::from))).collect();
        Self { margins: weights.margins(), heads: weights.heads(), rows, weights }
    }

    #[inline(always)]
    pub(super) fn margin(&self, board: &Board<V>) -> Margin {
        self.margins[inputs::stage(board)]
    }

    #[inline(always)]
    pub(crate) fn evaluate(&self, inputs: Inputs<V>) -> Score {
        let (rows, patterns) = (&self.rows[..V::ROWS], self.weights.patterns());
        let mut sums = [0; WIDTH];
        inputs.for_each_pattern(
            #[inline(always)]
            |group, pattern| add(&mut sums.as_chunks_mut::<PATTERN_WIDTH>().0[group], &patterns[pattern]),
        );
        inputs.for_each_row(
            #[inline(always)]
            |row| add(&mut sums, &rows[row].0),
        );

        let head = &self.heads[inputs.stage()];
        let mut output = dot(&sums, &head.direct);
        for sum in &mut sums {
            *sum = (*sum).max(0);
        }
        for unit in 0..HIDDEN {
            let activation = dot(&sums, &head.hidden[unit]).wrapping_add(head.biases[unit]).max(0) / HEAD_SCALE;
            output = output.wrapping_add(activation.wrapping_mul(head.outputs[unit]));
        }
        (material(inputs) + Score(output / HEAD_SCALE)).clamp(-HIGHEST_ESTIMATE, HIGHEST_ESTIMATE)
    }
}

/// The material baseline, to which the network's output is added. It keeps extra material valuable in positions that
/// are won anyway.
#[inline(always)]
pub(crate) fn material<V: Variant>(inputs: Inputs<V>) -> Score {
    let [men, kings] = inputs.lead();
    Score(Score::UNIT * men + kings * if V::INTERNATIONAL { Score::UNIT * 2 } else { Score::UNIT * 5 / 4 })
}

#[inline(always)]
fn add<T: Copy + Into<i16>, const N: usize>(sums: &mut [i16; N], row: &[T; N]) {
    for channel in 0..N {
        sums[channel] = sums[channel].wrapping_add(row[channel].into());
    }
}

#[inline(always)]
fn dot(channels: &[i16; WIDTH], weights: &[i16; WIDTH]) -> i32 {
    let mut sum = 0_i32;
    for channel in 0..WIDTH {
        sum = sum.wrapping_add(i32::from(channels[channel]) * i32::from(weights[channel]));
    }
    sum
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draughts::tests::random_games;
    use crate::draughts::{English, Polish};
    use crate::game::Record;

    fn built_in_weights_are_sound_and_favour_no_colour<V: Variant>() {
        let built_in = Weights::<V>::built_in();
        assert!(Weights::<V>::decode(built_in.bytes()).unwrap().bytes() == built_in.bytes());
        let network = Network::<V>::new(Weights::built_in());
        for (position, _) in random_games::<V>("modern", 20).iter().flat_map(Record::steps) {
            let [one, other] =
                [position.state.board, position.state.board.half_turned()].map(|board| Inputs::of(&board));
            assert_eq!(network.evaluate(one), network.evaluate(other), "{position}");
        }
    }

    #[test]
    fn the_built_in_weights_are_sound_and_favour_no_colour() {
        built_in_weights_are_sound_and_favour_no_colour::<English>();
        built_in_weights_are_sound_and_favour_no_colour::<Polish>();
    }

    #[test]
    fn foreign_newer_or_damaged_weights_are_refused() {
        let weights = Weights::<English>::built_in();
        let changed =
            |at: usize| [&weights.bytes()[..at], &[weights.bytes()[at] ^ 2], &weights.bytes()[at + 1..]].concat();
        let fault = |bytes: &[u8]| Weights::<English>::decode(bytes).err().unwrap();
        assert!(fault(Weights::<Polish>::built_in().bytes()).starts_with("holds no weights for English draughts"));
        assert!(fault(&changed(33)).starts_with("has format 514"));
        assert!(fault(&changed(5000)).starts_with("is damaged"));
        assert!(fault(&weights.bytes()[..5000]).starts_with("is damaged"));
    }
}
