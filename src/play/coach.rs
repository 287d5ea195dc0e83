//! What a game can say about its moves in words.

use crate::engine::Settings;
use crate::game::{Game, Score};
use crate::search::Line;

/// Its words are about the first move of a line that the search found, so that they agree with the search.
/// Each is a phrase that follows the move's name. The weightiest come first, and there may be none.
pub(crate) trait Coach: Game {
    /// The least difference between two estimates that shows one move to be the worse.
    const TELLING: Score;

    /// What is good about a move, and is not so of its `rival`: "takes the corner h8".
    fn merits(&self, line: &Line<Self::Move>, rival: Option<&Line<Self::Move>>) -> Vec<String>;

    /// What is bad about a move, and is not so of its `rival`: "lets White take a1".
    fn faults(&self, line: &Line<Self::Move>, rival: Option<&Line<Self::Move>>) -> Vec<String>;

    /// What the game's old source would praise in a move, in its own words.
    fn maxims(&self, _legal_move: Self::Move) -> Vec<String> {
        Vec::new()
    }

    /// Each term's share of the hand-made evaluation, for the side to move.
    fn terms(&self, settings: &Settings) -> Vec<(&'static str, Score)>;

    /// Whether the search shows `line` to be worse than `best`.
    fn is_worse(line: &Line<Self::Move>, best: &Line<Self::Move>) -> bool {
        let is_proven = line.value().ceiling().is_some() && best.value().floor().is_some();
        best.score - line.score >= if is_proven { Score::STEP } else { Self::TELLING }
    }

    /// Against each of `lines`, which are best first, that is worse than the first and shows why: "b2 lets White take a1".
    fn warnings(&self, lines: &[Line<Self::Move>]) -> Vec<String> {
        let warning = |line: &Line<Self::Move>| {
            let fault = self.faults(line, lines.first()).into_iter().next()?;
            Some(format!("{} {fault}", self.spell_move(line.moves[0])))
        };
        lines.iter().filter(|line| Self::is_worse(line, &lines[0])).filter_map(warning).collect()
    }
}
