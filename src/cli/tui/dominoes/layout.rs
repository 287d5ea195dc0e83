//! Where everything goes, for a window of any size.

use ratatui::layout::{Rect, Size};

use super::scale::Scale;
use crate::cli::tui::canvas::take_rows;

const SMALLEST: Size = Size::new(72, 22);
/// From this height there is room for larger tiles in the hands, and space between the parts.
const TALL: u16 = 40;
/// From this width the turns are listed beside the table.
const WIDE: u16 = 130;
const LOG_WIDTH: u16 = 24;
/// The widest layout. Any wider, and the parts would be too far apart to read together.
const WIDEST: u16 = 190;

pub(super) struct Layout {
    /// The other players.
    pub(super) seats: Rect,
    pub(super) table: Rect,
    pub(super) log: Option<Rect>,
    /// The user's tiles, with a row of marks over them.
    pub(super) hand: Rect,
    pub(super) hand_scale: Scale,
    pub(super) messages: Rect,
}

impl Layout {
    /// The layout between the heading and the buttons. `None` if the window is too small.
    pub(super) fn of(window: Rect, unicode: bool) -> Option<Self> {
        if window.width < SMALLEST.width || window.height < SMALLEST.height {
            return None;
        }
        let (tall, width) = (window.height >= TALL, window.width.min(WIDEST));
        let hand_scale = Scale::choices(unicode)[usize::from(!tall || width < 96)];
        let (seats, hand, messages) = (3 + 2 * u16::from(tall), hand_scale.tile(true).height + 1, 2 + u16::from(tall));
        let gap = u16::from(window.height > 24);
        let mut body =
            Rect::new((window.width - width) / 2, 1 + u16::from(tall), width, window.height - 2 - u16::from(tall));
        let seats = take_rows(&mut body, seats);
        let rows = body.height - hand - messages - gap;
        let mut table = take_rows(&mut body, rows);
        let log = (width >= WIDE).then(|| {
            table.width -= LOG_WIDTH;
            Rect { x: table.right(), width: LOG_WIDTH, ..table }
        });
        take_rows(&mut body, gap);
        let hand = take_rows(&mut body, hand);
        Some(Self { seats, table, log, hand, hand_scale, messages: Rect { x: body.x + 1, width: width - 2, ..body } })
    }
}
