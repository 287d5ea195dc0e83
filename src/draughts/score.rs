//! Scores of won games, which count the plies to the end.

use crate::game::Score;

/// A game won on the spot. Each ply until then takes off one step.
const WIN: Score = Score::whole(200);
/// No evaluation reaches this, and no win is so far off as to fall short of it.
pub(super) const CERTAIN: Score = Score::whole(190);
/// The same two for a win in the tables that a rule on moves without progress might cut short.
const LIKELY_WIN: Score = Score::whole(180);
const LIKELY: Score = Score::whole(170);
/// Far beyond any real lead, and short of the scores of won games whatever the weights.
pub(super) const HIGHEST_ESTIMATE: Score = Score::whole(150);

/// The score of a side that has no move, `plies` from the root.
#[inline(always)]
pub(super) fn loss_in(plies: i32) -> Score {
    Score(plies) - WIN
}

#[inline(always)]
pub(super) fn likely_loss_in(plies: i32) -> Score {
    Score(plies) - LIKELY_WIN
}

/// The plies to the end of the game, if `score` is a forced win or loss.
#[inline(always)]
pub(super) fn distance(score: Score) -> Option<i32> {
    (score.0.abs() >= CERTAIN.0).then(|| WIN.0 - score.0.abs())
}

/// The same result, seen from `plies` further down the line.
#[inline(always)]
pub(super) fn nearer(score: Score, plies: i32) -> Score {
    if score.0.abs() >= LIKELY.0 { Score(score.0 + score.0.signum() * plies) } else { score }
}

/// The same as `distance`, for a likely win or loss.
pub(super) fn likely_distance(score: Score) -> Option<i32> {
    (LIKELY.0..CERTAIN.0).contains(&score.0.abs()).then(|| LIKELY_WIN.0 - score.0.abs())
}
