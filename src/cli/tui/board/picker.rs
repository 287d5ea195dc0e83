//! Entering a move on the board: by clicks, by a cursor, or by typing the names of squares.

use ratatui::crossterm::event::KeyCode;

use super::layout::Layout;
use super::scene::Scene;
use crate::cli::palette::ACCENT;
use crate::cli::tui::chrome::Message;
use crate::cli::tui::pane::{Button, MouseAction, MouseInput};
use crate::cli::tui::play::Reaction;
use crate::play::entry::{MoveEntry, Picked, words};
use crate::playable::BoardGame;
use crate::playable::view::{Cell, Trace, cell_named, cells};

#[derive(Default)]
pub(in crate::cli::tui) struct Picker {
    entry: MoveEntry,
    pub(in crate::cli::tui) cursor: Option<Cell>,
    /// The part of a square's name typed so far.
    typed: String,
}

impl Picker {
    /// Cancels a partly entered move.
    pub(in crate::cli::tui) fn clear(&mut self) {
        self.entry.clear();
    }

    /// Adds to `scene` the cursor, the squares picked so far, and those that can be picked next.
    pub(in crate::cli::tui) fn mark<G: BoardGame>(&self, scene: &mut Scene<G>) {
        scene.choices = self.entry.choices(&scene.position);
        scene.picked = self.entry.picked().to_vec();
        scene.cursor = self.cursor;
        if let Some(aimed) = self.aimed_move(&scene.position) {
            scene.preview = Trace::of(&scene.position, aimed).changed;
        }
    }

    /// The move that a pick under the cursor would complete.
    pub(in crate::cli::tui) fn aimed_move<G: BoardGame>(&self, position: &G) -> Option<G::Move> {
        match self.entry.clone().pick(position, self.cursor?) {
            Picked::Whole(legal_move) => Some(legal_move),
            Picked::Part | Picked::Dropped | Picked::Refused => None,
        }
    }

    /// A prompt for the rest of a partly typed square or a partly entered move.
    pub(in crate::cli::tui) fn question<G: BoardGame>(&self, position: &G) -> Option<Message> {
        let name = (!self.typed.is_empty()).then(|| format!("Square: {}_", self.typed));
        Some((ACCENT, name.or_else(|| (!self.entry.picked().is_empty()).then(|| self.entry.question(position)))?))
    }

    /// The `!` button, if a legal move is a word rather than a path of squares, such as `insist` in huffing.
    pub(in crate::cli::tui) fn word_button<G: BoardGame>(position: &G) -> Option<Button> {
        words(position).first().map(|&word| (KeyCode::Char('!'), position.format_move(word)))
    }

    /// Handles a key. `turned` says that the board is rotated by 180 degrees.
    pub(in crate::cli::tui) fn press<G: BoardGame>(
        &mut self,
        position: &G,
        turned: bool,
        key: KeyCode,
    ) -> Reaction<G::Move> {
        if let Some(reaction) = self.continue_name(position, key) {
            return reaction;
        }
        match (key, self.cursor) {
            (KeyCode::Left | KeyCode::Right | KeyCode::Up | KeyCode::Down, Some(cell)) => {
                self.cursor = Some(move_cursor::<G>(cell, key, turned))
            }
            (KeyCode::Enter | KeyCode::Char(' '), Some(cell)) => return self.pick(position, cell),
            (KeyCode::Left | KeyCode::Right | KeyCode::Up | KeyCode::Down | KeyCode::Tab, _)
            | (KeyCode::Enter | KeyCode::Char(' '), None) => self.cycle_cursor(position, turned),
            (KeyCode::BackTab, _) => self.cycle_cursor(position, !turned),
            (KeyCode::Esc | KeyCode::Backspace, _) if !self.entry.picked().is_empty() => self.entry.clear(),
            (KeyCode::Char('!'), _) => {
                return words(position).first().map_or(Reaction::Ignored, |&word| Reaction::Act(word));
            }
            _ => return Reaction::Ignored,
        }
        Reaction::Handled
    }

