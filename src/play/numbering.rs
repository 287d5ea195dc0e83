//! Move numbers and the order of the sides, by each game's convention.

use std::fmt::{self, Display};

use crate::game::{Colour, Game};
use crate::playable::BoardGame;

/// The side that begins a game, then the other.
pub(crate) fn sides<G: Game>() -> [Colour; 2] {
    let first = G::start(G::Rules::default()).to_move();
    [first, !first]
}

/// `Display` writes what stands before a move: `9.`, or `5...` for the second of a pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct MoveNumber {
    /// From 1.
    pub(crate) number: usize,
    is_second: bool,
}

impl MoveNumber {
    /// The number of the move to be made in `position`, after `earlier` moves of its record, not counting passes.
    pub(crate) fn of<G: BoardGame>(position: &G, earlier: usize) -> Self {
        if let Some(made) = position.moves_made() {
            return Self { number: made + 1, is_second: false };
        }
        let is_second = position.to_move() != sides::<G>()[0];
        // A record may begin with the second move of a pair.
        Self { number: (earlier + usize::from(!is_second)) / 2 + 1, is_second }
    }
}

impl Display for MoveNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", self.number, if self.is_second { "..." } else { "." }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draughts::{self, English, Polish};
    use crate::game::Record;
    use crate::reversi;
    use crate::text::joined;

    fn numbers<G: BoardGame>(before: &str, transcript: &str) -> String {
        let start = Record::from_transcript(G::start(Default::default()), before).unwrap().last().clone();
        let record = Record::from_transcript(start, transcript).unwrap();
        let positions =
            record.steps().map(|(position, _)| position).filter(|position| position.forced_pass().is_none());
        joined(positions.enumerate().map(|(earlier, position)| MoveNumber::of(&position, earlier)), " ")
    }

    #[test]
    fn othello_counts_each_disc_and_draughts_each_pair() {
        // Black passes after the sixteenth move.
        assert_eq!(numbers::<reversi::Position>("e6f6c4c5c6d6g7f4g4g6e7h8h6g5", "g8f8c3"), "15. 16. 17.");
        assert_eq!(numbers::<draughts::Position<English>>("", "11-15 23-19 8-11"), "1. 1... 2.");
        assert_eq!(numbers::<draughts::Position<Polish>>("32-28", "17-21 37-32 21-26"), "1... 2. 2...");
        assert_eq!(sides::<draughts::Position<Polish>>(), [Colour::White, Colour::Black]);
    }
}
