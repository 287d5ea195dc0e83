//! Makes paste events where the console has none.
//!
//! Windows hands over pasted text as key presses, which would run as commands. They are told from typing by their
//! speed. The old console doesn't paste at all while a program has the mouse, but passes Ctrl-V on.

use std::collections::VecDeque;
use std::io;
use std::time::{Duration, Instant};

use ratatui::crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use super::terminal::is_control;

/// Half the time between the repeats of a held key, at the fastest setting.
const KEY_GAP: Duration = Duration::from_millis(15);
/// Two fingers may land within `KEY_GAP` of each other, but not three.
const FEWEST_LETTERS: usize = 3;
/// A long paste comes in pieces, and has ended after a pause this long.
const PIECE_GAP: Duration = Duration::from_millis(150);

pub(super) trait Console {
    fn now(&self) -> Instant;
    fn read(&mut self) -> io::Result<Event>;
    /// Whether an event is waiting, or comes within `timeout`.
    fn poll(&mut self, timeout: Duration) -> io::Result<bool>;
    fn clipboard(&mut self) -> Option<String>;
}

#[cfg(windows)]
pub(super) struct WindowsConsole;

#[cfg(windows)]
impl Console for WindowsConsole {
    fn now(&self) -> Instant {
        Instant::now()
    }

    fn read(&mut self) -> io::Result<Event> {
        ratatui::crossterm::event::read()
    }

    fn poll(&mut self, timeout: Duration) -> io::Result<bool> {
        ratatui::crossterm::event::poll(timeout)
    }

    fn clipboard(&mut self) -> Option<String> {
        clipboard_win::get_clipboard_string().ok()
    }
}

/// A console's events, with each paste as one event.
pub(super) struct WithPastes<C> {
    console: C,
    ready: VecDeque<Event>,
    /// The key that was pressed last, until any is released.
    down: Option<KeyCode>,
}

impl<C: Console> WithPastes<C> {
    pub(super) fn new(console: C) -> Self {
        Self { console, ready: VecDeque::new(), down: None }
    }

    pub(super) fn read(&mut self) -> io::Result<Event> {
        loop {
            match self.ready.pop_front() {
                Some(Event::Key(key)) if asks_for_clipboard(key) => {
                    self.console.clipboard().into_iter().for_each(|text| self.ready.push_front(Event::Paste(text)));
                }
                Some(event) => return Ok(event),
                None => self.read_burst()?,
            }
        }
    }

    /// Reads an event, and if it is a letter, all that follow too quickly to have been typed.
    fn read_burst(&mut self) -> io::Result<()> {
        let (mut text, mut deadline) = (String::new(), None);
        while deadline.map_or(Ok(true), |end: Instant| self.console.poll(end - self.console.now()))? {
            let event = self.console.read()?;
            if let Some(letter) = event.as_key_event().and_then(|key| self.letter_of(key)) {
                text.push(letter);
                deadline = Some(self.console.now() + if is_paste(&text) { PIECE_GAP } else { KEY_GAP });
            }
            self.ready.push_back(event);
            if deadline.is_none() {
                break;
            }
        }
        if is_paste(&text) {
            // Control characters in the text go too: Ctrl-D or Esc would be a command.
            self.ready.retain(|event| !event.is_key());
            self.ready.push_front(Event::Paste(text));
        }
        Ok(())
    }

    fn letter_of(&mut self, key: KeyEvent) -> Option<char> {
        if key.kind == KeyEventKind::Release {
            // The old console spells a letter that the keyboard lacks as an Alt code, which arrives only as a release.
            let was_pressed = self.down.take() == Some(key.code);
            return key.code.as_char().filter(|letter| !letter.is_ascii() && !was_pressed);
        }
        self.down = Some(key.code);
        match (key.code, is_control(key)) {
            (KeyCode::Char(letter), false) => Some(letter),
            (KeyCode::Tab, false) => Some('\t'),
            (KeyCode::Enter, false) => Some('\r'),
            (KeyCode::Enter | KeyCode::Char('j'), true) => Some('\n'),
            _ => None,
        }
    }
}

/// The repeats of a held key may pile up and come at once, but they are all alike.
fn is_paste(text: &str) -> bool {
    text.chars().nth(FEWEST_LETTERS - 1).is_some() && text.chars().any(|letter| !text.starts_with(letter))
}

