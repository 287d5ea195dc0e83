//! Full-screen play.

mod app;
mod board;
mod canvas;
mod input;
mod layout;
mod menu;
mod panel;
mod review;
mod screen;
mod sprite;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{Event, KeyCode, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::{Position, Rect};

use self::app::{App, Mode};
use self::canvas::{Canvas, Target};
use self::layout::Layout;
use self::sprite::Sprites;
use self::terminal::Screen;
use self::theme::Theme;
use super::look::Look;
use super::play::farewell;
use crate::play::advice::Adviser;
use crate::play::sitting::Sitting;
use crate::review::Reviewable;

/// Plays until the user leaves. `offer_choices` opens the menu first.
pub(super) fn run<G: Reviewable>(
    sitting: Sitting<G>,
    adviser: Adviser<G>,
    look: Look,
    choices_file: Option<PathBuf>,
    offer_choices: bool,
) -> anyhow::Result<ExitCode> {
    let mut window = Window::new(App::new(sitting, adviser, choices_file), look);
    if offer_choices {
        window.app.press(KeyCode::Char('n'));
    }
    let status = window.run_on(Screen::take()?)?;
    let said = farewell(&window.app.sitting);
    let warned = window.app.warnings.iter().try_for_each(|warning| writeln!(io::stderr(), "warning: {warning}"));
    // After a signal there may be no terminal left to write to.
    if status == 0 {
        said.and(warned)?;
    }
    Ok(ExitCode::from(status))
}

/// The application with its last drawing, which says what a click means.
struct Window<G: Reviewable> {
    app: App<G>,
    theme: Theme,
    sprites: Sprites,
    layout: Option<Layout>,
    targets: Vec<(Rect, Target)>,
}

impl<G: Reviewable> Window<G> {
    fn new(app: App<G>, look: Look) -> Self {
        Self { app, theme: Theme(look), sprites: Sprites::default(), layout: None, targets: Vec::new() }
    }

    /// Returns the exit status.
    fn run_on(&mut self, mut screen: Screen) -> io::Result<u8> {
        loop {
            self.app.tick();
            if let Some(status) = self.app.exit.or(screen.status_after_signal()) {
                return Ok(status);
            }
            if let Some(text) = self.app.clipboard.take() {
                screen.copy(&text)?;
            }
            screen.draw(|frame| self.draw(frame.buffer_mut()))?;
            if let Some(event) = screen.event(self.app.frame_time())? {
                self.handle(event);
            }
        }
    }

    fn draw(&mut self, buffer: &mut Buffer) {
        let mut canvas = Canvas { buffer, theme: self.theme, sprites: &mut self.sprites, targets: Vec::new() };
        self.layout = self.app.draw(&mut canvas);
        self.targets = canvas.targets;
    }

    fn handle(&mut self, event: Event) {
        match event {
            Event::Key(key) => self.app.key(key),
            Event::Paste(text) => self.app.paste(&text),
            Event::Mouse(mouse) => self.point(mouse),
            Event::Resize(..) | Event::FocusGained | Event::FocusLost => {}
        }
    }

    fn point(&mut self, MouseEvent { kind, column, row, .. }: MouseEvent) {
        let place = Position::new(column, row);
        let cell = self.layout.and_then(|layout| layout.cell_at(place));
        let target = self.targets.iter().find(|(area, _)| area.contains(place)).map(|&(_, target)| target);
        match (kind, target, &mut self.app.mode) {
            (MouseEventKind::Moved, _, Mode::Board) => self.app.hover(cell),
            (MouseEventKind::ScrollUp, _, Mode::Review(_)) => self.app.press(KeyCode::Left),
            (MouseEventKind::ScrollDown, _, Mode::Review(_)) => self.app.press(KeyCode::Right),
            (MouseEventKind::Down(MouseButton::Left), target, mode) => match (target, mode, cell) {
                (Some(Target::Key(key)), ..) => self.app.press(key),
                (Some(Target::Option(row, index)), Mode::Menu(menu), _) => menu.choose(row, index),
                (None, Mode::Help, _) => self.app.press(KeyCode::Esc),
                (None, Mode::Board, Some(cell)) => {
                    self.app.cursor = None;
                    self.app.pick(cell);
                }
                _ => {}
            },
            _ => {}
        }
    }
}
