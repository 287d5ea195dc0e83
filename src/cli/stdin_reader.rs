//! Reads lines from stdin on a thread, so that the end of input is noticed during a search.

use std::io::{self, BufRead, BufReader, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use crate::decode::decoded_live;

/// In bytes: enough for `save` and any path.
pub(super) const MAX_LINE_BYTES: usize = 4096;

pub(super) enum InputLine {
    Line(String),
    TooLong,
    End,
}

pub(super) struct StdinReader {
    lines: Receiver<InputLine>,
    ahead: Option<InputLine>,
}

impl StdinReader {
    pub(super) fn new() -> Self {
        let (sender, lines) = mpsc::sync_channel(1);
        std::thread::spawn(move || {
            let mut stdin = BufReader::new(decoded_live(io::stdin()));
            while let Some(input_line) = read_line(&mut stdin)
                && sender.send(input_line).is_ok()
            {}
        });
        Self { lines, ahead: None }
    }

    /// The next line or the end of input, if it arrives within `timeout`.
    pub(super) fn peek(&mut self, timeout: Duration) -> Option<&InputLine> {
        if self.ahead.is_none() {
            self.ahead = Some(match self.lines.recv_timeout(timeout) {
                Ok(input_line) => input_line,
                Err(RecvTimeoutError::Disconnected) => InputLine::End,
                Err(RecvTimeoutError::Timeout) => return None,
            });
        }
        self.ahead.as_ref()
    }

    pub(super) fn take(&mut self, timeout: Duration) -> Option<InputLine> {
        self.peek(timeout)?;
        self.ahead.take()
    }
}

fn read_line(input: &mut impl BufRead) -> Option<InputLine> {
    let mut bytes = Vec::new();
    input.take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes).ok().filter(|&length| length > 0)?;
    if bytes.len() > MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
        return input.skip_until(b'\n').ok().map(|_| InputLine::TooLong);
    }
    Some(InputLine::Line(String::from_utf8_lossy(&bytes).into()))
}