fn asks_for_clipboard(key: KeyEvent) -> bool {
    let is_ctrl_v = matches!(key.code, KeyCode::Char('v' | 'V')) && is_control(key);
    key.is_press() && (is_ctrl_v || key.code == KeyCode::Insert && key.modifiers == KeyModifiers::SHIFT)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Events, each with the milliseconds before it.
    struct Script {
        now: Instant,
        events: VecDeque<(u64, Event)>,
    }

    impl Console for Script {
        fn now(&self) -> Instant {
            self.now
        }

        fn read(&mut self) -> io::Result<Event> {
            let (pause, event) = self.events.pop_front().ok_or(io::ErrorKind::UnexpectedEof)?;
            self.now += Duration::from_millis(pause);
            Ok(event)
        }

        fn poll(&mut self, timeout: Duration) -> io::Result<bool> {
            Ok(self.events.front().is_some_and(|&(pause, _)| Duration::from_millis(pause) <= timeout))
        }

        fn clipboard(&mut self) -> Option<String> {
            Some("copied".into())
        }
    }

    fn key(letter: char, kind: KeyEventKind) -> Event {
        let (code, modifiers) = match letter {
            '\r' => (KeyCode::Enter, KeyModifiers::NONE),
            '\n' => (KeyCode::Enter, KeyModifiers::CONTROL),
            '\t' => (KeyCode::Tab, KeyModifiers::NONE),
            '\x1b' => (KeyCode::Esc, KeyModifiers::NONE),
            '\x01'..='\x1a' => (KeyCode::Char((letter as u8 + b'`').into()), KeyModifiers::CONTROL),
            // As on a German keyboard, with AltGr.
            '[' | ']' => (KeyCode::Char(letter), KeyModifiers::CONTROL | KeyModifiers::ALT),
            _ => (KeyCode::Char(letter), KeyModifiers::NONE),
        };
        Event::Key(KeyEvent::new_with_kind(code, modifiers, kind))
    }

    /// The keys of `text`: the first after a pause of `before`, and the rest `gap` apart.
    fn keys(before: u64, text: &str, gap: u64) -> Vec<(u64, Event)> {
        let stroke = |(index, letter)| {
            let pause = if index == 0 { before } else { gap };
            [(pause, key(letter, KeyEventKind::Press)), (0, key(letter, KeyEventKind::Release))]
        };
        text.chars().enumerate().flat_map(stroke).collect()
    }

    fn read(parts: &[Vec<(u64, Event)>]) -> Vec<Event> {
        let mut events = WithPastes::new(Script { now: Instant::now(), events: parts.concat().into() });
        std::iter::from_fn(|| events.read().ok()).filter(|event| !event.is_key_release()).collect()
    }

    fn presses(text: &str) -> Vec<Event> {
        text.chars().map(|letter| key(letter, KeyEventKind::Press)).collect()
    }

    fn paste(text: &str) -> Event {
        Event::Paste(text.into())
    }

    #[test]
    fn typing_stays_keys() {
        for (text, gap) in [("f5d6é\rq", 30), ("f5", 0), ("uuuuuu", 0)] {
            assert_eq!(read(&[keys(0, text, gap)]), presses(text));
        }
    }

    #[test]
    fn a_paste_is_one_event_wherever_it_pauses() {
        let text = "[Black \"Hélène q\"]\r\n\r\n1.\tf5 d6 *\r";
        for (at, _) in text.char_indices().skip(FEWEST_LETTERS) {
            let events = read(&[keys(0, &text[..at], 1), keys(100, &text[at..], 1), keys(300, "q", 0)]);
            assert_eq!(events, [vec![paste(text)], presses("q")].concat());
        }
    }

    #[test]
    fn no_key_escapes_from_a_paste_and_other_events_do_not_split_it() {
        let parts = [keys(0, "f\x045\x1bd", 0), vec![(0, Event::Resize(9, 9))], keys(0, "6\x16\x03", 0)];
        assert_eq!(read(&parts), [paste("f5d6"), Event::Resize(9, 9)]);
    }

    #[test]
    fn a_letter_spelt_as_an_alt_code_is_kept() {
        let alt_codes = vec![(0, key('ő', KeyEventKind::Release)); 2];
        assert_eq!(read(&[keys(0, "Erd", 0), alt_codes, keys(0, "s", 0)]), [paste("Erdőős")]);
    }

    #[test]
    fn ctrl_v_and_shift_insert_read_the_clipboard() {
        let shift_insert = vec![(90, Event::Key(KeyEvent::new(KeyCode::Insert, KeyModifiers::SHIFT)))];
        let expected = [vec![paste("copied"); 2], presses("v")].concat();
        assert_eq!(read(&[keys(0, "\x16", 0), shift_insert, keys(90, "v", 0)]), expected);
    }
}
