//! One frame while it is being drawn, and the places in it that take a click.

use ratatui::buffer::Buffer;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Rect, Size};
use ratatui::widgets::{Clear, Widget};

use super::layout::centred;
use super::menu::Row;
use super::sprite::Sprites;
use super::theme::{BACKGROUND, TEXT, Theme};

/// What a click does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Target {
    Key(KeyCode),
    /// Chooses an option of the menu.
    Option(Row, usize),
}

pub(super) struct Canvas<'a> {
    pub(super) buffer: &'a mut Buffer,
    pub(super) theme: Theme,
    pub(super) sprites: &'a mut Sprites,
    pub(super) targets: Vec<(Rect, Target)>,
}

impl Canvas<'_> {
    pub(super) fn put(&mut self, widget: impl Widget, area: Rect) {
        widget.render(area.intersection(self.buffer.area), self.buffer);
    }

    /// Draws a box with a title, and returns the room inside it.
    pub(super) fn panel(&mut self, title: &str, active: bool, area: Rect) -> Rect {
        let block = self.theme.panel(title, active);
        let inside = block.inner(area);
        self.put(block, area);
        inside
    }

    /// Clears a box in the middle of the window, above the keys, and returns the room inside it.
    pub(super) fn dialog(&mut self, title: &str, size: Size) -> Rect {
        let window = self.buffer.area;
        let area = centred(Rect { height: window.height - 1, ..window }, size);
        self.put(Clear, area);
        self.buffer.set_style(area, self.theme.on(TEXT, BACKGROUND));
        self.panel(title, true, area)
    }
}
