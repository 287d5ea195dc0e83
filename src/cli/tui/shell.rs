//! The event loop of the full screen: it passes events to the top of a stack of panes, and draws that pane.

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind};
use ratatui::crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::{Position, Rect};
use ratatui::widgets::{Paragraph, Wrap};

use super::canvas::{Canvas, Target};
use super::chrome;
use super::pane::{Action, MouseAction, MouseInput, Pane};
use super::terminal::{Screen, is_control};
use super::theme::Theme;
use crate::cli::capabilities::Capabilities;
use crate::cli::interrupt::{self, INTERRUPTED};
use crate::cli::palette::{BACKGROUND, TEXT};
use crate::text::printable;

const TOO_SMALL: &str = "The window is too small. Enlarge it, or press q to leave; --plain plays line by line.";
/// How long a burst of input may put off the next frame.
const LONGEST_BURST: Duration = Duration::from_millis(100);

/// Shows `pane` until the user leaves.
pub(in crate::cli) fn run(pane: Box<dyn Pane>, capabilities: Capabilities) -> anyhow::Result<ExitCode> {
    let mut shell = Shell::new(pane, capabilities);
    let status = shell.run_on(Screen::take()?);
    let closed: Vec<_> = shell.panes.iter_mut().map(|pane| pane.close()).collect();
    let said = shell.panes.iter().zip(&closed).try_for_each(|(pane, words)| {
        words.iter().flatten().try_for_each(|sentence| writeln!(anstream::stdout(), "{}", printable(sentence)))?;
        pane.on_exit()
    });
    shell.failures.extend(closed.into_iter().filter_map(Result::err));
    anyhow::ensure!(shell.failures.is_empty(), shell.failures.join("\n"));
    // After a signal there may be no terminal left to write to.
    let status = status?;
    if status == 0 {
        said?;
    }
    Ok(ExitCode::from(status))
}

pub(super) struct Shell {
    /// Never empty. The last is on show.
    pub(super) panes: Vec<Box<dyn Pane>>,
    theme: Theme,
    /// The click targets of the last frame.
    targets: Vec<(Rect, Target)>,
    /// Whether input since the last frame may have moved the targets.
    targets_are_stale: bool,
    /// Whether a Ctrl-Z is waiting to be handled.
    suspend: bool,
    pub(super) clipboard: Option<String>,
    /// The exit status, once the user has asked to leave.
    pub(super) exit: Option<u8>,
    /// The errors of closed panes that could not save their work.
    failures: Vec<String>,
}

impl Shell {
    pub(super) fn new(pane: Box<dyn Pane>, capabilities: Capabilities) -> Self {
        Self {
            panes: vec![pane],
            theme: Theme(capabilities),
            targets: Vec::new(),
            targets_are_stale: false,
            suspend: false,
            clipboard: None,
            exit: None,
            failures: Vec::new(),
        }
    }

    /// Returns the exit status.
    fn run_on(&mut self, mut screen: Screen) -> io::Result<u8> {
        loop {
            self.pane().tick();
            if let Some(status) = self.exit.or(interrupt::is_interrupted().then_some(INTERRUPTED)) {
                return Ok(status);
            }
            if let Some(text) = self.clipboard.take() {
                screen.copy(&text);
            }
            screen.follow_job_control(std::mem::take(&mut self.suspend))?;
            screen.draw(|frame| self.draw(frame.buffer_mut()))?;
            self.handle_waiting(&mut screen)?;
        }
    }

    /// Waits up to one frame interval for an event, then handles it and any others that are queued.
    fn handle_waiting(&mut self, screen: &mut Screen) -> io::Result<()> {
        let mut next = screen.event(self.pane().frame_time())?;
        let began = Instant::now();
        while let Some(event) = next {
            if self.targets_are_stale && matches!(event, Event::Mouse(_)) {
                screen.draw(|frame| self.draw(frame.buffer_mut()))?;
            }
            self.handle(event);
            if self.exit.is_some() || self.suspend || began.elapsed() > LONGEST_BURST {
                break;
            }
            self.pane().tick();
            next = screen.event(Duration::ZERO)?;
        }
        Ok(())
    }

    pub(super) fn pane(&mut self) -> &mut dyn Pane {
        self.panes.last_mut().expect("the first pane is never closed").as_mut()
    }

    pub(super) fn draw(&mut self, buffer: &mut Buffer) {
        let window = buffer.area;
        buffer.set_style(window, self.theme.on(TEXT, BACKGROUND));
        let mut canvas = Canvas { buffer, theme: self.theme, targets: Vec::new() };
        if self.pane().draw(&mut canvas) {
            chrome::draw_buttons(self.pane().buttons(), &mut canvas);
        } else {
            canvas.put(Paragraph::new(TOO_SMALL).wrap(Wrap { trim: true }), window);
        }
        (self.targets, self.targets_are_stale) = (canvas.targets, false);
    }

    pub(super) fn handle(&mut self, event: Event) {
        self.targets_are_stale |= match event {
            Event::Mouse(mouse) => matches!(mouse.kind, MouseEventKind::Down(_)),
            _ => true,
        };
        match event {
            Event::Key(key) => self.key(key),
            Event::Paste(text) => {
                let action = self.pane().paste(&text);
                self.execute(action);
            }
            Event::Mouse(mouse) => self.point(mouse),
            Event::Resize(..) | Event::FocusGained | Event::FocusLost => {}
        }
    }

    fn key(&mut self, key: KeyEvent) {
        match (key.code, is_control(key)) {
            _ if key.kind == KeyEventKind::Release => {}
            (KeyCode::Char('c'), true) => self.exit = Some(INTERRUPTED),
            (KeyCode::Char('d'), true) => self.exit = Some(0),
            (KeyCode::Char('z'), true) => self.suspend = true,
            (KeyCode::Char('h'), true) => self.press(KeyCode::Backspace),
            (KeyCode::Char('j'), true) => self.press(KeyCode::Enter),
            (KeyCode::Char(_), true) => {}
            (code, _) => self.press(code),
        }
    }

    fn press(&mut self, key: KeyCode) {
        let action = self.pane().press(key);
        self.execute(action);
    }

    fn point(&mut self, MouseEvent { kind, column, row, .. }: MouseEvent) {
        let gesture = match kind {
            MouseEventKind::Moved => MouseAction::Hover,
            MouseEventKind::Down(MouseButton::Left) => MouseAction::Click,
            MouseEventKind::ScrollUp => MouseAction::ScrollUp,
            MouseEventKind::ScrollDown => MouseAction::ScrollDown,
            _ => return,
        };
        let place = Position::new(column, row);
        // What was drawn last lies on top.
        let item = match self.targets.iter().rfind(|(area, _)| area.contains(place)) {
            Some(&(_, Target::Key(key))) if gesture == MouseAction::Click => return self.press(key),
            Some(&(_, Target::Item(item))) => Some(item),
            _ => None,
        };
        let action = self.pane().point(MouseInput { gesture, place, item });
        self.execute(action);
    }

    fn close_pane(&mut self) {
        self.failures.extend(self.panes.pop().and_then(|mut pane| pane.close().err()));
    }

    fn execute(&mut self, action: Option<Action>) {
        match action {
            None => {}
            Some(Action::Copy(text)) => self.clipboard = Some(text),
            Some(Action::Open(pane)) => self.panes.push(pane),
            Some(Action::Close) if self.panes.len() > 1 => self.close_pane(),
            Some(Action::Close | Action::Quit) => self.exit = Some(0),
            Some(Action::Replace(pane)) => {
                self.close_pane();
                self.panes.push(pane);
            }
        }
    }
}
