//! Explains a score in a sentence, for beginners.

use std::cmp::Ordering;

use crate::game::Score;
use crate::playable::BoardGame;
use crate::search::Line;

/// "f5 (+3.5): Black can expect to be about 3.5 discs ahead."
pub(crate) fn in_words<G: BoardGame>(position: &G, line: &Line<G::Move>) -> String {
    let (mover, size) = (position.to_move(), line.score.to_f64().abs());
    let leader = if line.score < Score::ZERO { !mover } else { mover };
    let value = line.value();
    let meaning = match value.result() {
        Some(Ordering::Equal) => "a draw with best play".into(),
        Some(_) if value.is_exact() && G::HAS_MARGINS => {
            format!("with best play {leader} wins by {size} {}", G::SCORE_UNIT)
        }
        Some(_) => format!("{leader} can force a win"),
        None if value.counts_moves::<G>() => format!("{leader} should win, but that is not proven"),
        None if value.floor().is_some() => format!("{mover} can make sure of this much, and may do better"),
        None if value.ceiling().is_some() => format!("{mover} can force no more than this"),
        None if size < G::CLEAR_LEAD / 8.0 => "the game is about even".into(),
        None => format!("{leader} can expect to be about {size:.1} {} ahead", G::SCORE_UNIT),
    };
    format!("{} ({}): {meaning}.", position.format_move(line.moves[0]), line.value().text::<G>())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Value;
    use crate::reversi::{Position, Rules};

    #[test]
    fn a_score_is_told_from_the_side_that_it_favours() {
        let start = Position::start(Rules::Modern);
        let said = |value| in_words(&start, &Line::new(vec!["f5".parse().unwrap()], value));
        assert_eq!(said(Value::exact(Score(-512))), "f5 (-4): with best play White wins by 4 discs.");
        assert_eq!(said(Value::estimate(Score(448))), "f5 (+3.5): Black can expect to be about 3.5 discs ahead.");
        assert_eq!(said(Value::estimate(Score(64))), "f5 (+0.5): the game is about even.");
    }
}
