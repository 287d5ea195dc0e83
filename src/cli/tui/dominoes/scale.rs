//! The sizes at which tiles are drawn.

use ratatui::layout::Size;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scale {
    /// Three rows of pips inside a border of ASCII signs.
    Outlined,
    /// Three rows of pips.
    Large,
    /// Two rows of pips, with a full stop for the one in the middle.
    Medium,
    Digits,
}

impl Scale {
    /// The largest first.
    pub(super) fn choices(unicode: bool) -> &'static [Self] {
        if unicode { &[Self::Large, Self::Medium, Self::Digits] } else { &[Self::Outlined, Self::Digits] }
    }

    /// The size of half a tile, with its edges. The halves of a horizontal tile share a column.
    pub(super) fn half(self) -> Size {
        match self {
            Self::Outlined => Size::new(7, 5),
            Self::Large => Size::new(7, 3),
            Self::Medium => Size::new(5, 2),
            Self::Digits => Size::new(3, 1),
        }
    }

    pub(super) fn tile(self, upright: bool) -> Size {
        let Size { width, height } = self.half();
        match (upright, self) {
            (false, _) => Size::new(2 * width - 1, height),
            (true, Self::Outlined) => Size::new(width, 2 * height - 1),
            (true, Self::Medium) => Size::new(width, 2 * height),
            (true, Self::Large | Self::Digits) => Size::new(width, 2 * height + 1),
        }
    }
}
