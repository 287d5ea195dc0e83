//! Iterates over the records of a board game's input, and reports the bad ones.

use std::process::ExitCode;

use super::flags::Moment;
use super::origin::{Origin, say};
use super::problem::{Label, Problem};
use super::sources::Sources;
use crate::cli::usage::usage;
use crate::game::Score;
use crate::notation::{Format, Notation, Reader, Reading};

/// The most records in a batch. It bounds the memory used on an endless input.
const MOST_AT_ONCE: usize = 1 << 16;

/// The records of an input. The iterator reports and skips bad records; `finish` returns the exit status.
pub(in crate::cli) struct Entries<G: Notation> {
    sources: Sources,
    rules: Option<G::Rules>,
    current: Option<(Origin, Reader<'static, G>)>,
    /// The number of records seen in the current origin, good or bad.
    found: usize,
    /// The label of the latest record.
    label: Label,
    /// With `--move all`, the game whose positions are being yielded.
    unfolding: Option<Reading<G>>,
    /// The text after the last record of each origin that has ended, with that record's format.
    texts_after: Vec<(String, Option<Format>)>,
    /// Whether a bad record ends the batch. Its error is then kept in `label` for `take_bad_record`.
    tells_bad_records: bool,
    /// Whether to reject a JSON request on stdin that has engine settings, which would seem to apply but be ignored.
    refuses_settings: bool,
    is_over: bool,
    /// A usage error, which ends the reading.
    failure: Option<String>,
    read: usize,
    skipped: usize,
    if_unreadable: ExitCode,
}

impl<G: Notation> Entries<G> {
    pub(super) fn new(sources: Sources, rules: Option<G::Rules>, if_unreadable: ExitCode) -> Self {
        Self {
            sources,
            rules,
            current: None,
            found: 0,
            label: Label::default(),
            unfolding: None,
            texts_after: Vec::new(),
            tells_bad_records: false,
            refuses_settings: false,
            is_over: false,
            failure: None,
            read: 0,
            skipped: 0,
            if_unreadable,
        }
    }

    /// If `enabled`, a bad record ends the batch, so that its error row is printed in input order.
    pub(in crate::cli) fn telling_bad_records(self, tells: bool) -> Self {
        Self { tells_bad_records: tells, ..self }
    }

    pub(in crate::cli) fn refusing_settings(self) -> Self {
        Self { refuses_settings: true, ..self }
    }

    /// The bad record, if any, that ended the last batch.
    pub(in crate::cli) fn take_bad_record(&mut self) -> Option<Label> {
        self.label.error.take().map(|error| Label { error: Some(error), ..self.label.clone() })
    }

    /// Takes the trailing text of each file finished since the last call, with the format of that file's last game.
    pub(in crate::cli) fn take_texts_after(&mut self) -> Vec<(String, Option<Format>)> {
        std::mem::take(&mut self.texts_after)
    }

    /// The next record or its error. Unless `wait` is set, returns `None` if no record has begun to arrive.
    pub(in crate::cli) fn try_next(&mut self, wait: bool) -> Option<Result<Reading<G>, String>> {
        if let Some(reading) = self.unfold() {
            return Some(Ok(reading));
        }
        Some(self.picked(wait)?.and_then(|reading| {
            reading.notes.iter().for_each(|note| say(&format!("note: {}", self.blame(note))));
            if self.refuses_settings && matches!(self.current, Some((Origin::Stdin { .. }, _))) {
                let has = |field: &str| reading.source.unread.has("fields", field);
                crate::notation::refuse_settings(has).map_err(|cause| self.blame(&cause))?;
            }
            self.cut(reading)
        }))
    }

    /// The next record, or with `--pick` only the chosen one.
    fn picked(&mut self, wait: bool) -> Option<Result<Reading<G>, String>> {
        let Some(pick) = self.sources.flags.pick else { return self.next_record(wait) };
        if std::mem::replace(&mut self.is_over, true) {
            return None;
        }
        while let Some(found) = self.next_record(true) {
            if self.label.record == pick as usize
                || self.current.as_ref().is_none_or(|(_, reader)| reader.place().is_none())
            {
                return Some(found);
            }
        }
        self.failure = Some(format!(
            "--pick {pick} is past the end of the input, whose last record is number {}",
            self.label.record
        ));
        self.failure.clone().map(Err)
    }

