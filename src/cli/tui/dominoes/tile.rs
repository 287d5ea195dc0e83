//! Drawing one tile, at each of the available sizes.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::{Modifier, Style};

use crate::cli::capabilities::Colours;
use crate::cli::palette::{BLACK, PaletteColour};
use crate::cli::tui::theme::Theme;

/// For each number, its pips as row-major indices into a 3x3 grid, for a horizontal tile.
const PIPS: [&[u16]; 7] = [&[], &[4], &[2, 6], &[2, 4, 6], &[0, 2, 6, 8], &[0, 2, 4, 6, 8], &[0, 1, 2, 6, 7, 8]];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TileFace {
    pub(super) area: Rect,
    pub(super) scale: Scale,
    /// The left or upper number first.
    pub(super) numbers: [u8; 2],
}

impl TileFace {
    pub(super) fn is_upright(self) -> bool {
        self.area.height > self.scale.half().height
    }

    pub(super) fn half(self, index: usize) -> Rect {
        let size = self.scale.half();
        match index {
            0 => Rect::new(self.area.x, self.area.y, size.width, size.height),
            _ => Rect::new(self.area.right() - size.width, self.area.bottom() - size.height, size.width, size.height),
        }
    }

    /// Draws the tile with each half in its own colour, over whatever cloth is there.
    pub(super) fn draw(self, paints: [PaletteColour; 2], theme: Theme, buffer: &mut Buffer) {
        let mut put = |x: u16, y: u16, sign: &str, style: Style| {
            if let Some(cell) = buffer.cell_mut((x, y)) {
                cell.set_symbol(sign).set_style(style);
            }
        };
        let body = |paint| match theme.0.colours {
            Colours::None if theme.0.unicode => Style::new().add_modifier(Modifier::REVERSED),
            _ => theme.on(BLACK, paint),
        };
        let (area, upright, first) = (self.area, self.is_upright(), self.half(0));
        for at in area.positions() {
            let paint = paints[usize::from(!first.contains(at))];
            let (left, right) = (at.x == area.x, at.x + 1 == area.right());
            let divides_columns = !upright && at.x == area.x + area.width / 2;
            let divides_rows = upright && area.height % 2 == 1 && at.y == area.y + area.height / 2;
            let (sign, style) = if self.scale == Scale::Outlined {
                let across = divides_rows || at.y == area.y || at.y + 1 == area.bottom();
                (
                    [[" ", "-"], ["|", "+"]][usize::from(left || right || divides_columns)][usize::from(across)],
                    body(paint),
                )
            } else if left || right {
                let sign = if left { theme.sign("▐", "[") } else { theme.sign("▌", "]") };
                (sign, if theme.0.unicode { theme.ink(paint) } else { body(paint) })
            } else if divides_columns {
                (theme.sign("│", "|"), body(paint))
            } else if divides_rows {
                (theme.sign("─", "-"), body(paint))
            } else if upright && self.scale == Scale::Medium && at.y + 1 == first.bottom() {
                (" ", body(paint).add_modifier(Modifier::UNDERLINED))
            } else {
                (" ", body(paint))
            };
            put(at.x, at.y, sign, style);
        }
        for (index, number) in self.numbers.into_iter().enumerate() {
            let (Rect { x, y, .. }, bold) = (self.half(index), Style::new().add_modifier(Modifier::BOLD));
            if self.scale == Scale::Digits {
                put(x + 1, y, &number.to_string(), bold);
            }
            for &place in PIPS[usize::from(number)] {
                let (column, row) = (place % 3, place / 3);
                let (turned_column, turned_row) = if upright { (2 - row, column) } else { (column, row) };
                match self.scale {
                    Scale::Outlined => put(x + 1 + 2 * turned_column, y + 1 + turned_row, "o", bold),
                    Scale::Large => put(x + 1 + 2 * turned_column, y + turned_row, "●", Style::new()),
                    Scale::Medium if row == 1 => put(x + 2, y, ".", bold),
                    Scale::Medium => put(x + 1 + column, y + row / 2, "•", Style::new()),
                    Scale::Digits => {}
                }
            }
        }
    }
}

/// The sizes at which tiles are drawn.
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
