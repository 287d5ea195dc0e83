//! A list dialog that is filtered by typing.

use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Size;
use ratatui::style::Style;
use ratatui::text::Line;

use super::canvas::{Canvas, Target, take_rows};
use super::line_editor::LineEditor;
use crate::cli::palette::{ACCENT, BAD, MUTED};

const WIDEST: u16 = 110;
const PAGE: isize = 10;

pub(super) struct Chooser<T> {
    title: &'static str,
    items: Vec<(String, T)>,
    /// The indices in `items` of those that match the typed filter.
    matching: Vec<usize>,
    /// The selected row, as an index into `matching`.
    current: usize,
    pub(super) typed: LineEditor,
    /// Shown under the list.
    pub(super) remark: Option<String>,
}

impl<T> Chooser<T> {
    pub(super) fn new(title: &'static str, items: Vec<(String, T)>, remark: Option<String>) -> Self {
        Self { title, matching: (0..items.len()).collect(), items, current: 0, typed: LineEditor::default(), remark }
    }

    pub(super) fn chosen(&self) -> Option<&T> {
        self.matching.get(self.current).map(|&place| &self.items[place].1)
    }

    /// Goes to the row that was clicked.
    pub(super) fn choose(&mut self, row: usize) {
        self.current = row;
    }

    pub(super) fn press(&mut self, key: KeyCode) {
        let step = match key {
            KeyCode::Up => -1,
            KeyCode::Down => 1,
            KeyCode::PageUp => -PAGE,
            KeyCode::PageDown => PAGE,
            KeyCode::Home => isize::MIN,
            KeyCode::End => isize::MAX,
            _ => {
                self.typed.press(key);
                return self.refilter();
            }
        };
        self.current = self.current.saturating_add_signed(step).min(self.matching.len().saturating_sub(1));
    }

    pub(super) fn append(&mut self, text: &str) {
        self.typed.append(text);
        self.refilter();
    }

    /// Filters the list to the items that contain every typed word.
    fn refilter(&mut self) {
        let typed = self.typed.text().to_lowercase();
        let fits = |&place: &usize| {
            let label = self.items[place].0.to_lowercase();
            typed.split_whitespace().all(|word| label.contains(word))
        };
        (self.matching, self.current) = ((0..self.items.len()).filter(fits).collect(), 0);
    }

    pub(super) fn draw(&self, label: &str, canvas: &mut Canvas<'_>) {
        let (theme, window) = (canvas.theme, canvas.buffer.area);
        canvas.targets.clear();
        let mut area = canvas.dialog(self.title, Size::new(WIDEST.min(window.width), window.height.saturating_sub(2)));
        canvas
            .put(Line::styled(self.typed.shown(label, area.width, theme), theme.ink(ACCENT)), take_rows(&mut area, 1));
        if let Some(remark) = &self.remark {
            canvas.put(Line::styled(remark, theme.ink(BAD)), take_rows(&mut area, 1));
        }
        if self.matching.is_empty() && !self.items.is_empty() {
            canvas.put(Line::styled("Nothing has all those words.", theme.ink(MUTED)), area);
        }
        let first = self.current - self.current % usize::from(area.height.max(1));
        for ((row, &place), area) in self.matching.iter().enumerate().skip(first).zip(area.rows()) {
            canvas.put(
                Line::styled(&self.items[place].0, if row == self.current { theme.selected() } else { Style::new() }),
                area,
            );
            canvas.targets.push((area, Target::Item((0, row))));
        }
    }
}
