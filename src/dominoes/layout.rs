//! Which tile lies against which, for showing the table. The rules need only the ends.

use super::history::History;
use super::rules::Variant;
use super::turn::{Placement, Play, Turn};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Laid {
    /// The number nearer the lead.
    pub(crate) inner: u8,
    pub(crate) outer: u8,
    /// The 0-based index of the turn that laid the tile.
    pub(crate) turn: usize,
}

impl Laid {
    pub(crate) fn is_double(self) -> bool {
        self.inner == self.outer
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    variant: Variant,
    /// The lead's `inner` number faces arm 0.
    pub(crate) lead: Laid,
    /// Left and right, and in the Fortress up and down, each from the lead outwards.
    pub(crate) arms: Vec<Vec<Laid>>,
}

impl Layout {
    /// `None` before the lead.
    pub(crate) fn of(history: &History) -> Option<Self> {
        let ((inner, outer), variant) = (history.lead()?.numbers(), history.rules().variant);
        let arms = vec![Vec::new(); if variant == Variant::Fortress { 4 } else { 2 }];
        let mut layout = Self { variant, lead: Laid { inner, outer, turn: 0 }, arms };
        for (turn, &taken) in history.turns().iter().enumerate() {
            let Turn::Lay(play) = taken else { continue };
            let double = play.own_double().map(|_| Laid { inner: play.matched, outer: play.matched, turn });
            let tiles = double.into_iter().chain([Laid { inner: play.matched, outer: play.exposed, turn }]);
            let arm = layout.arm_for(play);
            layout.arms[arm].extend(tiles.skip(usize::from(turn == 0)));
        }
        Some(layout)
    }

    /// The tile at the end of an arm, with `outer` as the open number. For an empty arm this is the lead.
    pub(crate) fn end(&self, arm: usize) -> Laid {
        let Laid { inner, outer, turn } = self.lead;
        self.arms[arm].last().copied().unwrap_or(if arm == 0 {
            Laid { inner: outer, outer: inner, turn }
        } else {
            self.lead
        })
    }

    /// The arm on which a legal play goes. Among equivalent ends the shortest arm is chosen, to keep the table tidy.
    pub(crate) fn arm_for(&self, play: Play) -> usize {
        let is_wrong_kind = |arm| {
            self.variant.divisor().is_some() && self.end(arm).is_double() != (play.manner == Placement::AgainstDouble)
        };
        let matching = (0..self.arms.len()).rev().filter(|&arm| self.end(arm).outer == play.matched);
        matching.min_by_key(|&arm| (is_wrong_kind(arm), self.arms[arm].len())).unwrap_or(0)
    }
}
