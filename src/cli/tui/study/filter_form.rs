//! The dialog that chooses the explorer's games by player, colour, year and event.

use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Size;
use ratatui::text::Line;

use crate::cli::palette::{ACCENT, MUTED, TEXT};
use crate::cli::tui::canvas::{Canvas, Target};
use crate::cli::tui::line_editor::LineEditor;
use crate::game::Colour;
use crate::study::filter::{Filter, parse_years, years_text};

/// Each field's label, and what it takes.
const FIELDS: [(&str, &str); 4] = [
    ("Player:", "A name, or some of its words"),
    ("Colour:", "The colour that this player had: b or w"),
    ("Year:  ", "Such as 2020, or 2015-2024"),
    ("Event: ", "Any part of its name"),
];
/// The field that one key fills or empties.
const COLOUR: usize = 1;

/// The colour whose name begins with `text`.
fn named(text: &str) -> Option<Colour> {
    Colour::BOTH.into_iter().find(|colour| colour.to_string().to_lowercase().starts_with(&text.to_lowercase()))
}

pub(super) struct FilterForm {
    fields: [LineEditor; FIELDS.len()],
    pub(super) current: usize,
}

impl FilterForm {
    pub(super) fn of(Filter { player, colour, years, event }: &Filter) -> Self {
        let texts =
            [player.clone(), colour.map(|colour| colour.to_string()), years.as_ref().map(years_text), event.clone()];
        Self { fields: texts.map(|text| LineEditor::with(&text.unwrap_or_default())), current: 0 }
    }

    pub(super) fn field(&mut self) -> &mut LineEditor {
        &mut self.fields[self.current]
    }

    pub(super) fn press(&mut self, key: KeyCode) {
        match key {
            KeyCode::Up | KeyCode::BackTab => self.current = (self.current + FIELDS.len() - 1) % FIELDS.len(),
            KeyCode::Down | KeyCode::Tab => self.current = (self.current + 1) % FIELDS.len(),
            KeyCode::Delete => *self.field() = LineEditor::default(),
            KeyCode::Char(letter) if self.current == COLOUR => {
                named(&letter.to_string()).inspect(|colour| *self.field() = LineEditor::with(&colour.to_string()));
            }
            KeyCode::Backspace if self.current == COLOUR => *self.field() = LineEditor::default(),
            _ => self.field().press(key),
        }
    }

    /// What the fields say. An empty one lets every game through.
    pub(super) fn filter(&self) -> Result<Filter, String> {
        let [player, colour, years, event] =
            self.fields.each_ref().map(|field| Some(field.text().trim()).filter(|text| !text.is_empty()));
        let of_player =
            |text| named(text).filter(|_| player.is_some()).ok_or("The colour is black or white, and needs a player.");
        Ok(Filter {
            player: player.map(String::from),
            colour: colour.map(of_player).transpose()?,
            years: years.map(parse_years).transpose().map_err(|mend| format!("For the year, {mend}."))?,
            event: event.map(String::from),
        })
    }

    pub(super) fn draw(&self, canvas: &mut Canvas<'_>) {
        let theme = canvas.theme;
        canvas.targets.clear();
        let inside = canvas.dialog("Choose games", Size::new(56, FIELDS.len() as u16 + 4));
        let mut rows = inside.rows();
        for ((index, ((label, _), field)), row) in FIELDS.iter().zip(&self.fields).enumerate().zip(&mut rows) {
            let line = match index == self.current {
                true => Line::styled(field.shown(label, row.width, theme), theme.ink(ACCENT)),
                false => Line::styled(format!("{label} {}", field.text()), theme.ink(TEXT)),
            };
            canvas.put(line, row);
            canvas.targets.push((row, Target::Item((0, index))));
        }
        rows.nth(1).into_iter().for_each(|row| canvas.put(Line::styled(FIELDS[self.current].1, theme.ink(MUTED)), row));
    }
}
