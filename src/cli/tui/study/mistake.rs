//! Why the move ahead is a mistake, in a panel as tall as the reason needs.

use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Wrap};

use crate::cli::palette::{BAD, TEXT};
use crate::cli::tui::canvas::{Canvas, rows_of, take_rows};
use crate::playable::BoardGame;
use crate::review::Judgement;
use crate::study::analyst::Rank;

/// Explains why the next move is a mistake, in a panel that takes the rows it needs off the top of `area`.
pub(super) fn draw<G: BoardGame>(judged: &Judgement<G>, rank: Rank, area: &mut Rect, canvas: &mut Canvas<'_>) {
    let theme = canvas.theme;
    let reasons = judged.reasons().into_iter().map(|reason| Line::styled(format!("{reason}."), theme.ink(TEXT)));
    let lines: Vec<_> = [Line::styled(judged.verdict(), theme.ink(BAD))].into_iter().chain(reasons).collect();
    let text = |count: usize| Paragraph::new(lines[..count].to_vec()).wrap(Wrap { trim: true });
    let room = theme.panel("", true).inner(*area);
    // The most important reasons come first. A reason that does not fit is left out whole.
    let count = (1..=lines.len()).rfind(|&count| rows_of(text(count), room) <= room.height).unwrap_or(1);
    let Rank { place, out_of, is_turning_point, .. } = rank;
    let title = format!("{} {place} of {out_of}", if is_turning_point { "Turning point:" } else { "Mistake" });
    let inside = canvas.panel(&title, true, take_rows(area, rows_of(text(count), room) + 2));
    canvas.put(text(count), inside);
}
