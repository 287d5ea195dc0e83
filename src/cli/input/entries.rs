//! Going through the records of an input, and reporting the bad ones.

use std::process::ExitCode;

use super::origin::Origin;
use super::{Input, say};
use crate::cli::usage::usage;
use crate::game::{Game, Score};
use crate::notation::{Entry, Notation, Place, Reader};

/// Bounds the memory that an endless list of positions takes.
const MOST_AT_ONCE: usize = 1 << 16;

/// A position, with what its file says about it.
pub(in crate::cli) struct Problem<G: Game> {
    pub(in crate::cli) position: G,
    /// Where it came from, for messages: "hard.obf, record 3, line 4".
    pub(in crate::cli) place: String,
    /// Exact scores that the file states: of a move, or of the position itself.
    pub(in crate::cli) stated: Vec<(Option<G::Move>, Score)>,
}

/// The records of an [`Input`]. As an iterator it reports each bad one and goes on; `finish` gives the status.
pub(in crate::cli) struct Entries<G: Notation> {
    input: Input,
    rules: Option<G::Rules>,
    current: Option<(Origin, Reader<'static, G>)>,
    /// Records met in the current origin, good or bad.
    found: usize,
    /// A fault of the call, which ends the reading.
    failure: Option<String>,
    read: usize,
    skipped: usize,
}

impl<G: Notation> Entries<G> {
    pub(super) fn new(input: Input, rules: Option<G::Rules>) -> Self {
        Self { input, rules, current: None, found: 0, failure: None, read: 0, skipped: 0 }
    }

    /// Without `wait`, only a record that has begun to arrive.
    pub(in crate::cli) fn try_next(&mut self, wait: bool) -> Option<Result<Entry<G>, String>> {
        loop {
            if let Some((origin, reader)) = &mut self.current {
                match reader.read(wait) {
                    Some(read) => {
                        self.found += 1;
                        return Some(
                            read.map_err(|error| error.cause)
                                .and_then(|entry| self.cut(entry))
                                .map_err(|cause| self.blame(&cause)),
                        );
                    }
                    None if !wait => return None,
                    None if self.found == 0 => {
                        self.found = 1;
                        return Some(Err(origin.holds_nothing(G::TO_TYPE)));
                    }
                    None => {}
                }
            }
            let origin = self.input.origins.pop_front()?;
            match self.input.first.take().map_or_else(|| self.input.open_next(&origin), Ok) {
                Ok(source) => (self.current, self.found) = (Some((origin, Reader::new(source, self.rules))), 0),
                Err(cause) => return Some(Err(cause)),
            }
        }
    }

    fn cut(&self, entry: Entry<G>) -> Result<Entry<G>, String> {
        if let Some(note) = entry.note {
            say(&format!("note: {}", self.blame(note)));
        }
        let Some(count) = self.input.at_move else { return Ok(entry) };
        let record = entry.record.cut_after(count).ok_or_else(|| {
            let played = entry.record.steps().filter(|(position, _)| position.forced_pass().is_none()).count();
            format!("--move {count} is past the end of the game, which has {played} moves")
        })?;
        Ok(Entry { record, ..entry })
    }

    fn is_typed(&self) -> bool {
        matches!(self.current, Some((Origin::Text(_), _)))
    }

    fn blame(&self, cause: &str) -> String {
        if self.is_typed() && self.found == 1 { cause.into() } else { format!("{}: {cause}", self.place()) }
    }

    /// Where the latest record is.
    pub(in crate::cli) fn place(&self) -> String {
        match &self.current {
            Some((origin, reader)) if reader.place() == Place::default() => origin.name(),
            Some((origin, reader)) => format!("{}, {}", origin.name(), reader.place()),
            None => String::new(),
        }
    }

    /// Reports that the latest record, though sound, could not be used.
    pub(in crate::cli) fn skip(&mut self, cause: impl std::fmt::Display) {
        self.report(&self.blame(&cause.to_string()));
    }

    /// As `skip`, for a record of a batch.
    pub(in crate::cli) fn skip_at(&mut self, place: &str, cause: &str) {
        self.report(&format!("{place}: {cause}"));
    }

    fn report(&mut self, message: &str) {
        say(&format!("error: {message}"));
        self.skipped += 1;
    }

    fn next_sound(&mut self, wait: bool) -> Option<Entry<G>> {
        while self.failure.is_none() {
            match self.try_next(wait)? {
                Ok(entry) => {
                    self.read += 1;
                    return Some(entry);
                }
                Err(message) if self.is_typed() => self.failure = Some(message),
                Err(message) => self.report(&message),
            }
        }
        None
    }

    /// The records that have arrived, each with its place: a file's, or a line typed on stdin.
    pub(in crate::cli) fn next_batch(&mut self) -> Option<Vec<(Entry<G>, String)>> {
        let mut batch = Vec::new();
        while batch.len() < MOST_AT_ONCE
            && let Some(entry) = self.next_sound(batch.is_empty())
        {
            batch.push((entry, self.place()));
        }
        Some(batch).filter(|batch| !batch.is_empty())
    }

    /// As `next_batch`, for a command that wants each record's last position.
    pub(in crate::cli) fn next_problems(&mut self) -> Option<Vec<Problem<G>>> {
        let problem = |(Entry { record, stated, .. }, place): (Entry<G>, String)| {
            let stated = stated.iter().map(|stated| (stated.after, Score::whole(stated.score))).collect();
            Problem { position: record.last().clone(), place, stated }
        };
        Some(self.next_batch()?.into_iter().map(problem).collect())
    }

    /// The status that the reading calls for.
    pub(in crate::cli) fn finish(self) -> anyhow::Result<ExitCode> {
        match self.failure {
            Some(cause) => Err(usage(cause)),
            None if self.skipped == 0 => Ok(ExitCode::SUCCESS),
            None => Ok(if self.read == 0 { self.input.if_unreadable } else { ExitCode::FAILURE }),
        }
    }
}

impl<G: Notation> Iterator for Entries<G> {
    type Item = Entry<G>;

    fn next(&mut self) -> Option<Entry<G>> {
        self.next_sound(true)
    }
}
