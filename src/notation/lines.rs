//! A text as lines, with a look ahead and limits of size.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};

use super::MAX_BYTES;
use super::decode::{decoded, tidied};
use super::live::Live;

/// The lines of a text that are not blank: decoded, trimmed, and without an email's `>` marks.
///
/// If the text can't be read or passes a limit, the lines just end; the [`Reader`](super::Reader) reports why.
pub(crate) struct Lines<'a> {
    bytes: BufReader<Box<dyn Read + 'a>>,
    live: Option<Live>,
    ahead: VecDeque<Line>,
    /// Lines read from `bytes`, blank ones included.
    count: usize,
    after_return: bool,
    last_taken: usize,
    record_bytes: usize,
    end: Option<End>,
    /// Whether a parser has asked for a line that a fault kept from it.
    cut_short: bool,
}

struct Line {
    number: usize,
    text: String,
    /// Bytes of `text` already taken.
    taken: usize,
}

enum End {
    Clean,
    Fault(String),
}

impl<'a> Lines<'a> {
    pub(super) fn new(bytes: Box<dyn Read + 'a>, live: Option<Live>) -> Self {
        Self {
            bytes: BufReader::with_capacity(1 << 16, bytes),
            live,
            ahead: VecDeque::new(),
            count: 0,
            after_return: false,
            last_taken: 0,
            record_bytes: 0,
            end: None,
            cut_short: false,
        }
    }

    /// What is left of the next line.
    pub(crate) fn peek(&mut self) -> Option<&str> {
        self.peek_at(0)
    }

    /// The line `index` lines after the next.
    pub(crate) fn peek_at(&mut self, index: usize) -> Option<&str> {
        self.fill(index, true);
        self.cut_short |= self.ahead.is_empty();
        self.get(index)
    }

    /// As `peek_at`, but `None` too if the writer is waiting for an answer before it sends the line.
    pub(crate) fn ready(&mut self, index: usize) -> Option<&str> {
        self.fill(index, false);
        self.get(index)
    }

    /// Takes what is left of the next line.
    pub(crate) fn take(&mut self) -> Option<String> {
        self.peek()?;
        let Line { number, mut text, taken } = self.ahead.pop_front()?;
        text.drain(..taken);
        self.count_taken(number, text.len());
        Some(text)
    }

    /// Takes the first `length` bytes of what `peek` gave, and the blanks after them.
    pub(crate) fn advance(&mut self, length: usize) {
        let Some(line) = self.ahead.front_mut() else { return };
        let left = line.text[line.taken + length..].trim_start().len();
        line.taken = line.text.len() - left;
        let number = line.number;
        if left == 0 {
            self.ahead.pop_front();
        }
        self.count_taken(number, length);
    }

    /// Whether blank lines stand between the last line taken and the next.
    pub(crate) fn follows_gap(&self) -> bool {
        self.number() > self.last_taken + 1
    }

    /// The number of the line that `peek` gave, from 1.
    pub(super) fn number(&self) -> usize {
        self.ahead.front().map_or(self.count, |line| line.number)
    }

    pub(super) fn begin_record(&mut self) {
        self.record_bytes = 0;
    }

    /// Why the lines ended early, once a parser has run into that. It is told once.
    pub(super) fn take_fault(&mut self) -> Option<String> {
        match self.end.take_if(|end| self.cut_short && matches!(end, End::Fault(_))) {
            Some(End::Fault(cause)) => {
                self.end = Some(End::Clean);
                Some(cause)
            }
            _ => None,
        }
    }

    fn get(&self, index: usize) -> Option<&str> {
        self.ahead.get(index).map(|line| &line.text[line.taken..])
    }

    fn count_taken(&mut self, number: usize, length: usize) {
        self.last_taken = number;
        self.record_bytes += length + 1;
        if self.record_bytes > MAX_BYTES {
            self.ahead.clear();
            self.cut_short = true;
            self.end = Some(End::Fault(format!(
                "the record passes the limit of {} MiB; is a bracket or a comment left open?",
                MAX_BYTES >> 20
            )));
        }
    }

    fn fill(&mut self, index: usize, wait: bool) {
        while self.ahead.len() <= index && self.end.is_none() && (wait || self.has_more_now()) {
            match self.read_line() {
                Ok(Some(text)) if text.is_empty() => {}
                Ok(Some(text)) => self.ahead.push_back(Line { number: self.count, text, taken: 0 }),
                Ok(None) => self.end = Some(End::Clean),
                Err(error) => self.end = Some(End::Fault(error.to_string())),
            }
        }
    }

    fn has_more_now(&self) -> bool {
        let only_line_feed = self.after_return && self.bytes.buffer() == b"\n";
        !(self.bytes.buffer().is_empty() || only_line_feed) || self.live.as_ref().is_none_or(Live::is_ready)
    }

    /// Reads up to a line feed, a carriage return, or the two together.
    fn read_line(&mut self) -> io::Result<Option<String>> {
        let mut line = Vec::new();
        loop {
            let buffer = match self.bytes.fill_buf() {
                Ok([]) if line.is_empty() => return Ok(None),
                Ok([]) => break,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                buffer => buffer?,
            };
            if std::mem::take(&mut self.after_return) && buffer[0] == b'\n' {
                self.bytes.consume(1);
                continue;
            }
            let end = buffer.iter().position(|&byte| matches!(byte, b'\n' | b'\r' | 0));
            let length = end.unwrap_or(buffer.len());
            let ending = buffer.get(length).copied();
            line.extend_from_slice(&buffer[..length]);
            self.bytes.consume(length + usize::from(ending.is_some()));
            let number = self.count + 1;
            if line.len() > MAX_BYTES {
                return Err(io::Error::other(format!("line {number} passes the limit of {} MiB", MAX_BYTES >> 20)));
            }
            match ending {
                Some(0) => return Err(io::Error::other(format!("line {number} is not text: it holds a zero byte"))),
                Some(ending) => {
                    self.after_return = ending == b'\r';
                    break;
                }
                None => {}
            }
        }
        self.count += 1;
        Ok(Some(tidied(&decoded(line.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&line)))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_ending_counts_once_and_blank_lines_are_gaps() {
        let mut lines = Lines::new(Box::new(&b"a\r\nb\rc d\n\r\ne"[..]), None);
        assert_eq!([lines.take(), lines.take()], [Some("a".into()), Some("b".into())]);
        assert_eq!(lines.peek(), Some("c d"));
        lines.advance(1);
        assert_eq!((lines.follows_gap(), lines.take()), (false, Some("d".into())));
        assert_eq!(lines.peek(), Some("e"));
        assert_eq!((lines.follows_gap(), lines.number()), (true, 5));
    }

    #[test]
    fn an_endless_line_is_refused_at_the_limit() {
        let mut lines = Lines::new(Box::new(io::repeat(b'x')), None);
        assert_eq!(lines.peek(), None);
        assert_eq!(lines.take_fault().unwrap(), "line 1 passes the limit of 4 MiB");
    }
}
