//! The moves of a line, two to a row.

use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};
use ratatui::text::{Line, Span};

use crate::cli::palette::{BAD, CURSOR, MUTED};
use crate::cli::tui::canvas::{Canvas, Target};
use crate::play::history::History;
use crate::playable::BoardGame;

/// The list ID of click targets that jump to a ply.
pub(in crate::cli::tui) const PLIES: usize = 0;
const NUMBER_WIDTH: u16 = 4;

/// Draws the list, scrolled to the last move made. `remark` gives the marks after each ply; a move whose marks begin
/// with `?` is highlighted.
pub(in crate::cli::tui) fn draw<G: BoardGame>(
    history: &History<G>,
    title: &str,
    remark: impl Fn(usize) -> String,
    area: Rect,
    canvas: &mut Canvas<'_>,
) {
    let (theme, inside) = (canvas.theme, canvas.panel(title, false, area));
    if inside.is_empty() {
        return;
    }
    let in_pairs = history.position().moves_made().is_none();
    let remarks: Vec<String> = (0..history.last_ply()).map(remark).collect();
    let texts: Vec<String> = remarks.iter().enumerate().map(|(ply, remark)| history.spelling(ply) + remark).collect();
    let numbers_width = if in_pairs { NUMBER_WIDTH } else { 2 * NUMBER_WIDTH };
    let width = texts.iter().map(|text| text.len() as u16).max().unwrap_or(0).max(2) + 1;
    let width = width.min((inside.width + 1).saturating_sub(numbers_width) / 2);
    let columns = ((inside.width + 1) / (numbers_width + 2 * width)).max(1);
    let room = usize::from(columns * inside.height);
    let pairs = |plies: usize| history.numbering(plies.saturating_sub(1)).0;
    // Scroll so that some of the following moves stay visible.
    let hidden = (pairs(history.ply()) + room / 3).min(pairs(history.last_ply())).saturating_sub(room);
    let (last_made, branch_ply) = (history.stop_before(history.ply()), history.branch_ply());
    for (ply, text) in texts.iter().enumerate() {
        let is_pass = history.position_at(ply).forced_pass().is_some();
        let (pair, second) = history.numbering(ply);
        let Some(index) = (pair - 1).checked_sub(hidden).filter(|&index| index < room) else { continue };
        let (column, y) = (index as u16 / inside.height, inside.y + index as u16 % inside.height);
        let left = inside.x + column * ((inside.width + 1) / columns);
        let x = left + if second { numbers_width + width } else { NUMBER_WIDTH };
        let number = if in_pairs {
            (!second || ply == 0).then_some((pair, left))
        } else {
            history.position_at(ply).moves_made().filter(|_| !is_pass).map(|made| (made + 1, x - NUMBER_WIDTH))
        };
        if let Some((number, x)) = number {
            canvas.put(Line::styled(format!("{number:2}."), theme.ink(MUTED)), Rect::new(x, y, NUMBER_WIDTH, 1));
        }
        let style = match ply {
            _ if Some(ply) == last_made => theme.selected(),
            _ if remarks[ply].starts_with('?') => theme.ink(BAD),
            _ if branch_ply.is_some_and(|first| ply >= first) => theme.ink(CURSOR),
            _ if ply >= history.ply() => theme.ink(MUTED).add_modifier(Modifier::ITALIC),
            _ => Style::new(),
        };
        let place = Rect::new(x, y, width, 1).intersection(inside);
        canvas.put(Span::styled(text, style), place);
        canvas.targets.push((place, Target::Item((PLIES, ply + 1))));
    }
}
