//! Maps the palette and symbols to what the terminal can show.

use ratatui::style::{Color, Modifier, Style};
use ratatui::symbols::border;
use ratatui::widgets::{Block, Padding};

use crate::cli::capabilities::{Capabilities, Colours};
use crate::cli::palette::{ACCENT, BACKGROUND, BORDER, MUTED, PaletteColour};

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
pub(super) struct Theme(pub(super) Capabilities);

impl Theme {
    pub(super) fn colour(self, PaletteColour(rgb, index): PaletteColour) -> Color {
        match self.0.colours {
            Colours::None => Color::Reset,
            Colours::Indexed => Color::Indexed(index),
            Colours::True => Color::from_u32(rgb),
        }
    }

    pub(super) fn ink(self, paint: PaletteColour) -> Style {
        Style::new().fg(self.colour(paint))
    }

    pub(super) fn bold(self, paint: PaletteColour) -> Style {
        self.ink(paint).add_modifier(Modifier::BOLD)
    }

    pub(super) fn on(self, ink: PaletteColour, paper: PaletteColour) -> Style {
        self.ink(ink).bg(self.colour(paper))
    }

    /// The style of a selected item, which stands out even without colour.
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
