//! Scores of won games, which count the plies to the end.

use crate::game::Score;

/// A game won on the spot. Each ply until then takes off one step.
const WIN: Score = Score::whole(200);
/// No evaluation reaches this, and no win is so far off as to fall short of it.
pub(super) const CERTAIN: Score = Score::whole(190);

/// The score of a side that has no move, `plies` from the root.
#[inline(always)]
pub(super) fn loss_in(plies: i32) -> Score {
    Score(plies) - WIN
}

/// The plies to the end of the game, if `score` is a forced win or loss.
#[inline(always)]
pub(super) fn distance(score: Score) -> Option<i32> {
    (score.0.abs() >= CERTAIN.0).then(|| WIN.0 - score.0.abs())
}

/// The same result, seen from `plies` further down the line.
#[inline(always)]
pub(super) fn nearer(score: Score, plies: i32) -> Score {
    if distance(score).is_some() { Score(score.0 + score.0.signum() * plies) } else { score }
}

/// `+0.25`, or `win in 3`, which counts the winner's moves.
pub(super) fn describe(score: Score, exact: bool) -> String {
    let wins = score > Score::ZERO;
    match distance(score) {
        Some(..=0) => if wins { "won" } else { "lost" }.into(),
        Some(plies) => format!("{} in {}", if wins { "win" } else { "loss" }, (plies + 1) / 2),
        None if exact && score == Score::ZERO => "draw".into(),
        None => format!("{:+.2}", score.to_f64()),
    }
}
