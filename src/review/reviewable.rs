//! What a review needs to know of a game.

use super::chances::Curve;
use crate::game::Score;
use crate::play::BoardGame;

/// A game whose moves can be judged.
pub(crate) trait Reviewable: BoardGame {
    /// The default search: a few seconds for a game on two cores.
    const DEPTH: u32;
    const EXACT_AT: Option<u32>;
    /// The greatest lead that counts. A won game is worth no more.
    const DECISIVE: Score;
    /// A loss that is called a mistake whatever the state of the game.
    const MISTAKE: Score;
    /// An estimated lead, or a difference, below this is lost in the search's own error.
    const SLIGHT: Score;
    /// The decimal places that an estimate deserves.
    const DECIMALS: usize;
    /// What a lead is worth between people.
    const CHANCES: Curve;

    /// How far the game has gone, from 0 to 1.
    fn stage(&self) -> f64;

    /// The points, from 0 to 1, that a side with `lead` can expect from here.
    fn chance(&self, lead: Score) -> f64 {
        Self::CHANCES.chance(lead, self.stage())
    }
}
