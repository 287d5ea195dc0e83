//! What keys and clicks do.

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use super::app::{App, Hint, Mode};
use super::menu::Menu;
use super::review::Browser;
use crate::cli::interrupt::INTERRUPTED;
use crate::cli::play::command::Command;
use crate::play::entry::{Picked, words};
use crate::play::session::Turn;
use crate::play::sitting::Notice;
use crate::play::view::{Cell, Surface, cell_named, cells};
use crate::review::Reviewable;
use crate::text::{joined, printable};

/// The most characters on the command line, which is enough for a path.
const LONGEST_COMMAND: usize = 1024;

impl<G: Reviewable> App<G> {
    pub(super) fn key(&mut self, key: KeyEvent) {
        // AltGr, which some keyboards need for ordinary signs, arrives as Ctrl and Alt together.
        let control = key.modifiers.contains(KeyModifiers::CONTROL) && !key.modifiers.contains(KeyModifiers::ALT);
        match (key.code, control) {
            _ if key.kind == KeyEventKind::Release => {}
            (KeyCode::Char('c'), true) => self.exit = Some(INTERRUPTED),
            (KeyCode::Char('d'), true) => self.exit = Some(0),
            (KeyCode::Char('h'), true) => self.press(KeyCode::Backspace),
            (KeyCode::Char('j'), true) => self.press(KeyCode::Enter),
            (KeyCode::Char(_), true) => {}
            (code, _) => self.press(code),
        }
    }

    /// Pasted text waits on the command line, so that it can't act as a run of keys.
    pub(super) fn paste(&mut self, text: &str) {
        if matches!(self.mode, Mode::Board) {
            self.mode = Mode::Command(String::new());
        }
        if let Mode::Command(line) = &mut self.mode {
            let room = LONGEST_COMMAND.saturating_sub(line.chars().count());
            line.extend(printable(text.trim()).chars().take(room));
        }
    }

    pub(super) fn press(&mut self, key: KeyCode) {
        match (std::mem::replace(&mut self.mode, Mode::Board), key) {
            (Mode::Board, _) => self.press_on_board(key),
            (_, KeyCode::Esc) => {}
            (Mode::Menu(_) | Mode::Review(_) | Mode::Help, KeyCode::Char('q')) => self.exit = Some(0),
            (Mode::Menu(menu), KeyCode::Enter) => self.begin(&menu),
            (Mode::Menu(mut menu), _) => {
                menu.press(key);
                self.mode = Mode::Menu(menu);
            }
            (Mode::Review(_), KeyCode::Char('v')) => {}
            (Mode::Review(mut browser), _) => {
                browser.press(key);
                self.mode = Mode::Review(browser);
            }
            (Mode::Resign, KeyCode::Char('y' | 'Y')) => self.obey(Command::Resign),
            (Mode::Resign | Mode::Help, _) => {}
            (Mode::Command(line), KeyCode::Enter) => self.obey(Command::read(&line)),
            (Mode::Command(mut line), _) => {
                match key {
                    KeyCode::Backspace => drop(line.pop()),
                    KeyCode::Char(letter) if line.len() < LONGEST_COMMAND => line.push(letter),
                    _ => {}
                }
                self.mode = Mode::Command(line);
            }
        }
    }

    fn press_on_board(&mut self, key: KeyCode) {
        if self.continues_name(key) {
            return;
        }
        let turn = self.sitting.session().turn();
        match key {
            KeyCode::Left => self.move_cursor(-1, 0),
            KeyCode::Right => self.move_cursor(1, 0),
            KeyCode::Up => self.move_cursor(0, -1),
            KeyCode::Down => self.move_cursor(0, 1),
            KeyCode::Tab | KeyCode::BackTab => self.cycle_cursor(key == KeyCode::Tab),
            KeyCode::Char(' ') if matches!(turn, Turn::Computer | Turn::Paused) => self.obey(Command::Go),
            KeyCode::Enter | KeyCode::Char(' ') if turn == Turn::Human => match self.cursor {
                Some(cell) => self.pick(cell),
                None => self.cycle_cursor(true),
            },
            KeyCode::Esc | KeyCode::Backspace => self.entry.clear(),
            KeyCode::Char('!') => words(self.position()).into_iter().take(1).for_each(|word| self.play(word)),
            KeyCode::Char('u') => self.obey(Command::Undo),
            KeyCode::Char('r') => self.obey(Command::Redo),
            KeyCode::Char('i') => self.obey(Command::Hint),
            KeyCode::Char('s') => self.obey(Command::Scores),
            KeyCode::Char('m') => self.obey(Command::Go),
            KeyCode::Char('p') if turn == Turn::Over => self.obey(Command::Rematch),
            KeyCode::Char('n') => self.obey(Command::New(String::new())),
            KeyCode::Char('v') => self.review(),
            KeyCode::Char('y') => self.obey(Command::Transcript),
            KeyCode::Char('w') => self.mode = Mode::Command("save ".into()),
            KeyCode::Char('R') if turn != Turn::Over => self.mode = Mode::Resign,
            KeyCode::Char(':') => self.mode = Mode::Command(String::new()),
            KeyCode::Char('?') | KeyCode::F(1) => self.obey(Command::Help),
            KeyCode::Char('q' | 'Q') => self.obey(Command::Quit),
            _ => {}
        }
    }

