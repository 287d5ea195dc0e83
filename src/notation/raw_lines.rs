//! A stream of text as lines, whatever ends them.

use std::io::{self, BufRead, BufReader};

use super::error::Refusal;
use super::limits::{MAX_BYTES, too_large};
use super::live::Live;
use crate::decode::Decoded;

const ZEROS: &str = "zero bytes were left out; if the text is UTF-16 and its names look wrong, add --encoding utf-16le";
const UNREADABLE: &str = "some bytes are no text in the encoding that was used; name the right one with --encoding";

pub(super) struct RawLines<'a> {
    bytes: BufReader<Decoded<'a>>,
    live: Option<Live>,
    /// Lines read so far, blank ones included.
    pub(super) count: usize,
    after_return: bool,
    /// What the user should know about the text, and has not been told yet.
    pub(super) notes: Vec<String>,
    /// The notes that are given only once.
    noted: Vec<&'static str>,
}

impl<'a> RawLines<'a> {
    pub(super) fn new(text: Decoded<'a>, capacity: usize, live: Option<Live>) -> Self {
        let bytes = BufReader::with_capacity(capacity, text);
        Self { bytes, live, count: 0, after_return: false, notes: Vec::new(), noted: Vec::new() }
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

    pub(super) fn has_more_now(&self) -> bool {
        let has_text = self.bytes.buffer().iter().any(|byte| !matches!(byte, b'\n' | 0));
        has_text || self.live.as_ref().is_none_or(Live::is_ready)
    }

    /// Reads up to a line feed, a carriage return, or the two together. A lone zero is a control code like any other.
    pub(super) fn read_line(&mut self) -> Result<Option<String>, Refusal> {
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
