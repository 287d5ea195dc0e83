//! What a review needs to know of each game.

use crate::draughts::{self, Variant};
use crate::engine::Playable;
use crate::game::Score;
use crate::play::view::View;
use crate::reversi;

/// A game whose moves can be judged.
pub(crate) trait Reviewable: Playable + View {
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

impl Reviewable for reversi::Position {
    const DEPTH: u32 = 22;
    const EXACT_AT: Option<u32> = Some(22);
    const DECISIVE: Score = Score::whole(64);
    const MISTAKE: Score = Score::whole(4);
    const SLIGHT: Score = Score::whole(1);
    const DECIMALS: usize = 1;
}

impl<V: Variant> Reviewable for draughts::Position<V> {
    const DEPTH: u32 = 12;
    const EXACT_AT: Option<u32> = None;
    const DECISIVE: Score = Score::whole(5);
    const MISTAKE: Score = Score(Score::UNIT / 2);
    const SLIGHT: Score = Score(Score::UNIT / 4);
    const DECIMALS: usize = 2;
}
