//! The rules that draw a game for want of progress.

use std::fmt::{self, Display};

use super::board::Board;
use super::variant::Variant;

/// Why a game was drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Draw {
    Repetition,
    /// So many moves each without a capture or a man's move.
    Idle(u8),
    /// So many moves each against a lone king.
    LoneKing(u8),
}

impl Display for Draw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Repetition => f.write_str("the same position came up for the third time"),
            Self::Idle(moves) => write!(f, "{moves} moves each passed without a capture or a man's move"),
            Self::LoneKing(moves) => write!(f, "the lone king held out for {moves} moves"),
        }
    }
}

/// How long play has gone on without progress, in plies.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Counters {
    /// Since the last capture or man's move. No position before that can come again.
    pub(super) idle: u8,
    /// Since the present ending against a lone king arose.
    ending: u8,
}

impl Counters {
    pub(super) fn idle_for(idle: u8) -> Self {
        Self { idle, ending: 0 }
    }

    /// The counters after the move that led from `before` to `after`.
    #[inline(always)]
    pub(super) fn advanced<V: Variant>(self, before: &Board<V>, after: &Board<V>) -> Self {
        let only_a_king_moved =
            before.opponent == after.own && before.own & !before.kings == after.opponent & !after.kings;
        let same_ending = ending_limit(before).is_some_and(|limit| ending_limit(after) == Some(limit));
        Self {
            idle: if only_a_king_moved { self.idle.saturating_add(1) } else { 0 },
            ending: if same_ending { self.ending.saturating_add(1) } else { 0 },
        }
    }

    /// The counters as far as a search is likely to feel them, for a table key.
    #[inline(always)]
    pub(super) fn urgency<V: Variant>(self) -> u16 {
        const IN_SIGHT: u8 = 20;
        u16::from_le_bytes([self.idle.saturating_sub(V::IDLE_LIMIT - IN_SIGHT), self.ending])
    }

    #[inline(always)]
    pub(super) fn draw<V: Variant>(self, board: &Board<V>) -> Option<Draw> {
        if self.idle >= V::IDLE_LIMIT {
            return Some(Draw::Idle(V::IDLE_LIMIT / 2));
        }
        ending_limit(board).filter(|&limit| self.ending >= limit).map(|limit| Draw::LoneKing(limit / 2))
    }
}

/// The plies that Polish draughts allows a few pieces, a king among them, to beat a lone king.
#[inline(always)]
fn ending_limit<V: Variant>(board: &Board<V>) -> Option<u8> {
    if !V::INTERNATIONAL || board.own & board.kings == 0 || board.opponent & board.kings == 0 {
        return None;
    }
    match (board.own.count_ones(), board.opponent.count_ones()) {
        (1, 1 | 2) | (2, 1) => Some(10),
        (1, 3) | (3, 1) => Some(32),
        _ => None,
    }
}
