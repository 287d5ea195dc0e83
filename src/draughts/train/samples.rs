//! Turning games of draughts into labelled positions.

use crate::draughts::bits::Bits;
use crate::draughts::network::inputs::Inputs;
use crate::draughts::score::{distance, likely_distance};
use crate::draughts::{Position, Rules, Variant};
use crate::game::{Game, Score};
use crate::learning::data::Turn;
use crate::learning::repeats::Labelled;

/// Positions after more idle plies than this are skipped: shuffling kings would fill the samples with one ending.
const MOST_IDLE_PLIES: u8 = 30;
/// A forced win is labelled as a lead of `FAR_WIN` men, plus a bonus that decays over `NEAR_PLIES` of its length.
const FAR_WIN: f32 = 1.5;
const NEAR_WIN_BONUS: f32 = 3.0;
const NEAR_PLIES: f32 = 40.0;

#[derive(Clone, Copy)]
pub(crate) struct Sample<V> {
    pub(super) inputs: Inputs<V>,
    /// The expected score for the side to move: 1 for a win, 0.5 for a draw.
    pub(super) points: f32,
}

impl<V: Variant> Labelled for Sample<V> {
    type Position = [Bits; 3];

    /// The inputs always have Black to move, and the board has no other symmetry.
    fn canonical(self) -> Self {
        self
    }

    fn position(self) -> [Bits; 3] {
        let board = self.inputs.board();
        [board.own, board.opponent, board.kings]
    }

    fn mean(alike: &[Self]) -> Self {
        let sum: f64 = alike.iter().map(|sample| f64::from(sample.points)).sum();
        Self { points: (sum / alike.len() as f64) as f32, ..alike[0] }
    }
}

/// The log-odds of `points` per man of score. It sets the evaluation's scale: with these values, `train fit` finds a
/// man worth about 1.
const fn odds_of_a_man<V: Variant>() -> f32 {
    if V::INTERNATIONAL { 1.58 } else { 2.5 }
}

/// Converts a score in men to an expected score from 0 to 1.
#[inline(always)]
pub(super) fn points<V: Variant>(men: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-odds_of_a_man::<V>() * men))
}

/// Labels each quiet position as in TD(lambda), in points. `None` if the game is not legal.
pub(super) fn label<V: Variant>(game: &[Turn], lambda: f32, samples: &mut Vec<Sample<V>>) -> Option<()> {
    let (mut position, mut inputs) = (Position::<V>::start(Rules::default()), Vec::with_capacity(game.len()));
    for turn in game {
        inputs.push(position.inputs().filter(|_| position.idle_plies() <= MOST_IDLE_PLIES));
        position = position.after(*position.legal_moves().get(usize::from(turn.code))?);
    }
    let result = |winner: Option<_>| winner.map_or(0.5, |winner| f32::from(winner != position.to_move()));
    let mut later = position.outcome().map(|outcome| result(outcome.winner));
    for (turn, inputs) in game.iter().zip(inputs).rev() {
        // An off-policy move cuts the TD(lambda) trace, and a forced move has no search score.
        let (searched, chained) = (turn.score.map(points_of::<V>), later.filter(|_| !turn.off_policy));
        let blend = searched.zip(chained).map(|(searched, later)| searched + (later - searched) * lambda);
        let label = blend.or(searched).or(chained);
        samples.extend(inputs.zip(label).map(|(inputs, points)| Sample { inputs, points }));
        later = label.map(|points| 1.0 - points);
    }
    Some(())
}

/// A nearer win counts for more, so that the evaluation learns to make progress in a won ending.
pub(super) fn points_of<V: Variant>(score: Score) -> f32 {
    let by_distance = |plies: i32| FAR_WIN + NEAR_WIN_BONUS * libm::expf(-plies as f32 / NEAR_PLIES);
    let men = distance(score).or(likely_distance(score)).map(|plies| score.0.signum() as f32 * by_distance(plies));
    points::<V>(men.unwrap_or(score.to_f64() as f32))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draughts::English;
    use crate::draughts::tests::position;
    use crate::learning::repeats::merge;

    #[test]
    fn a_nearer_end_has_the_more_decisive_label() {
        let [near, far] = [10, 100].map(|plies| points_of::<English>(-crate::draughts::score::loss_in(plies)));
        assert!(near > far && far > points::<English>(FAR_WIN), "{near} {far}");
        assert!((points_of::<English>(crate::draughts::score::loss_in(100)) + far - 1.0).abs() < 1e-6);
    }

    #[test]
    fn a_position_and_its_image_with_the_colours_swapped_become_one_sample() {
        let sample = |(fen, points)| Sample { inputs: position::<English>(fen).inputs().unwrap(), points };
        let labelled = [("B:W30,K20:B1", 0.25), ("B:WK30,20:B1", 1.0), ("W:W32:B3,K13", 0.75)];
        let mut samples = Vec::from(labelled.map(sample));
        merge(&mut samples, &mut Vec::new());
        assert_eq!(samples.iter().map(|sample| sample.points).collect::<Vec<_>>(), [0.5, 1.0]);
    }
}
