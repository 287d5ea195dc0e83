//! Rollout policies: ways to choose a turn without search, from the board and the player's own tiles.

use rand::Rng;

use super::board::Board;
use super::position::{Position, Settlement};
use super::tile::Tiles;
use super::turn::Turn;

// The weights of `heuristic_score`, in pips. They are not fitted.
const POINT: i32 = 12;
const DOUBLE: i32 = 10;
const FOLLOWER: i32 = 4;
const SECOND_TILE: i32 = 12;
/// The careful policy adds up to this much random noise to each score, in pips.
const NOISE: i32 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Policy {
    Random,
    /// The most points now, then the heaviest tile.
    Greedy,
    /// The highest `heuristic_score`, with noise.
    Careful,
}

impl Policy {
    /// Chooses a legal turn with `hand`. Ties are broken at random.
    #[inline(always)]
    pub(crate) fn choose(self, board: &Board, hand: Tiles, rng: &mut impl Rng) -> Turn {
        let (mut random_bits, mut best) = (rng.next_u64(), (i32::MIN, Turn::Go));
        board.ends.for_each_play(
            hand,
            board.rules.variant,
            #[inline(always)]
            |play| {
                let turn = Turn::Lay(play);
                // One random word serves all the plays (at most 14): each rotation by 9 exposes a different 8-bit
                // window.
                random_bits = random_bits.rotate_left(9);
                let noise = i32::from(random_bits as u8);
                let priority = match self {
                    Self::Random => noise,
                    Self::Greedy => i32::from(board.preview(turn).1) << 16 | i32::from(play.pips()) << 8 | noise,
                    Self::Careful => (heuristic_score(board, hand, turn) << 8) + NOISE * noise,
                };
                best = std::hint::select_unpredictable(priority > best.0, (priority, turn), best);
            },
        );
        best.1
    }

    /// Plays the hand to its end, and counts the turns in `nodes`.
    #[inline(always)]
    pub(super) fn rollout(self, mut position: Position, rng: &mut impl Rng, nodes: &mut u64) -> Settlement {
        loop {
            *nodes += 1;
            if let Some(settlement) = position.settlement() {
                return settlement;
            }
            position.apply(self.choose(&position.board, position.own_hand(), rng));
        }
    }
}

/// Rates a turn by the usual rules of thumb: score, shed pips and doubles, and keep tiles that fit the new ends.
#[inline(always)]
pub(super) fn heuristic_score(board: &Board, hand: Tiles, turn: Turn) -> i32 {
    let Turn::Lay(play) = turn else { return 0 };
    let ((ends, points), laid) = (board.preview(turn), turn.tiles());
    let followers = (hand - laid) & ends.fitting();
    i32::from(play.pips())
        + POINT * i32::from(points)
        + DOUBLE * i32::from(play.is_double())
        + FOLLOWER * followers.len() as i32
        + SECOND_TILE * i32::from(play.own_double().is_some())
}
