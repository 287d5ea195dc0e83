//! A table's entry.

/// How a position ends with best play, if the rules on moves without progress are set aside.
/// 0 is a draw, and any other byte is one more than the plies to the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::draughts) struct Verdict(pub(super) u8);

impl Verdict {
    pub(super) const DRAW: Self = Self(0);
    /// The side to move has no move.
    pub(super) const LOST: Self = Self(1);

    /// To the end of the game. `None` for a draw.
    #[inline(always)]
    pub(super) fn plies(self) -> Option<u8> {
        self.0.checked_sub(1)
    }

    #[inline(always)]
    pub(super) fn is_win(self) -> bool {
        self != Self::DRAW && !self.is_loss()
    }

    #[inline(always)]
    pub(super) fn is_loss(self) -> bool {
        self.0 % 2 == 1
    }

    /// What the move that leads here is worth.
    #[inline(always)]
    pub(super) fn a_ply_earlier(self) -> Self {
        if self == Self::DRAW { self } else { Self(self.0 + 1) }
    }

    /// The higher the better: the quickest win first, and the quickest loss last.
    #[inline(always)]
    pub(super) fn merit(self) -> i32 {
        let nearness = self.plies().map_or(0, |plies| 256 - i32::from(plies));
        if self.is_loss() { -nearness } else { nearness }
    }

    #[inline(always)]
    pub(super) fn or_better(self, other: Self) -> Self {
        if other.merit() > self.merit() { other } else { self }
    }
}
