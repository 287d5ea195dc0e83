//! A text as lines, with a look ahead and limits of size.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader};

use super::error::{ReadErrorKind, Refusal};
use super::limits::MAX_BYTES;
use super::live::Live;
use super::tidy::{tidied, unquoted};
use crate::decode::Decoded;

const ZEROS: &str = "zero bytes were left out; if the text is UTF-16 and its names look wrong, add --encoding utf-16le";
const UNREADABLE: &str = "some bytes are no text in the encoding that was used; name the right one with --encoding";

/// The lines of a text that are not blank: trimmed, tidied, and without an email's `>` marks.
///
/// If the text can't be read or passes a limit, the lines just end; the reader reports why.
pub(crate) struct Lines<'a> {
    bytes: BufReader<Decoded<'a>>,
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
    /// What the user should know about the text, and has not been told yet.
    notes: Vec<String>,
    /// The notes that are given only once.
    noted: Vec<&'static str>,
}

struct Line {
    number: usize,
    text: String,
    /// The line as it was written, if tidying changed it.
    verbatim: Option<String>,
    /// Bytes of `text` already taken.
    taken: usize,
}

enum End {
    Clean,
    Fault(Refusal),
}

impl<'a> Lines<'a> {
    pub(super) fn new(text: Decoded<'a>, live: Option<Live>) -> Self {
        Self { live, ..Self::buffered(text, 1 << 16) }
    }

    pub(crate) fn of_text(text: &'a str) -> Self {
        Self::buffered(Decoded::of_str(text), text.len().max(1))
    }