    fn next_record(&mut self, wait: bool) -> Option<Result<Reading<G>, String>> {
        loop {
            if let Some((origin, reader)) = &mut self.current {
                let read = reader.read(wait);
                reader.take_notes().iter().for_each(|note| say(&format!("note: {}, {note}", origin.name())));
                match read {
                    Some(read) => {
                        self.found += 1;
                        self.label =
                            Label { record: self.label.record + 1, id: reader.id().cloned(), ..Label::default() };
                        return Some(read.map_err(|error| self.blame(error.cause())));
                    }
                    None if !wait => return None,
                    None if self.found == 0 => {
                        self.found = 1;
                        return Some(Err(origin.holds_nothing(G::TO_TYPE)));
                    }
                    None => {
                        self.texts_after.extend(Some(reader.take_text_after()).filter(|(text, _)| !text.is_empty()))
                    }
                }
            }
            match self.sources.open_next()? {
                Ok((origin, source)) => {
                    (self.current, self.found) = (Some((origin, Reader::new(source, self.rules))), 0)
                }
                Err(cause) => return Some(Err(cause)),
            }
        }
    }

    fn cut(&mut self, reading: Reading<G>) -> Result<Reading<G>, String> {
        let played = || reading.record.steps().filter(|(position, _)| position.forced_pass().is_none()).count();
        match self.sources.flags.moment {
            None => Ok(reading),
            Some(Moment::Every) if reading.record.moves().is_empty() => Ok(reading),
            Some(Moment::Every) => {
                self.unfolding = Some(reading.clone());
                Ok(self.unfold().unwrap_or(reading))
            }
            Some(Moment::After(count)) => reading.cut_after(count).ok_or_else(|| {
                self.blame(&format!("--move {count} is past the end of the game, which has {} moves", played()))
            }),
        }
    }

    /// With `--move all`, the next position of the current game.
    fn unfold(&mut self) -> Option<Reading<G>> {
        let count = self.label.moves_played.map_or(0, |count| count + 1);
        let reading = self.unfolding.as_ref()?.cut_after(count);
        self.label.moves_played = reading.as_ref().map(|_| count);
        self.unfolding.take_if(|_| reading.is_none());
        // Only the first position keeps the text that came before the game.
        self.unfolding.iter_mut().for_each(|game| game.source.text_before.clear());
        reading
    }

    fn is_typed(&self) -> bool {
        matches!(self.current, Some((Origin::Text(_), _)))
    }

    fn blame(&self, cause: &str) -> String {
        if self.is_typed() && self.found == 1 { cause.into() } else { format!("{}: {cause}", self.place()) }
    }

    /// The location of the latest record, for messages.
    pub(in crate::cli) fn place(&self) -> String {
        let Some((origin, reader)) = &self.current else { return String::new() };
        let parts = [
            reader.place().map(|place| place.to_string()),
            self.label.moves_played.map(|count| format!("move {count}")),
        ];
        parts.into_iter().flatten().fold(origin.name(), |place, part| format!("{place}, {part}"))
    }

    /// Reports that the latest record is valid but could not be used.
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

    fn next_sound(&mut self, wait: bool) -> Option<Reading<G>> {
        while self.failure.is_none() {
            match self.try_next(wait)? {
                Ok(entry) => {
                    self.read += 1;
                    return Some(entry);
                }
                Err(message) if self.is_typed() || self.failure.is_some() => self.failure = Some(message),
                Err(message) if self.tells_bad_records => {
                    self.report(&message);
                    self.label.error = Some(message);
                    break;
                }
                Err(message) => self.report(&message),
            }
        }
        None
    }

    /// The records available now (from a file, or perhaps one line of stdin), each with its location and its number for
    /// `--pick`.
    pub(in crate::cli) fn next_batch(&mut self) -> Option<Vec<(Reading<G>, String, usize)>> {
        self.batch_of(|reading, entries| (reading, entries.place(), entries.label.record))
    }

    /// As `next_batch`, for a command that wants each record's last position.
    pub(in crate::cli) fn next_problems(&mut self) -> Option<Vec<Problem<G>>> {
        self.batch_of(|Reading { record, stated, .. }, entries| {
            let stated = stated.iter().map(|stated| (stated.after, Score::whole(stated.score))).collect();
            Problem {
                position: record.last().clone(),
                place: entries.place(),
                label: entries.label.clone(),
                stated,
                record,
            }
        })
    }

    fn batch_of<T>(&mut self, item: impl Fn(Reading<G>, &Self) -> T) -> Option<Vec<T>> {
        let mut batch = Vec::new();
        while batch.len() < MOST_AT_ONCE
            && let Some(reading) = self.next_sound(batch.is_empty())
        {
            batch.push(item(reading, self));
        }
        Some(batch).filter(|batch| !batch.is_empty() || self.label.error.is_some())
    }

    /// The exit status, or the usage error that ended the reading.
    pub(in crate::cli) fn finish(self) -> anyhow::Result<ExitCode> {
        match self.failure {
            Some(cause) => Err(usage(cause)),
            None if self.skipped == 0 => Ok(ExitCode::SUCCESS),
            None => Ok(if self.read == 0 { self.if_unreadable } else { ExitCode::FAILURE }),
        }
    }
}

impl<G: Notation> Iterator for Entries<G> {
    type Item = Reading<G>;

    fn next(&mut self) -> Option<Reading<G>> {
        self.next_sound(true)
    }
}
