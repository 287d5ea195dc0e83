//! Reads lines from stdin on a thread, so that the end of input is noticed during a search.

use std::io::{self, BufRead, BufReader, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use crate::decode::decoded;

/// In bytes: enough for `save` and any path.
pub(super) const LONGEST_LINE: usize = 4096;

pub(super) enum Heard {
    Line(String),
    TooLong,
    End,
}

pub(super) struct Keyboard {
    lines: Receiver<Heard>,
    ahead: Option<Heard>,
}

impl Keyboard {
    pub(super) fn new() -> Self {
        let (sender, lines) = mpsc::sync_channel(1);
        std::thread::spawn(move || {
            let mut stdin = BufReader::new(decoded(io::stdin(), None));
            while let Some(heard) = read_line(&mut stdin)
                && sender.send(heard).is_ok()
            {}
        });
        Self { lines, ahead: None }
    }

    /// The next line or the end of input, if it arrives within `timeout`.
    pub(super) fn peek(&mut self, patience: Duration) -> Option<&Heard> {
        if self.ahead.is_none() {
            self.ahead = Some(match self.lines.recv_timeout(patience) {
                Ok(heard) => heard,
                Err(RecvTimeoutError::Disconnected) => Heard::End,
                Err(RecvTimeoutError::Timeout) => return None,
            });
        }
        self.ahead.as_ref()
    }

    pub(super) fn take(&mut self, patience: Duration) -> Option<Heard> {
        self.peek(patience)?;
        self.ahead.take()
    }
}

fn read_line(input: &mut impl BufRead) -> Option<Heard> {
    let mut bytes = Vec::new();
    input.take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut bytes).ok().filter(|&length| length > 0)?;
    if bytes.len() > LONGEST_LINE && !bytes.ends_with(b"\n") {
        return input.skip_until(b'\n').ok().map(|_| Heard::TooLong);
    }
    Some(Heard::Line(String::from_utf8_lossy(&bytes).into()))
}