    /// Handles the mouse: hovering highlights a cell that can be picked, and a click picks it.
    pub(in crate::cli::tui) fn point<G: BoardGame>(
        &mut self,
        position: &G,
        layout: &Layout,
        pointer: MouseInput,
    ) -> Reaction<G::Move> {
        match (pointer.gesture, layout.cell_at(pointer.place)) {
            (MouseAction::Hover, cell) => {
                self.cursor = cell.filter(|cell| self.entry.choices(position).contains(cell));
                Reaction::Handled
            }
            (MouseAction::Click, Some(cell)) => {
                self.cursor = None;
                self.pick(position, cell)
            }
            _ => Reaction::Ignored,
        }
    }

    /// Takes `key` as a part of a square's name, if it can be one.
    fn continue_name<G: BoardGame>(&mut self, position: &G, key: KeyCode) -> Option<Reaction<G::Move>> {
        let so_far = std::mem::take(&mut self.typed);
        let begins = |cell: &Cell, text: &str| G::cell_name(*cell).is_some_and(|name| name.starts_with(text));
        let letter = match key {
            KeyCode::Enter | KeyCode::Char(' ' | '-' | 'x') if !so_far.is_empty() => {
                return Some(cell_named::<G>(&so_far).map_or(Reaction::Handled, |cell| self.pick(position, cell)));
            }
            KeyCode::Char(letter) => letter.to_ascii_lowercase(),
            KeyCode::Esc | KeyCode::Backspace if !so_far.is_empty() => return Some(Reaction::Handled),
            _ => return None,
        };
        let mut names = [format!("{so_far}{letter}"), letter.into()].into_iter();
        let name = names.find(|name| cells::<G>().any(|cell| begins(&cell, name)))?;
        // A name that is a prefix of others waits for more keys: "1" is picked at once only if it is a legal choice and
        // 10 to 19 are not.
        let choices = self.entry.choices(position);
        let is_meant = |cell: &Cell| {
            let rivals = if choices.contains(cell) { choices.clone() } else { cells::<G>().collect() };
            !rivals.iter().any(|rival| rival != cell && begins(rival, &name))
        };
        if let Some(cell) = cell_named::<G>(&name).filter(is_meant) {
            return Some(self.pick(position, cell));
        }
        self.typed = name;
        Some(Reaction::Handled)
    }

    /// Moves the cursor to the next or previous cell that can be picked.
    fn cycle_cursor<G: BoardGame>(&mut self, position: &G, backwards: bool) {
        let mut choices = self.entry.choices(position);
        if backwards {
            choices.reverse();
        }
        let next = choices.iter().position(|&cell| Some(cell) == self.cursor).map_or(0, |index| index + 1);
        self.cursor = choices.get(next).or(choices.first()).copied().or(self.cursor);
    }

    fn pick<G: BoardGame>(&mut self, position: &G, cell: Cell) -> Reaction<G::Move> {
        match self.entry.pick(position, cell) {
            Picked::Whole(legal_move) => Reaction::Act(legal_move),
            Picked::Part | Picked::Dropped => Reaction::Advanced,
            Picked::Refused => Reaction::Refused(self.entry.refusal(position, cell)),
        }
    }
}

/// The cursor's cell after an arrow key. Any other key leaves the cursor where it is.
pub(in crate::cli::tui) fn move_cursor<G: BoardGame>(Cell { column, row }: Cell, key: KeyCode, turned: bool) -> Cell {
    let step = |index: u8, back: KeyCode, forth: KeyCode| {
        let way = i8::from(key == forth) - i8::from(key == back);
        index.saturating_add_signed(if turned { -way } else { way }).min(G::SIDE - 1)
    };
    Cell { column: step(column, KeyCode::Left, KeyCode::Right), row: step(row, KeyCode::Up, KeyCode::Down) }
}
