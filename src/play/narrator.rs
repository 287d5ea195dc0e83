//! The sentences in which a board game is told.

use crate::game::Game;

pub(crate) trait Narrator: Game {
    /// The game's name in a heading.
    const TITLE: &'static str;

    /// How many moves have been made, in a game whose board shows that. In any other, moves are counted in pairs.
    fn moves_made(&self) -> Option<usize> {
        None
    }

    /// A sentence for a person whose turn is unusual: "You must capture."
    fn instruction(&self) -> Option<String>;

    /// A sentence that reports a legal move. Forced passes are played by the program, and reported like other moves.
    fn announce(&self, legal_move: Self::Move) -> Option<String>;

    /// What the first move of `line` hands to the other side, if the rest of it shows something plain: "a1".
    fn gift(&self, line: &[Self::Move]) -> Option<String>;

    /// A sentence that says how a finished game came out, and why: "Black wins, 40 to 24."
    fn verdict(&self) -> String;
}
