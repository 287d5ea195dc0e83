//! The no-progress draw rules.

use std::fmt::{self, Display};

use super::bits::long_diagonal;
use super::board::Board;
use super::variant::Variant;

/// Why a game was drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Draw {
    Repetition,
    /// This many moves by each side without a capture or a man's move.
    Idle(u8),
    /// This many moves by each side against a lone king.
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
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Counters {
    /// Plies since the last capture or man's move. No position before that move can recur.
    pub(super) idle: u8,
    /// Plies since a `LoneKingLimit` first applied. A capture does not reset the count.
    ending: u8,
    /// Plies for which the 5-move limit has applied.
    short_ending: u8,
}

impl Counters {
    pub(super) fn idle_for(idle: u8) -> Self {
        Self { idle, ..Self::default() }
    }

    /// The counters after the move that led from `before` to `after`.
    #[inline(always)]
    pub(super) fn advanced<V: Variant>(self, before: &Board<V>, after: &Board<V>) -> Self {
        let only_a_king_moved =
            before.opponent == after.own && before.own & !before.kings == after.opponent & !after.kings;
        let limits = LoneKingLimit::on(before).and_then(|before| Some([before, LoneKingLimit::on(after)?]));
        let count = |goes_on: bool, plies: u8| if goes_on { plies.saturating_add(1) } else { 0 };
        Self {
            idle: count(only_a_king_moved, self.idle),
            ending: count(limits.is_some(), self.ending),
            short_ending: count(limits == Some([LoneKingLimit::FiveMoves; 2]), self.short_ending),
        }
    }

    /// The counters as part of a transposition key. `idle` counts only within 20 plies of its limit, since a search is
    /// unlikely to reach the draw from further away.
    #[inline(always)]
    pub(super) fn urgency<V: Variant>(self) -> u32 {
        const HORIZON: u8 = 20;
        u32::from_le_bytes([self.idle.saturating_sub(V::IDLE_LIMIT - HORIZON), self.ending, self.short_ending, 0])
    }

    /// Whether a game that ends in `plies` plies is sure to end before these rules draw it, whatever the moves.
    #[inline(always)]
    pub(super) fn cannot_draw_within<V: Variant>(self, plies: u8) -> bool {
        // A side that can't move has lost, even on the ply that would draw.
        let later = |counter: u8| counter.saturating_add(plies).saturating_sub(1);
        let later_ending = |counter: u8| if V::INTERNATIONAL { later(counter) } else { 0 };
        let (ending, short_ending) = (later_ending(self.ending), later_ending(self.short_ending));
        Self { idle: later(self.idle), ending, short_ending }.draw::<V>().is_none()
    }

    #[inline(always)]
    pub(super) fn draw<V: Variant>(self) -> Option<Draw> {
        if self.idle >= V::IDLE_LIMIT {
            return Some(Draw::Idle(V::IDLE_LIMIT / 2));
        }
        let spent = |plies: u8, moves: u8| (plies >= 2 * moves).then_some(Draw::LoneKing(moves));
        spent(self.short_ending, 5).or(spent(self.ending, 16))
    }
}

/// The move limit in Polish draughts for up to 3 pieces, including a king, to beat a lone king (FMJD, articles 6.3 and
/// 6.4).
#[derive(Clone, Copy, PartialEq, Eq)]
enum LoneKingLimit {
    /// For three pieces.
    SixteenMoves,
    /// For fewer, and for three while the lone king has the long diagonal to itself.
    FiveMoves,
}

impl LoneKingLimit {
    #[inline(always)]
    fn on<V: Variant>(board: &Board<V>) -> Option<Self> {
        if !V::INTERNATIONAL || board.own & board.kings == 0 || board.opponent & board.kings == 0 {
            return None;
        }
        let lone_king = match (board.own.count_ones(), board.opponent.count_ones()) {
            (1, 1 | 2) | (2, 1) => return Some(Self::FiveMoves),
            (1, 3) => board.own,
            (3, 1) => board.opponent,
            _ => return None,
        };
        let holds_diagonal = (board.own | board.opponent) & const { long_diagonal(V::SIZE) } == lone_king;
        Some(if holds_diagonal { Self::FiveMoves } else { Self::SixteenMoves })
    }
}