    fn buffered(text: Decoded<'a>, capacity: usize) -> Self {
        Self {
            bytes: BufReader::with_capacity(capacity, text),
            live: None,
            ahead: VecDeque::new(),
            count: 0,
            after_return: false,
            last_taken: 0,
            record_bytes: 0,
            end: None,
            cut_short: false,
            notes: Vec::new(),
            noted: Vec::new(),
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

    /// As `peek_at`, with the line's tabs, and its letters as they were written.
    pub(crate) fn verbatim(&mut self, index: usize) -> Option<&str> {
        self.peek_at(index)?;
        let line = &self.ahead[index];
        line.verbatim.as_deref().filter(|_| line.taken == 0).or(self.get(index))
    }

    /// Gives the next line its own letters back, because it goes on with a comment.
    pub(crate) fn untidy(&mut self) {
        if let Some(line) = self.ahead.front_mut().filter(|line| line.taken == 0)
            && let Some(verbatim) = line.verbatim.take().filter(|verbatim| !verbatim.trim().is_empty())
        {
            line.text = verbatim.trim().into();
        }
    }

    /// Puts each of `texts` in front of the lines, in the place of the one last taken.
    pub(super) fn put_back(&mut self, texts: Vec<String>) {
        for text in texts.iter().rev() {
            let line = Line::new(self.last_taken, text);
            line.into_iter().for_each(|line| self.ahead.push_front(line));
        }
    }

    /// Takes what is left of the next line.
    pub(crate) fn take(&mut self) -> Option<String> {
        self.peek()?;
        let Line { number, mut text, taken, .. } = self.ahead.pop_front()?;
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

    /// Whether a part of the next line has been taken.
    pub(crate) fn is_in_mid_line(&self) -> bool {
        self.ahead.front().is_some_and(|line| line.taken > 0)
    }

    /// Tells the user something about the line last taken, which belongs to no record.
    pub(crate) fn note(&mut self, note: &str) {
        self.notes.push(format!("line {}: {note}", self.last_taken));
    }

    pub(super) fn take_notes(&mut self) -> Vec<String> {
        let guess = self.bytes.get_mut().take_guess().map(|encoding| encoding.name());
        self.notes.extend(guess.map(|name| format!("read as {name}; if names look wrong, add --encoding")));
        std::mem::take(&mut self.notes)
    }

    fn note_once(&mut self, note: &'static str) {
        if !self.noted.contains(&note) {
            self.noted.push(note);
            self.notes.push(format!("line {}: {note}", self.count + 1));
        }
    }

    /// The number of the line that `peek` gave, from 1.
    pub(crate) fn number(&self) -> usize {
        self.ahead.front().map_or(self.count, |line| line.number)
    }

    pub(crate) fn begin_record(&mut self) {
        self.record_bytes = 0;
    }

    /// Why the lines ended early, once a parser has run into that. It is told once.
    pub(crate) fn take_fault(&mut self) -> Option<Refusal> {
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
            self.end = Some(End::Fault(too_large("the record", "; is a bracket or a comment left open?")));
        }
    }

    fn fill(&mut self, index: usize, wait: bool) {
        while self.ahead.len() <= index && self.end.is_none() && (wait || self.has_more_now()) {
            match self.read_line() {
                Ok(Some(text)) => self.ahead.extend(Line::new(self.count, &text)),
                Ok(None) => self.end = Some(End::Clean),
                Err(refusal) => self.end = Some(End::Fault(refusal)),
            }
        }
    }

    fn has_more_now(&self) -> bool {
        let has_text = self.bytes.buffer().iter().any(|byte| !matches!(byte, b'\n' | 0));
        has_text || self.live.as_ref().is_none_or(Live::is_ready)
    }

    /// Reads up to a line feed, a carriage return, or the two together. A lone zero is a control code like any other.
    fn read_line(&mut self) -> Result<Option<String>, Refusal> {
        let (mut line, mut after_zero) = (Vec::new(), false);
        loop {
            let buffer = match self.bytes.fill_buf() {
                Ok([]) if line.is_empty() => return Ok(None),
                Ok([]) => break,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                buffer => buffer?,
            };
            let length = buffer.iter().position(|&byte| matches!(byte, b'\n' | b'\r' | 0)).unwrap_or(buffer.len());
            let ending = buffer.get(length).copied();
            line.extend_from_slice(&buffer[..length]);
            self.bytes.consume(length + usize::from(ending.is_some()));
            let number = self.count + 1;
            if line.len() > MAX_BYTES {
                return Err(too_large(&format!("line {number}"), ""));
            }
            match ending {
                Some(0) if after_zero && length == 0 => {
                    return Err(format!("line {number} is not text: it holds zero bytes").into());
                }
                Some(0) => self.note_once(ZEROS),
                Some(b'\n') if self.after_return && line.is_empty() => self.after_return = false,
                Some(ending) => {
                    self.after_return = ending == b'\r';
                    break;
                }
                None => {}
            }
            after_zero = ending == Some(0);
        }
        let line = String::from_utf8(line).map_err(io::Error::other)?;
        if !line.is_ascii() && line.contains(char::REPLACEMENT_CHARACTER) {
            self.note_once(UNREADABLE);
        }
        self.count += 1;
        Ok(Some(line))
    }
}

impl Line {
    /// `None` if it is blank.
    fn new(number: usize, written: &str) -> Option<Self> {
        let written = unquoted(written);
        let text = Some(tidied(written)).filter(|text| !text.is_empty())?;
        Some(Self { number, verbatim: (text != written).then(|| written.to_owned()), text, taken: 0 })
    }
}

fn too_large(what: &str, hint: &str) -> Refusal {
    ReadErrorKind::TooLarge.because(format!("{what} passes the limit of {} MiB{hint}", MAX_BYTES >> 20))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_ending_counts_once_and_blank_lines_are_gaps() {
        let mut lines = Lines::of_text("a\r\0\nb\0\rc d\n\r\ne");
        assert_eq!([lines.take(), lines.take()], [Some("a".into()), Some("b".into())]);
        assert_eq!(lines.peek(), Some("c d"));
        lines.advance(1);
        assert_eq!((lines.follows_gap(), lines.take()), (false, Some("d".into())));
        assert_eq!(lines.peek(), Some("e"));
        assert_eq!((lines.follows_gap(), lines.number()), (true, 5));
    }

    #[test]
    fn an_endless_line_is_refused_at_the_limit() {
        let mut lines = Lines::new(Decoded::new(io::repeat(b'x'), None), None);
        assert_eq!(lines.peek(), None);
        assert_eq!(lines.take_fault().unwrap().cause, "line 1 passes the limit of 4 MiB");
    }
}
