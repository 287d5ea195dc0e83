//! The `Pane` trait: the interface between the shell and each screen that it shows.

use std::io;
use std::time::Duration;

use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Position;

use super::canvas::{Canvas, ItemId};

/// The frame interval during an animation, or while a result is awaited.
pub(super) const BUSY_FRAME: Duration = Duration::from_millis(25);
/// The frame interval while only the clocks run.
pub(super) const IDLE_FRAME: Duration = Duration::from_millis(100);

/// The frame interval while nothing changes. It is short enough for signals to be noticed.
pub(super) const STILL_FRAME: Duration = Duration::from_millis(500);

/// A key, and what it does in a word or two.
pub(in crate::cli) type Button = (KeyCode, String);

/// A pane's request to the shell.
pub(in crate::cli) enum Action {
    Quit,
    /// Put this on the clipboard.
    Copy(String),
    /// Show another pane until it closes.
    Open(Box<dyn Pane>),
    /// Go back to the pane that opened this one.
    Close,
    /// Put another pane in this one's place.
    Replace(Box<dyn Pane>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::cli) enum MouseAction {
    Hover,
    Click,
    ScrollUp,
    ScrollDown,
}

/// What the mouse did, and where.
#[derive(Clone, Copy, Debug)]
pub(in crate::cli) struct MouseInput {
    pub(super) gesture: MouseAction,
    pub(super) place: Position,
    /// The clickable item at that place, if any.
    pub(super) item: Option<ItemId>,
}

pub(in crate::cli) trait Pane {
    /// Collects finished engine results, without blocking.
    fn tick(&mut self);

    /// How soon the screen must be drawn again.
    fn frame_time(&self) -> Duration;

    /// Draws all but the last row, which is for the buttons. Returns false if the window is too small.
    fn draw(&mut self, canvas: &mut Canvas<'_>) -> bool;

    /// The buttons to show now. If they don't all fit, they are dropped from the end, except for the last 2.
    fn buttons(&self) -> Vec<Button>;

    fn press(&mut self, key: KeyCode) -> Option<Action>;

    fn point(&mut self, pointer: MouseInput) -> Option<Action>;

    /// Pasted text, which must never act as a run of keys.
    fn paste(&mut self, _text: &str) -> Option<Action> {
        None
    }

    /// Called once, when the pane closes. Returns lines to print after the terminal is restored, or an error
    /// if the user's work could not be saved.
    fn close(&mut self) -> Result<Vec<String>, String> {
        Ok(Vec::new())
    }

    /// Prints a closing summary, after the terminal is restored.
    fn on_exit(&self) -> io::Result<()> {
        Ok(())
    }
}

/// Buttons for keys that are letters.
pub(super) fn letter_buttons(keys: &[(char, &str)]) -> Vec<Button> {
    keys.iter().map(|&(key, label)| (KeyCode::Char(key), label.into())).collect()
}

pub(super) fn buttons(keys: &[(KeyCode, &str)]) -> Vec<Button> {
    keys.iter().map(|&(key, label)| (key, label.into())).collect()
}
