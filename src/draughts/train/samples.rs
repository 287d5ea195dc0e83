//! Turning games of draughts into labelled positions.

use crate::draughts::network::inputs::Inputs;
use crate::draughts::{Position, Rules, Variant};
use crate::game::{Game, Score};
use crate::learning::data::Turn;

/// Kings that shuffle for longer than this would fill the samples with one ending.
const MOST_IDLE_PLIES: u8 = 30;

#[derive(Clone, Copy)]
pub(crate) struct Sample<V> {
    pub(super) inputs: Inputs<V>,
    /// What the side to move can expect: 1 for a win, a half for a draw.
    pub(super) points: f32,
}

/// What a score of 1 adds to the log-odds of `points`. It sets the scale: with these, `train fit` finds a man worth about 1.
const fn odds_of_a_man<V: Variant>() -> f32 {
    if V::INTERNATIONAL { 1.58 } else { 2.0 }
}

/// The points that a score in men stands for.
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
        // A move astray breaks the chain, and a forced one is not searched.
        let (searched, chained) = (turn.score.map(points_of::<V>), later.filter(|_| !turn.astray));
        let blend = searched.zip(chained).map(|(searched, later)| searched + (later - searched) * lambda);
        let label = blend.or(searched).or(chained);
        samples.extend(inputs.zip(label).map(|(inputs, points)| Sample { inputs, points }));
        later = label.map(|points| 1.0 - points);
    }
    Some(())
}

pub(super) fn points_of<V: Variant>(score: Score) -> f32 {
    points::<V>(score.to_f64() as f32)
}