    /// Takes `key` as a part of a square's name, if it can be one.
    fn continues_name(&mut self, key: KeyCode) -> bool {
        let so_far = std::mem::take(&mut self.typed);
        let begins = |cell: &Cell, text: &str| G::cell_name(*cell).is_some_and(|name| name.starts_with(text));
        let letter = match key {
            KeyCode::Enter | KeyCode::Char(' ' | '-' | 'x') if !so_far.is_empty() => {
                cell_named::<G>(&so_far).into_iter().for_each(|cell| self.pick(cell));
                return true;
            }
            KeyCode::Char(letter) => letter.to_ascii_lowercase(),
            _ => return matches!(key, KeyCode::Esc | KeyCode::Backspace) && !so_far.is_empty(),
        };
        let mut names = [format!("{so_far}{letter}"), letter.into()].into_iter();
        let Some(name) = names.find(|name| cells::<G>().any(|cell| begins(&cell, name))) else { return false };
        // "1" is picked at once only if it is a choice, and 10 to 19 are not.
        let choices = self.entry.choices(self.position());
        let is_meant = |cell: &Cell| {
            let rivals = if choices.contains(cell) { choices.clone() } else { cells::<G>().collect() };
            !rivals.iter().any(|rival| rival != cell && begins(rival, &name))
        };
        match cell_named::<G>(&name).filter(is_meant) {
            Some(cell) => self.pick(cell),
            None => self.typed = name,
        }
        true
    }

    fn move_cursor(&mut self, right: i8, down: i8) {
        let Some(Cell { column, row }) = self.cursor else { return self.cycle_cursor(true) };
        let sign = if self.sitting.session().is_turned() { -1 } else { 1 };
        let moved = |index: u8, step: i8| index.saturating_add_signed(sign * step).min(G::SIDE - 1);
        self.cursor = Some(Cell { column: moved(column, right), row: moved(row, down) });
    }

    /// Goes to the next of the cells that can be picked, or to the one before.
    fn cycle_cursor(&mut self, forwards: bool) {
        let mut choices = self.entry.choices(self.position());
        if forwards == self.sitting.session().is_turned() {
            choices.reverse();
        }
        let next = choices.iter().position(|&cell| Some(cell) == self.cursor).map_or(0, |index| index + 1);
        self.cursor = choices.get(next).or(choices.first()).copied().or(self.cursor);
    }

    /// The pointer lights up the cells that can be picked.
    pub(super) fn hover(&mut self, cell: Option<Cell>) {
        self.cursor = cell.filter(|cell| self.entry.choices(self.position()).contains(cell));
    }

    pub(super) fn pick(&mut self, cell: Cell) {
        self.messages.clear();
        if !self.sitting.is_human_turn() {
            return;
        }
        let position = self.position().clone();
        match self.entry.pick(&position, cell) {
            Picked::Whole(legal_move) => self.play(legal_move),
            Picked::Part | Picked::Dropped => {}
            Picked::Refused => self.tell(Notice::Caution(self.entry.refusal(&position, cell))),
        }
    }

    fn play(&mut self, legal_move: G::Move) {
        self.messages.clear();
        self.sitting.play(legal_move);
    }

    fn obey(&mut self, command: Command) {
        self.messages.clear();
        match command {
            Command::Nothing | Command::Board => {}
            Command::Move(text) if self.sitting.is_human_turn() => match self.position().parse_move(&text) {
                Ok(legal_move) => self.play(legal_move),
                Err(error) => self.tell(Notice::Caution(error.to_string())),
            },
            Command::Hint if self.sitting.is_human_turn() => self.hint = Hint::Awaited,
            Command::Move(_) | Command::Hint => {}
            Command::Undo => self.sitting.undo(),
            Command::Redo => self.sitting.redo(),
            Command::Go => {
                self.moved_at = None;
                self.sitting.move_now();
            }
            Command::Scores => self.shows_scores ^= true,
            Command::Moves => {
                let spelt = self.position().legal_moves().into_iter().map(|legal| self.position().spell_move(legal));
                self.tell(Notice::News(format!("Legal moves: {}", joined(spelt, " "))));
            }
            Command::Transcript => {
                self.clipboard = Some(self.sitting.session().transcript());
                self.tell(Notice::News("Sent to the clipboard; also printed when you quit.".into()));
            }
            Command::Save(path) => self.sitting.save_as(&path),
            Command::Resign => self.sitting.resign(),
            Command::Rematch => self.sitting.rematch(),
            Command::New(name) if !name.is_empty() => self.sitting.new_game_from(&name),
            Command::New(_) | Command::Openings => self.mode = Mode::Menu(Box::new(Menu::new(self.sitting.plan()))),
            Command::Help => self.mode = Mode::Help,
            Command::Quit => self.exit = Some(0),
        }
    }

    fn begin(&mut self, menu: &Menu<G>) {
        // Whatever was said about a game that never began is of no interest.
        self.messages.retain(|message| matches!(message, Notice::Warning(_)));
        self.sitting.new_game(menu.plan());
        if let Some(path) = &self.choices_file
            && let Err(error) = menu.choices().store(path)
        {
            let warning = format!("Can't remember your choices in {}: {error:#}.", path.display());
            self.tell(Notice::Warning(printable(&warning)));
        }
    }

    fn review(&mut self) {
        self.messages.clear();
        match Browser::new(self.sitting.session()) {
            Ok(browser) => self.mode = Mode::Review(Box::new(browser)),
            Err(cause) => self.tell(Notice::Caution(cause)),
        }
    }

    /// How a person is told to enter a move.
    pub(super) fn invitation(&self) -> String {
        let example = self.entry.choices(self.position()).first().and_then(|&cell| G::cell_name(cell));
        match G::SURFACE {
            Surface::Cloth => format!("Click a square, use the arrows, or type {}.", example.unwrap_or_default()),
            Surface::Chequered => "Pick a piece, then where it goes: click, use the arrows, or type numbers.".into(),
        }
    }
}
