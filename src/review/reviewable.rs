//! What a review needs to know of a game.

use crate::game::Score;
use crate::play::BoardGame;

/// A game whose moves can be judged.
pub(crate) trait Reviewable: BoardGame {
    /// The default search: a few seconds for a game on two cores.
    const DEPTH: u32;
    const EXACT_AT: Option<u32>;
    /// The greatest lead that counts. A won game is worth no more.
    const DECISIVE: Score;
    /// The least loss that is called a mistake.
    const MISTAKE: Score;
    /// An estimated lead, or a difference, below this is lost in the search's own error.
    const SLIGHT: Score;
    /// The decimal places that an estimate deserves.
    const DECIMALS: usize;
}
