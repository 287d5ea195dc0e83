//! Ways to choose a turn at a glance, from the player's own tiles alone.

use rand::Rng;

use super::board::Board;
use super::position::{Position, Settlement};
use super::tile::Tiles;
use super::turn::Turn;

// The players' maxims, set by hand in pips shed.
const POINT: i32 = 12;
const DOUBLE: i32 = 10;
const FOLLOWER: i32 = 4;
const SECOND_TILE: i32 = 12;
/// By how much a careful player may misjudge a turn.
const WHIM: i32 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Policy {
    Random,
    /// The most points now, then the heaviest tile.
    Greedy,
    /// By rules of thumb, and not always the same way.
    Careful,
}

impl Policy {
    /// One of the legal turns with `hand`. Equals are chosen by lot.
    #[inline(always)]
    pub(crate) fn choose(self, board: &Board, hand: Tiles, rng: &mut impl Rng) -> Turn {
        let (mut lots, mut best) = (rng.next_u64(), (i32::MIN, Turn::Go));
        board.ends.for_each_play(
            hand,
            board.rules.variant,
            #[inline(always)]
            |play| {
                let turn = Turn::Lay(play);
                // Fourteen steps of nine bits never bring the same eight round again.
                lots = lots.rotate_left(9);
                let lot = i32::from(lots as u8);
                let merit = match self {
                    Self::Random => lot,
                    Self::Greedy => i32::from(board.preview(turn).1) << 16 | i32::from(play.pips()) << 8 | lot,
                    Self::Careful => (promise(board, hand, turn) << 8) + WHIM * lot,
                };
                best = std::hint::select_unpredictable(merit > best.0, (merit, turn), best);
            },
        );
        best.1
    }

    /// Plays the hand to its end, and counts the turns in `nodes`.
    #[inline(always)]
    pub(super) fn play_out(self, mut position: Position, rng: &mut impl Rng, nodes: &mut u64) -> Settlement {
        loop {
            *nodes += 1;
            if let Some(settlement) = position.settlement() {
                return settlement;
            }
            position.apply(self.choose(&position.board, position.own_hand(), rng));
        }
    }
}

/// How well a turn keeps the players' maxims: score, shed pips, be rid of doubles, and keep a way to play again.
#[inline(always)]
pub(super) fn promise(board: &Board, hand: Tiles, turn: Turn) -> i32 {
    let Turn::Lay(play) = turn else { return 0 };
    let ((ends, points), laid) = (board.preview(turn), turn.tiles());
    let followers = (hand - laid) & ends.fitting();
    i32::from(play.pips())
        + POINT * i32::from(points)
        + DOUBLE * i32::from(play.is_double())
        + FOLLOWER * followers.len() as i32
        + SECOND_TILE * i32::from(play.own_double().is_some())
}
