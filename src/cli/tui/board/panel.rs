//! The column beside the board: the players, the evaluation and the moves.

use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::scene::{draw_picture, piece_symbol};
use super::sprite::{FULL_WIDTH, Picture};
use crate::cli::palette::{ACCENT, BAD, BLACK, CLOTH, MUTED, TEXT, WHITE, WOOD, paint_of};
use crate::cli::tui::canvas::{Canvas, take_rows, title_room};
use crate::game::Colour;
use crate::play::lead::Lead;
use crate::play::session::{Session, Turn};
use crate::playable::BoardGame;
use crate::playable::view::{Piece, Surface};

pub(in crate::cli::tui) const CARD_HEIGHT: u16 = 4;
pub(in crate::cli::tui) const BAR_HEIGHT: u16 = 3;
const TILE_WIDTH: u16 = 5;
const LOW_TIME: Duration = Duration::from_secs(20);

/// A player's disc, name, count and clock.
pub(in crate::cli::tui) fn draw_card<G: BoardGame>(
    session: &Session<G>,
    colour: Colour,
    area: Rect,
    canvas: &mut Canvas<'_>,
) {
    let theme = canvas.theme;
    let to_move = session.position().to_move() == colour;
    let status = match session.turn() {
        Turn::Human if to_move => "to move".into(),
        Turn::Computer if to_move => format!("thinking {}", spinner(session.turn_time(), canvas)),
        Turn::Paused if to_move => "waiting".into(),
        Turn::Over if session.has_won(colour.seat()) => "winner".into(),
        Turn::Over if session.winner().is_none() => "draw".into(),
        _ => String::new(),
    };
    let inside = canvas.panel(&status, !status.is_empty(), area);
    draw_tile::<G>(colour, Rect { width: TILE_WIDTH, ..inside }, canvas);
    let mut text = Rect { x: inside.x + TILE_WIDTH + 1, width: inside.width - TILE_WIDTH - 1, ..inside };
    let (first, second) = (take_rows(&mut text, 1), text);
    let left = session.clock(colour.seat()).map(|clock| clock.time);
    let urgent = left.is_some_and(|left| left < LOW_TIME);
    let time = minutes(left.unwrap_or_else(|| session.time_used(colour.seat())));
    let count = Span::styled(session.position().count(colour).to_string(), theme.bold(ACCENT));
    canvas.put_left_right(Line::styled(session.name(colour.seat()), theme.bold(TEXT)), count, first);
    let level = session.settings.level.filter(|_| !session.seating.is_human(colour.seat()));
    let levels = level.into_iter().flat_map(|level| [format!("level {level}"), format!("L{level}")]);
    let mut roles = levels.map(|level| theme.dotted([colour.to_string(), level]));
    let role = roles.find(|role| role.width() + time.len() < second.width.into()).unwrap_or_else(|| colour.to_string());
    let time = Span::styled(time, theme.ink(if urgent { BAD } else { MUTED }));
    canvas.put_left_right(Line::styled(role, theme.ink(MUTED)), time, second);
}

fn draw_tile<G: BoardGame>(colour: Colour, area: Rect, canvas: &mut Canvas<'_>) {
    let (theme, piece) = (canvas.theme, Piece { colour, king: false });
    let paper = if G::SURFACE == Surface::Cloth { CLOTH[0] } else { WOOD[1] };
    if theme.0.is_graphic() {
        let picture = Picture { paper, piece: Some(piece), width: FULL_WIDTH, dot: false };
        return draw_picture(picture, area, theme, canvas.buffer);
    }
    canvas.buffer.set_style(area, theme.on(TEXT, paper));
    canvas
        .put(Line::styled(piece_symbol::<G>(piece, theme).to_string(), theme.bold(paint_of(colour))).centered(), area);
}

fn spinner(time: Duration, canvas: &Canvas<'_>) -> char {
    let frames: Vec<char> = canvas.theme.sign("▖▘▝▗", "|/-\\").chars().collect();
    frames[(time.as_millis() / 150) as usize % frames.len()]
}

fn minutes(time: Duration) -> String {
    match time.as_secs() {
        seconds @ ..3600 => format!("{}:{:02}", seconds / 60, seconds % 60),
        seconds => format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60),
    }
}

/// The evaluation bar, which Black fills from the left and White from the right.
pub(in crate::cli::tui) fn draw_bar<G: BoardGame>(lead: Option<Lead>, area: Rect, canvas: &mut Canvas<'_>) {
    let theme = canvas.theme;
    let title = lead.map_or("Score".into(), |lead| lead.titled::<G>("Score", title_room(area)));
    let bar = canvas.panel(&title, false, area);
    let eighths = (lead.map_or(0.5, Lead::share::<G>) * f64::from(bar.width) * 8.0).round() as usize;
    for (index, place) in bar.positions().enumerate() {
        let black = eighths.saturating_sub(8 * index).min(8);
        let cell = &mut canvas.buffer[place];
        if theme.0.is_graphic() {
            cell.set_char(" ▏▎▍▌▋▊▉█".chars().nth(black).unwrap_or(' ')).set_style(theme.on(BLACK, WHITE));
        } else {
            let piece = Piece { colour: if black >= 4 { Colour::Black } else { Colour::White }, king: false };
            cell.set_char(piece_symbol::<G>(piece, theme)).set_style(theme.on(MUTED, paint_of(piece.colour)));
        }
    }
}
