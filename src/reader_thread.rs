//! Input from a person or a program that may be waiting for our answer.
//!
//! A read can't be interrupted or given a timeout, so it is done on a thread of its own. The caller stays free to
//! search, to run clocks and to notice Ctrl-C.

use std::io::{self, BufRead, BufReader, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use crate::decode::decoded;

/// The items of an iterator that may block, taken from it by another thread.
pub(crate) struct ReaderThread<T> {
    items: Receiver<T>,
    peeked: Option<T>,
}

impl<T: Send + 'static> ReaderThread<T> {
    /// The thread reads up to `read_ahead` items before they are asked for.
    pub(crate) fn spawn(items: impl Iterator<Item = T> + Send + 'static, read_ahead: usize) -> io::Result<Self> {
        Self::spawn_then(items, read_ahead, || ())
    }

    /// As `spawn`. The thread calls `at_end` once it has passed on the end of the input.
    pub(crate) fn spawn_then(
        mut items: impl Iterator<Item = T> + Send + 'static,
        read_ahead: usize,
        at_end: impl FnOnce() + Send + 'static,
    ) -> io::Result<Self> {
        let (sender, receiver) = mpsc::sync_channel(read_ahead);
        std::thread::Builder::new().name("input".into()).spawn(move || {
            items.all(move |item| sender.send(item).is_ok());
            at_end();
        })?;
        Ok(Self { items: receiver, peeked: None })
    }

    /// The next item, if it arrives within `timeout`. `Disconnected` is the end of the input.
    pub(crate) fn take(&mut self, timeout: Duration) -> Result<T, RecvTimeoutError> {
        self.peeked.take().map_or_else(|| self.items.recv_timeout(timeout), Ok)
    }

    /// As `take`, but the item stays the next one.
    pub(crate) fn peek(&mut self, timeout: Duration) -> Result<&T, RecvTimeoutError> {
        let item = self.take(timeout)?;
        Ok(self.peeked.insert(item))
    }
}

/// A line of input, with its ending.
pub(crate) struct InputLine {
    pub(crate) text: String,
    /// Whether the line passed the limit, and the rest of it was dropped.
    pub(crate) is_cut: bool,
}

/// The lines of `input`, each of at most `max_bytes`. Nothing is read until the first is asked for.
pub(crate) fn lines(input: impl Read + Send + 'static, max_bytes: usize) -> impl Iterator<Item = InputLine> + Send {
    std::iter::once(input).flat_map(move |input| {
        let mut input = decoded_promptly(input);
        std::iter::from_fn(move || {
            let mut bytes = Vec::new();
            (&mut input).take(max_bytes as u64 + 1).read_until(b'\n', &mut bytes).ok().filter(|&length| length > 0)?;
            let is_cut = bytes.len() > max_bytes && !bytes.ends_with(b"\n");
            if is_cut {
                bytes.pop();
                input.skip_until(b'\n').ok()?;
            }
            Some(InputLine { text: String::from_utf8_lossy(&bytes).into(), is_cut })
        })
    })
}

/// The decoder holds input back until it has three bytes, the length of a byte order mark, so a lone Enter would hang.
/// No mark begins with an ASCII byte, so such input goes round it.
fn decoded_promptly<'a>(bytes: impl Read + Send + 'a) -> Box<dyn BufRead + Send + 'a> {
    let mut bytes = BufReader::new(bytes);
    match bytes.fill_buf() {
        Ok([first, ..]) if !first.is_ascii() => Box::new(BufReader::new(decoded(bytes, None))),
        _ => Box::new(bytes),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_first_line_is_read_while_its_sender_waits() {
        struct Waiting;
        impl Read for Waiting {
            fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
                panic!("read past the first line")
            }
        }
        for (sent, read) in [(&b"\n"[..], "\n"), (b"q\n", "q\n"), (b"\xff\xfeq\0\n\0", "q\n")] {
            assert_eq!(lines(sent.chain(Waiting), 10).next().unwrap().text, read);
        }
    }

    #[test]
    fn only_a_line_over_the_limit_is_cut() {
        let read: Vec<_> = lines(&b"abc\nabcd\nabc"[..], 3).map(|line| (line.text, line.is_cut)).collect();
        assert_eq!(read, [("abc\n".into(), false), ("abc".into(), true), ("abc".into(), false)]);
    }
}
