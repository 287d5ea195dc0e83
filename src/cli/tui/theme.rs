//! The screen's colours and signs, for each kind of terminal.

use ratatui::style::{Color, Modifier, Style};
use ratatui::symbols::border;
use ratatui::widgets::{Block, Padding};

use crate::cli::look::{Colours, Look};

/// A colour as `0xRRGGBB`, and the nearest that looks right among xterm's 256.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Paint(u32, u8);

pub(super) const BACKGROUND: Paint = Paint(0x1d2127, 235);
pub(super) const RAISED: Paint = Paint(0x2a3038, 237);
pub(super) const BORDER: Paint = Paint(0x48515e, 240);
pub(super) const TEXT: Paint = Paint(0xdfe3e8, 253);
pub(super) const MUTED: Paint = Paint(0x8d97a5, 246);
pub(super) const ACCENT: Paint = Paint(0xf2c55c, 221);
pub(super) const GOOD: Paint = Paint(0x7fd6a0, 115);
pub(super) const BAD: Paint = Paint(0xff8f7d, 210);

pub(super) const FRAME: Paint = Paint(0x3d2c1e, 237);
pub(super) const FRAME_TEXT: Paint = Paint(0xc9ad85, 180);
/// The two greens of the cloth, which alternate to show the squares.
pub(super) const CLOTH: [Paint; 2] = [Paint(0x24804f, 28), Paint(0x1f7447, 22)];
/// The light squares and the dark.
pub(super) const WOOD: [Paint; 2] = [Paint(0xcfae80, 180), Paint(0x7f5435, 95)];
pub(super) const BLACK: Paint = Paint(0x0b0c0e, 16);
pub(super) const WHITE: Paint = Paint(0xf5f3ec, 231);
pub(super) const LEGAL: Paint = Paint(0x8fdcab, 121);
pub(super) const LAST_MOVE: Paint = Paint(0xc79a2e, 178);
pub(super) const CHANGED: Paint = Paint(0x6f9140, 100);
pub(super) const CURSOR: Paint = Paint(0x4f9fd8, 74);
pub(super) const PICKED: Paint = Paint(0x2f6ea3, 25);
pub(super) const HINT: Paint = Paint(0xb062b8, 133);
pub(super) const CROWN: Paint = Paint(0xd9a21b, 172);

const ASCII_BORDER: border::Set = border::Set {
    top_left: "+",
    top_right: "+",
    bottom_left: "+",
    bottom_right: "+",
    vertical_left: "|",
    vertical_right: "|",
    horizontal_top: "-",
    horizontal_bottom: "-",
};

#[derive(Clone, Copy, Debug)]
pub(super) struct Theme(pub(super) Look);

impl Theme {
    pub(super) fn colour(self, Paint(rgb, index): Paint) -> Color {
        match self.0.colours {
            Colours::None => Color::Reset,
            Colours::Indexed => Color::Indexed(index),
            Colours::True => Color::from_u32(rgb),
        }
    }

    pub(super) fn ink(self, paint: Paint) -> Style {
        Style::new().fg(self.colour(paint))
    }

    pub(super) fn bold(self, paint: Paint) -> Style {
        self.ink(paint).add_modifier(Modifier::BOLD)
    }

    pub(super) fn on(self, ink: Paint, paper: Paint) -> Style {
        self.ink(ink).bg(self.colour(paper))
    }

    /// Stands out even without colour.
    pub(super) fn selected(self) -> Style {
        self.on(ACCENT, BACKGROUND).add_modifier(Modifier::REVERSED | Modifier::BOLD)
    }

    pub(super) fn sign(self, unicode: &'static str, ascii: &'static str) -> &'static str {
        if self.0.unicode { unicode } else { ascii }
    }

    /// The parts with dots between them.
    pub(super) fn dotted(self, parts: impl IntoIterator<Item = String>) -> String {
        crate::text::joined(parts, self.sign(" · ", " - "))
    }

    pub(super) fn panel(self, title: &str, active: bool) -> Block<'static> {
        let block = Block::bordered()
            .border_set(if self.0.unicode { border::ROUNDED } else { ASCII_BORDER })
            .border_style(self.ink(if active { ACCENT } else { BORDER }))
            .title_style(if active { self.bold(ACCENT) } else { self.ink(MUTED) })
            .padding(Padding::horizontal(1));
        if title.is_empty() { block } else { block.title(format!(" {title} ")) }
    }
}
