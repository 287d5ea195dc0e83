//! The ten levels of Reversi. docs/levels.md describes them, and gives their measured strength.

use crate::engine::Settings;
use crate::game::Score;
use crate::reversi::Position;

/// Level 1 first.
pub(super) const LEVELS: [&str; 10] = [
    "eval=classic,depth=1,noise=2,discs=1,corner=1,x-square=0,c-square=0,edge=0,mobility=0,frontier=0,stable=0",
    "eval=classic,depth=1,noise=4,discs=1,corner=10,x-square=2,c-square=0,edge=0,mobility=0,frontier=0,stable=0",
    "eval=classic,depth=1,noise=4,discs=0.7,corner=14,x-square=4.5,mobility=0.15,frontier=0,stable=0",
    "eval=classic,depth=2,noise=8.5",
    "eval=classic,depth=2,noise=3.9",
    "depth=2,noise=3.6",
    "depth=4,noise=1.5",
    "depth=6,noise=0.3,exact-at=14",
    "depth=12,exact-at=18",
    "time=1s",
];

/// For how many plies each level follows the book.
const BOOK_PLIES: [u32; 10] = [0, 0, 0, 0, 2, 4, 8, 12, 16, 60];
/// For this many plies, even the strongest levels choose at random among nearly equal moves.
const VARIED_PLIES: u32 = 8;
const VARIETY: Score = Score(Score::UNIT * 3 / 4);

pub(super) fn follows_book(position: &Position, settings: &Settings) -> bool {
    settings.level.is_none_or(|level| plies_played(position) < BOOK_PLIES[level as usize - 1])
}

/// Keeps games varied where there is no book: when it is off, and under the 1887 rules.
pub(super) fn default_noise(position: &Position, settings: &Settings) -> Score {
    if settings.level.is_some() && plies_played(position) < VARIED_PLIES { VARIETY } else { Score::ZERO }
}

/// The plies played since the 4 centre squares were filled.
fn plies_played(position: &Position) -> u32 {
    60_u32.saturating_sub(position.empties())
}
