//! The screen layout of a board game, for a window of any size.

use ratatui::layout::{Position, Rect, Size};

use crate::playable::BoardGame;
use crate::playable::view::{Cell, Surface};

const TALLEST_SQUARE: u16 = 7;
const NARROWEST_PANEL: u16 = 24;
const WIDEST_PANEL: u16 = 44;
/// The least panel height: 2 player cards and a few moves.
const SHORTEST_PANEL: u16 = 10;
/// The rows outside the board: the heading, 2 lines of messages and the buttons.
const OTHER_ROWS: u16 = 4;

#[derive(Clone, Copy, Debug)]
pub(in crate::cli::tui) struct Layout {
    /// The board with its rim.
    pub(in crate::cli::tui) frame: Rect,
    /// The squares alone.
    pub(in crate::cli::tui) board: Rect,
    pub(in crate::cli::tui) square: Size,
    pub(in crate::cli::tui) panel: Rect,
    pub(in crate::cli::tui) messages: Rect,
    side: u8,
    turned: bool,
}

impl Layout {
    /// The layout with the largest board that fits. `None` if the window is too small for any.
    pub(in crate::cli::tui) fn of<G: BoardGame>(window: Rect, turned: bool) -> Option<Self> {
        // A chequered board has no coordinates, so it can do without a rim above and below.
        let rims: &[Size] = match G::SURFACE {
            Surface::Cloth => &[Size::new(3, 1)],
            Surface::Chequered => &[Size::new(2, 1), Size::new(0, 0)],
        };
        let squares = (1..=TALLEST_SQUARE).rev().map(|height| match (G::SURFACE, height) {
            // Room for a number and a piece in one row.
            (Surface::Chequered, 1) => Size::new(4, 1),
            _ => Size::new(2 * height + 1, height),
        });
        let mut choices = squares.flat_map(|square| rims.iter().map(move |&rim| (square, rim)));
        choices.find_map(|(square, rim)| Self::fitted(window, G::SIDE, square, rim, turned))
    }

    fn fitted(window: Rect, side: u8, square: Size, rim: Size, turned: bool) -> Option<Self> {
        let board = Size::new(square.width * u16::from(side), square.height * u16::from(side));
        let frame = Size::new(board.width + 2 * rim.width, board.height + 2 * rim.height);
        let body = frame.height.max(SHORTEST_PANEL);
        let spare_rows = window.height.checked_sub(body + OTHER_ROWS)?;
        let gap = if square.height > 2 { 2 } else { 1 };
        let panel = window.width.checked_sub(frame.width + gap + 2).filter(|&width| width >= NARROWEST_PANEL)?;
        let panel = panel.min(WIDEST_PANEL);
        let width = frame.width + gap + panel;
        let (left, top) = ((window.width - width) / 2, 1 + spare_rows / 2);
        let below = top + body + u16::from(spare_rows > 2);
        Some(Self {
            frame: Rect::new(left, top, frame.width, frame.height),
            board: Rect::new(left + rim.width, top + rim.height, board.width, board.height),
            square,
            panel: Rect::new(left + frame.width + gap, top, panel, body),
            messages: Rect::new(left, below, width, (window.height - 1 - below).min(4)),
            side,
            turned,
        })
    }

    pub(in crate::cli::tui) fn area_of(&self, cell: Cell) -> Rect {
        let (column, row) = (u16::from(self.oriented(cell.column)), u16::from(self.oriented(cell.row)));
        let Size { width, height } = self.square;
        Rect::new(self.board.x + column * width, self.board.y + row * height, width, height)
    }

    pub(in crate::cli::tui) fn cell_at(&self, place: Position) -> Option<Cell> {
        self.board.contains(place).then(|| Cell {
            column: self.oriented(((place.x - self.board.x) / self.square.width) as u8),
            row: self.oriented(((place.y - self.board.y) / self.square.height) as u8),
        })
    }

    fn oriented(&self, index: u8) -> u8 {
        if self.turned { self.side - 1 - index } else { index }
    }
}
