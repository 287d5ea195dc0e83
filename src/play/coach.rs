//! What a game can say about its moves in words.

use crate::engine::Settings;
use crate::game::{Game, Score};

pub(crate) trait Coach: Game {
    /// What is good about a move, in plain words: "takes the corner h8".
    fn explain(&self, legal_move: Self::Move) -> Vec<String>;

    /// What is risky about a move, in plain words: "b2 would open a1".
    fn warnings(&self, legal_move: Self::Move) -> Vec<String>;

    /// Each term's share of the hand-made evaluation, for the side to move.
    fn terms(&self, settings: &Settings) -> Vec<(&'static str, Score)>;
}
