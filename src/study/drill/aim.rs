//! What a puzzle asks for, and whether a move's score meets that.

use std::cmp::Ordering;

use crate::game::{Score, Value};
use crate::playable::BoardGame;
use crate::search::Line;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Aim {
    Win,
    Draw,
    /// Lose no more than best play does, to the end of the game.
    BestScore,
    /// One good move, where nothing can be proven.
    GoodMove,
    /// A winning sacrifice, as far as its captures go.
    Combination,
}

/// The search's verdict on whether a move keeps an aim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum MoveVerdict {
    Keeps,
    /// The estimate is too near the threshold to say.
    Doubtful,
    Fails,
}

impl Aim {
    /// The aim in `position`, or the reason why it is not a puzzle. `lines` has every move, best first. A problem that
    /// `is_played_out` is to be won or drawn even if the search can only estimate that result.
    pub(super) fn of<G: BoardGame>(
        position: &G,
        lines: &[Line<G::Move>],
        is_played_out: bool,
    ) -> Result<Self, &'static str> {
        let best = lines[0].value();
        let judged = |aim: Self, line: &Line<G::Move>| aim.judge(position, line.value(), best);
        let is_at_stake = |aim: &Self| {
            judged(*aim, &lines[0]) == MoveVerdict::Keeps
                && lines.iter().any(|line| judged(*aim, line) != MoveVerdict::Keeps)
        };
        if !is_played_out && is_at_stake(&Self::Combination) && position.combination_from(lines[0].moves[0]).is_some() {
            return Ok(Self::Combination);
        }
        let aims: &[Self] = match best.result() {
            Some(Ordering::Greater) if G::CAN_BE_SOLVED => &[Self::Win, Self::BestScore],
            Some(Ordering::Equal) => &[Self::Draw],
            Some(Ordering::Less) if G::CAN_BE_SOLVED => &[Self::BestScore],
            Some(Ordering::Greater) => &[Self::Win],
            None if G::CAN_BE_SOLVED || !is_played_out => &[Self::GoodMove],
            None if judged(Self::Win, &lines[0]) == MoveVerdict::Keeps => &[Self::Win],
            None if judged(Self::Draw, &lines[0]) == MoveVerdict::Keeps => &[Self::Draw],
            Some(Ordering::Less) | None => return Err("no move is found that saves the game"),
        };
        aims.iter().copied().find(is_at_stake).ok_or("every move will do")
    }

    /// Judges a move with this `value` in `position`, where the best move has the value `best`.
    pub(super) fn judge<G: BoardGame>(self, position: &G, value: Value, best: Value) -> MoveVerdict {
        let margin = position.losing_margin();
        let between = |fails_below: Score, keeps_from: Score| match value.score {
            score if score >= keeps_from => MoveVerdict::Keeps,
            score if score < fails_below => MoveVerdict::Fails,
            _ => MoveVerdict::Doubtful,
        };
        let keeps = match (self, value.result()) {
            (Self::Win, None) => return between(Score(margin.0 / 2), margin),
            (Self::Draw, None) => return between(Score(-margin.0 * 3 / 2), -margin),
            (Self::Combination, None) => value.score >= margin,
            (Self::Win | Self::Combination, Some(result)) => result == Ordering::Greater,
            (Self::Draw, Some(result)) => result != Ordering::Less,
            (Self::BestScore, _) => value.score == best.score,
            (Self::GoodMove, _) => 2 * (best.score - value.score).0 < G::REVIEW.mistake.0,
        };
        if keeps { MoveVerdict::Keeps } else { MoveVerdict::Fails }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draughts::{English, Position};
    use crate::game::Certainty;

    fn men(hundredths: i32) -> Value {
        Value::estimate(Score(hundredths * Score::UNIT / 100))
    }

    #[test]
    fn a_move_that_is_not_proven_to_win_does_not_fail_for_that() {
        let position = Position::<English>::start(Default::default());
        let [quick, slow] = [Score::whole(199), Score::whole(198)];
        let found = |value| Aim::Win.judge(&position, value, Value::exact(quick));
        assert_eq!(found(Value { score: slow, certainty: Certainty::AtLeast }), MoveVerdict::Keeps);
        assert_eq!([200, 35, 5].map(men).map(found), [MoveVerdict::Keeps, MoveVerdict::Doubtful, MoveVerdict::Fails]);
        assert_eq!(found(Value::exact(Score::ZERO)), MoveVerdict::Fails);
    }

    #[test]
    fn a_problem_is_to_be_won_or_drawn_and_a_position_from_a_game_needs_a_good_move() {
        let position = Position::<English>::start(Default::default());
        let aim = |scores: [i32; 2], is_played_out| {
            Aim::of(
                &position,
                &scores.map(|score| Line::new(position.legal_moves().to_vec(), men(score))),
                is_played_out,
            )
        };
        assert_eq!([[140, 0], [0, -180]].map(|scores| aim(scores, true)), [Ok(Aim::Win), Ok(Aim::Draw)]);
        assert_eq!(aim([140, 0], false), Ok(Aim::GoodMove));
        assert_eq!([[200, 190], [0, -5]].map(|scores| aim(scores, true)), [Err("every move will do"); 2]);
        assert_eq!(aim([-200, -300], true), Err("no move is found that saves the game"));
    }
}
