//! What a review needs to know of a game.

use super::chances::Curve;
use crate::game::Score;
use crate::play::BoardGame;

/// A game whose moves can be judged.
pub(crate) trait Reviewable: BoardGame {
    /// The nodes of a review's search in its quick, second and deep passes.
    const NODES: [u64; 3];
    /// From this many empty squares a review solves every position, whatever that takes.
    const SOLVED_AT: Option<u32>;
    /// The most by which an estimate is moved towards that of a ply less, for the swing between odd and even depths.
    const SWING: Score;
    /// The greatest lead that counts. A won game is worth no more.
    const DECISIVE: Score;
    /// The least estimated loss that may be called a mistake.
    const MISTAKE: Score;
    /// An estimated lead, or a difference, below this is lost in the search's own error.
    const SLIGHT: Score;
    /// What a lead is worth between people.
    const CHANCES: Curve;

    /// How far the game has gone, from 0 to 1.
    fn stage(&self) -> f64;

    /// How far behind a side must be estimated to be, here, for its game to count as lost.
    fn losing_margin(&self) -> Score;

    /// A position that a rule has drawn, as it stands for players who go on without claiming the draw.
    fn with_draw_unclaimed(self) -> Self {
        self
    }

    /// The points, from 0 to 1, that a side with `lead` can expect from here.
    fn chance(&self, lead: Score) -> f64 {
        Self::CHANCES.chance(lead, self.stage())
    }
}
