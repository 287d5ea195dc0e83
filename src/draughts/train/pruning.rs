//! The games by which the constants of draughts' `Pruning` are fitted.

use std::ops::{Range, RangeInclusive};

use crate::draughts::pruning::{Pruning, WINNING};
use crate::draughts::{Position, Variant};
use crate::engine::{Engine, Request};
use crate::game::{Colour, Game, Score};
use crate::learning::pruning::Selective;

/// A game is drawn once both see less than this lead three times running, with at most `FEW_PIECES` left.
const LEVEL: Score = Score(Score::UNIT / 16);
const FEW_PIECES: u32 = 12;

impl<V: Variant> Selective for Position<V> {
    type Pruning = Pruning;

    const BUILT_IN: Pruning = Pruning::FITTED;
    const NUDGES: Pruning = Pruning {
        late: 40,
        lateness: 15,
        odds: 30,
        shortfall: 45,
        offer: 70,
        threat: 60,
        floor: 500,
        floor_per_ply: 250,
        floor_per_shortfall: 400,
        probcut_margin: 18,
        static_margin: 12,
        rates: [10, 14, 16, 10],
    };
    const RATES: [f64; 2] = [0.07, 0.014];
    const OPENING_PLIES: RangeInclusive<usize> = 6..=9;
    /// Level openings would nearly all be drawn.
    const OPENING_LEAD: Range<f64> = 0.1..0.7;

    fn pruning(state: &mut Self::State) -> &mut Pruning {
        &mut state.pruning
    }

    /// A game is won once both players see a `WINNING` lead twice running.
    fn play_out(engines: &mut [Engine<Self>; 2], mut position: Self, colour: Colour) -> f64 {
        let (sign, mut scores) = (|side| if side == colour { 1 } else { -1 }, Vec::new());
        loop {
            let analysis = engines[usize::from(position.to_move() != colour)].judge(&position, &Request::default());
            scores.push(analysis.score.0 * sign(position.to_move()));
            let is_won_by = |sign: i32| {
                scores.last_chunk::<4>().is_some_and(|last| last.iter().all(|score| score * sign > WINNING.0))
            };
            let is_level = scores.last_chunk::<6>().is_some_and(|last| last.iter().all(|score| score.abs() < LEVEL.0));
            let is_dead = is_level && position.state.board.piece_count() <= FEW_PIECES;
            match analysis.best_move() {
                Some(best) if !is_won_by(1) && !is_won_by(-1) && !is_dead => position = position.after(best),
                _ if is_dead => return 0.0,
                _ => return scores[scores.len() - 1].signum().into(),
            }
        }
    }
}
