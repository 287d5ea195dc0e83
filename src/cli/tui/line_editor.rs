//! A line of text that is being typed.

use ratatui::crossterm::event::KeyCode;

use super::theme::Theme;
use crate::text::printable;

/// The most characters, which is enough for a path.
const LONGEST: usize = 1024;

#[derive(Default)]
pub(super) struct LineEditor(String);

impl LineEditor {
    pub(super) fn with(text: &str) -> Self {
        Self(printable(text))
    }

    pub(super) fn text(&self) -> &str {
        &self.0
    }

    pub(super) fn press(&mut self, key: KeyCode) {
        match key {
            KeyCode::Backspace => drop(self.0.pop()),
            KeyCode::Char(letter) => self.append(&letter.to_string()),
            _ => {}
        }
    }

    pub(super) fn append(&mut self, text: &str) {
        let room = LONGEST.saturating_sub(self.0.chars().count());
        self.0.extend(printable(text).chars().take(room));
    }

    /// `label`, as much of the line's end as fits in `width`, and a cursor.
    pub(super) fn shown(&self, label: &str, width: u16, theme: Theme) -> String {
        let room = usize::from(width).saturating_sub(label.len() + 3);
        let end: String = self.0.chars().skip(self.0.chars().count().saturating_sub(room)).collect();
        format!("{label} {end}{}", theme.sign("▏", "_"))
    }
}
