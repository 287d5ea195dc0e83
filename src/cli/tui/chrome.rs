//! The parts that every pane has: a heading, messages, buttons and a help dialog.

use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Rect, Size};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Wrap};

use super::canvas::{Canvas, Target, wrapped_height};
use super::pane::Button;
use crate::cli::palette::{ACCENT, MUTED, PaletteColour, RAISED, TEXT};

/// A message's colour and text.
pub(in crate::cli) type Message = (PaletteColour, String);

/// Fills the window's first row: `title`, then `facts`, and `note` at the far end.
pub(super) fn draw_heading(title: &str, facts: Vec<String>, note: Span<'_>, canvas: &mut Canvas<'_>) {
    let (theme, area) = (canvas.theme, Rect { height: 1, ..canvas.buffer.area });
    let title = Span::styled(format!(" {title} "), theme.selected());
    canvas.buffer.set_style(area, theme.on(MUTED, RAISED));
    canvas.put_left_right(Line::from_iter([title, format!(" {}", theme.dotted(facts)).into()]), note, area);
}

/// Fills the window's last row.
pub(super) fn draw_buttons(buttons: Vec<Button>, canvas: &mut Canvas<'_>) {
    let (theme, window) = (canvas.theme, canvas.buffer.area);
    let area = Rect { y: window.bottom() - 1, height: 1, ..window };
    let button = |(key, label): Button| {
        let name = match key {
            KeyCode::Left => theme.sign("←", "Left").into(),
            KeyCode::Right => theme.sign("→", "Right").into(),
            KeyCode::Down => theme.sign("↓", "Down").into(),
            KeyCode::Enter => "Enter".into(),
            key => key.to_string(),
        };
        (key, Line::from_iter([Span::styled(format!(" {name} "), theme.bold(ACCENT)), format!("{label} ").into()]))
    };
    let mut buttons: Vec<(KeyCode, Line<'_>)> = buttons.into_iter().map(button).collect();
    while buttons.len() > 2 && buttons.iter().map(|(_, line)| line.width()).sum::<usize>() > area.width.into() {
        buttons.remove(buttons.len() - 3);
    }
    canvas.buffer.set_style(area, theme.on(TEXT, RAISED));
    let mut x = area.x;
    for (key, line) in buttons {
        let place = Rect::new(x, area.y, line.width() as u16, 1);
        x = place.right();
        canvas.put(line, place);
        canvas.targets.push((place, Target::Key(key)));
    }
}

/// Draws `paragraphs`, which come most urgent first. Whole sentences are dropped from the end until the rest fits.
pub(super) fn draw_messages(paragraphs: &[Message], area: Rect, canvas: &mut Canvas<'_>) {
    let theme = canvas.theme;
    let mut shown: Vec<Line<'_>> = Vec::new();
    for (paint, text) in
        paragraphs.iter().map(|(paint, text)| (*paint, text.trim())).filter(|(_, text)| !text.is_empty())
    {
        let styled = |text: String| Line::styled(text, theme.ink(paint));
        let fits = |line: &Line<'_>| {
            wrapped_height(wrapped([&shown[..], std::slice::from_ref(line)].concat()), area) <= area.height
        };
        let whole = styled(text.into());
        if fits(&whole) {
            shown.push(whole);
            continue;
        }
        let room = usize::from(area.width) * usize::from(area.height);
        let ends = text.rmatch_indices(". ").map(|(end, _)| end).filter(|&end| end < room);
        let part = ends.map(|end| styled(format!("{} {}", &text[..=end], theme.sign("…", "...")))).find(fits);
        // If not even the first sentence fits, show as much of it as does.
        shown.extend(part.or(shown.is_empty().then_some(whole)));
        break;
    }
    canvas.put(wrapped(shown), area);
}

fn wrapped(lines: Vec<Line<'_>>) -> Paragraph<'_> {
    Paragraph::new(lines).wrap(Wrap { trim: true })
}

/// A dialog of keys, each with its meaning.
pub(super) fn draw_help(keys: &[(&str, &str)], canvas: &mut Canvas<'_>) {
    let theme = canvas.theme;
    let inside = canvas.dialog("Keys", Size::new(62, keys.len() as u16 + 2));
    for ((keys, meaning), area) in keys.iter().copied().zip(inside.rows()) {
        canvas.put(Line::from_iter([Span::styled(format!("{keys:>12}  "), theme.bold(ACCENT)), meaning.into()]), area);
    }
}

/// A dialog of paragraphs.
pub(super) fn draw_card(title: &str, paragraphs: &[String], canvas: &mut Canvas<'_>) {
    const WIDTH: u16 = 72;
    // Allow for the space that word wrapping wastes at the end of each line.
    let rows = paragraphs.iter().map(|paragraph| paragraph.len().div_ceil(usize::from(WIDTH) - 8) as u16 + 1);
    let inside = canvas.dialog(title, Size::new(WIDTH, rows.sum::<u16>() + 1));
    canvas.put(Paragraph::new(paragraphs.join("\n\n")).wrap(Wrap { trim: true }), inside);
}
