//! The frame being drawn, and its click targets.

use ratatui::buffer::Buffer;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Rect, Size};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Widget};

use super::theme::Theme;
use crate::cli::palette::{BACKGROUND, TEXT};

/// Identifies something clickable: a list ID that the pane chooses, and an index in that list.
pub(in crate::cli) type ItemId = (usize, usize);

/// What a click does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Target {
    Key(KeyCode),
    Item(ItemId),
}

pub(in crate::cli) struct Canvas<'a> {
    pub(super) buffer: &'a mut Buffer,
    pub(super) theme: Theme,
    pub(super) targets: Vec<(Rect, Target)>,
}

impl Canvas<'_> {
    pub(super) fn put(&mut self, widget: impl Widget, area: Rect) {
        widget.render(area.intersection(self.buffer.area), self.buffer);
    }

    /// Puts `left` and `right` at the two ends of a row, with a gap. If `left` has no room, it ends in an ellipsis.
    pub(super) fn put_left_right(&mut self, left: Line<'_>, right: Span<'_>, row: Rect) {
        let room = Rect { width: row.width.saturating_sub(right.width() as u16 + 1), ..row };
        let ellipsis = Some(self.theme.sign("…", "...")).filter(|_| left.width() > room.width.into());
        self.put(left, room);
        ellipsis.into_iter().for_each(|ellipsis| self.put(Line::from(ellipsis).right_aligned(), room));
        self.put(Line::from(right).right_aligned(), row);
    }

    /// Draws a box with a title, and returns the area inside it.
    pub(super) fn panel(&mut self, title: &str, active: bool, area: Rect) -> Rect {
        let block = self.theme.panel(title, active);
        let inside = block.inner(area);
        self.put(block, area);
        inside
    }

    /// Clears a box in the middle of the window, above the buttons, and returns the area inside it.
    pub(super) fn dialog(&mut self, title: &str, size: Size) -> Rect {
        let window = self.buffer.area;
        let area = centred(Rect { height: window.height - 1, ..window }, size);
        self.put(Clear, area);
        self.buffer.set_style(area, self.theme.on(TEXT, BACKGROUND));
        self.panel(title, true, area)
    }
}

/// The longest title that a panel in `area` shows whole, between its corners and with a blank on each side.
pub(super) fn title_room(area: Rect) -> usize {
    area.width.saturating_sub(4).into()
}

/// A box of `size` in the middle of `area`, cut to fit.
pub(super) fn centred(area: Rect, size: Size) -> Rect {
    let (width, height) = (size.width.min(area.width), size.height.min(area.height));
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}

/// The number of rows that `text` fills at the width of `room`, up to the height of `room` plus 1.
pub(super) fn wrapped_height(text: impl Widget, room: Rect) -> u16 {
    let mut sheet = Buffer::empty(Rect::new(0, 0, room.width, room.height + 1));
    text.render(sheet.area, &mut sheet);
    sheet.area.positions().filter(|&place| sheet[place].symbol() != " ").map(|place| place.y + 1).max().unwrap_or(0)
}

/// Takes `height` rows off the top of `area`.
pub(super) fn take_rows(area: &mut Rect, height: u16) -> Rect {
    let taken = Rect { height: height.min(area.height), ..*area };
    (area.y, area.height) = (taken.bottom(), area.height - taken.height);
    taken
}
