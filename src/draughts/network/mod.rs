//! The learned evaluation: the board selects rows, and a small head turns their sum into a score.

pub(crate) mod inputs;
pub(crate) mod weights;

use self::inputs::{Inputs, Layout, STAGES};
use self::weights::{HEAD_ONE, HIDDEN, Head, PATTERN_WIDTH, ROW_ONE, WIDTH, Weights};
use super::board::Board;
use super::margins::Margin;
use super::score::HIGHEST_ESTIMATE;
use super::variant::Variant;
use crate::game::Score;

const _: () = assert!(ROW_ONE == Score::UNIT, "a head's output is a score");

/// A row on cache lines of its own.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([i16; WIDTH]);

pub(crate) struct Network<V> {
    margins: [Margin; STAGES],
    heads: [Head; STAGES],
    rows: Vec<Row>,
    /// The patterns' rows are too many to widen, and are read where they lie.
    weights: Weights<V>,
}

impl<V: Variant> Network<V> {
    pub(crate) fn new(weights: Weights<V>) -> Self {
        let rows = weights.rows().iter().map(|row| Row(row.map(i16::from))).collect();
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
        for (view, sums) in inputs.views().iter().zip(sums.as_chunks_mut::<PATTERN_WIDTH>().0) {
            view.for_each_pattern(
                #[inline(always)]
                |pattern| add(sums, &patterns[pattern]),
            );
        }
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
            let activity = dot(&sums, &head.hidden[unit]).wrapping_add(head.biases[unit]).max(0) / HEAD_ONE;
            output = output.wrapping_add(activity.wrapping_mul(head.outputs[unit]));
        }
        (material(inputs) + Score(output / HEAD_ONE)).clamp(-HIGHEST_ESTIMATE, HIGHEST_ESTIMATE)
    }
}

/// What the network's output is added to. It keeps a lead worth having where every game is won anyway.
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
        assert_eq!(Weights::<V>::check(Weights::<V>::built_in().bytes()), Ok(()));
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
        let fault = |bytes: &[u8]| Weights::<English>::check(bytes).unwrap_err();
        assert!(fault(Weights::<Polish>::built_in().bytes()).starts_with("holds no weights for English draughts"));
        assert!(fault(&changed(32)).starts_with("has format 3"));
        assert!(fault(&changed(5000)).starts_with("is damaged"));
        assert!(fault(&weights.bytes()[..5000]).starts_with("is damaged"));
    }
}
