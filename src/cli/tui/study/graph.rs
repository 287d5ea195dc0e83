//! The course of a game as a graph.

use ratatui::layout::Rect;

use crate::cli::palette::{ACCENT, BLACK, BORDER, RAISED, WHITE};
use crate::cli::tui::board::move_list::PLIES;
use crate::cli::tui::board::scene::sign_of;
use crate::cli::tui::canvas::{Canvas, Target, title_room};
use crate::game::Colour;
use crate::play::history::History;
use crate::playable::BoardGame;
use crate::playable::view::Piece;
use crate::study::analyst::Analyst;

/// Draws the evaluation graph. Each column is a position in the line, and a click goes there. The better Black stands,
/// the taller the black bar.
pub(super) fn draw<G: BoardGame>(history: &History<G>, analyst: &Analyst<G>, area: Rect, canvas: &mut Canvas<'_>) {
    let theme = canvas.theme;
    let lead = analyst.lead(history, history.ply()).map(|lead| lead.titled::<G>("Review", title_room(area)));
    let title = if analyst.is_reviewing() { "Reviewing...".into() } else { lead.unwrap_or_else(|| "Review".into()) };
    let area = canvas.panel(&title, false, area);
    let (stops, width): (Vec<usize>, _) = (history.stops().collect(), usize::from(area.width));
    let now =
        stops.iter().position(|&ply| ply == history.ply()).map(|index| (2 * index + 1) * width / (2 * stops.len()));
    for (index, column) in area.columns().enumerate() {
        let is_now = now == Some(index);
        let ply = if is_now { history.ply() } else { stops[(2 * index + 1) * stops.len() / (2 * width)] };
        canvas.targets.push((column, Target::Item((PLIES, ply))));
        let eighths =
            analyst.lead(history, ply).map(|lead| (lead.share::<G>() * f64::from(area.height) * 8.0).round() as usize);
        for (row, place) in column.rows().rev().enumerate() {
            let black = eighths.unwrap_or(0).saturating_sub(8 * row).min(8);
            let cell = &mut canvas.buffer[place.as_position()];
            if theme.0.is_graphic() {
                let style =
                    if is_now { theme.on(BORDER, ACCENT) } else { theme.on(BLACK, eighths.map_or(RAISED, |_| WHITE)) };
                cell.set_char(" ▁▂▃▄▅▆▇█".chars().nth(black).unwrap_or(' ')).set_style(style);
            } else if is_now {
                cell.set_char('|');
            } else if black >= 4 {
                cell.set_char(sign_of::<G>(Piece { colour: Colour::Black, king: false }, theme));
            }
        }
    }
}
