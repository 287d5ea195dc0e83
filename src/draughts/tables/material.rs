//! The material signature, which selects the table for a position.

use std::fmt::{self, Display};

use crate::draughts::bits::Bits;
use crate::draughts::board::Board;
use crate::draughts::variant::Variant;
use crate::sort::SortFew;

/// The most pieces in any variant's tables. One side alone always has fewer.
pub(super) const MOST_PIECES: u32 = 6;

/// One side's pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct SideMaterial {
    pub(super) kings: u32,
    pub(super) men: u32,
}

/// The pieces of the side to move, and the other side's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Material {
    pub(super) own: SideMaterial,
    pub(super) opponent: SideMaterial,
}

impl Material {
    pub(super) const SLOTS: usize = MOST_PIECES.pow(4) as usize;

    #[inline(always)]
    pub(super) fn of<V: Variant>(board: &Board<V>) -> Self {
        let force = |side: Bits| SideMaterial {
            kings: (side & board.kings).count_ones(),
            men: (side & !board.kings).count_ones(),
        };
        Self { own: force(board.own), opponent: force(board.opponent) }
    }

    /// Every signature with `pieces` pieces, fewest men first, so that crowning always leads to an earlier one.
    pub(super) fn all_with(pieces: u32) -> Vec<Self> {
        let forces = |pieces: u32| (0..=pieces).map(move |men| SideMaterial { kings: pieces - men, men });
        let against =
            |own: SideMaterial| forces(pieces - own.kings - own.men).map(move |opponent| Self { own, opponent });
        let mut all: Vec<_> = (1..pieces).flat_map(forces).flat_map(against).collect();
        all.sort_few_by_key(|material| material.own.men + material.opponent.men);
        all
    }

    /// A unique index below `SLOTS`.
    #[inline(always)]
    pub(super) fn slot(self) -> usize {
        let Self { own, opponent } = self;
        (((own.kings * MOST_PIECES + own.men) * MOST_PIECES + opponent.kings) * MOST_PIECES + opponent.men) as usize
    }

    /// The same material with the other side to move.
    pub(super) fn turned(self) -> Self {
        Self { own: self.opponent, opponent: self.own }
    }

    pub(crate) fn pieces(self) -> u32 {
        self.own.kings + self.own.men + self.opponent.kings + self.opponent.men
    }
}

impl Display for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { own, opponent } = self;
        f.pad(&format!("{}K {}m v {}K {}m", own.kings, own.men, opponent.kings, opponent.men))
    }
}
