//! What a score means, for someone who has not met one.

use super::view::View;
use crate::game::Score;
use crate::search::Line;

/// "f5 (+3.5): Black can expect to be about 3.5 discs ahead."
pub(crate) fn in_words<G: View>(position: &G, line: &Line<G::Move>) -> String {
    let (mover, size) = (position.to_move(), line.score.to_f64().abs());
    let leader = if line.score < Score::ZERO { !mover } else { mover };
    let meaning = match (line.exact, G::plies_to_end(line.score)) {
        (true, _) if line.score == Score::ZERO => "a draw with best play".into(),
        (_, Some(_)) => format!("{leader} can force a win"),
        (true, None) => format!("with best play {leader} wins by {size} {}", G::SCORE_UNIT),
        (false, None) if size < G::CLEAR_LEAD / 8.0 => "the game is about even".into(),
        (false, None) => format!("{leader} can expect to be about {size:.1} {} ahead", G::SCORE_UNIT),
    };
    format!("{} ({}): {meaning}.", position.spell_move(line.moves[0]), G::describe_score(line.score, line.exact))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reversi::{Position, Rules};

    #[test]
    fn a_score_is_told_from_the_side_that_it_favours() {
        let start = Position::start(Rules::Modern);
        let said =
            |steps, exact| in_words(&start, &Line { moves: vec!["f5".parse().unwrap()], score: Score(steps), exact });
        assert_eq!(said(-512, true), "f5 (-4): with best play White wins by 4 discs.");
        assert_eq!(said(448, false), "f5 (+3.5): Black can expect to be about 3.5 discs ahead.");
        assert_eq!(said(64, false), "f5 (+0.5): the game is about even.");
    }
}
