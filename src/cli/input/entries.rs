//! Iterates over the records of a board game's input, and reports the bad ones.

use std::process::ExitCode;

use super::origin::{Origin, print_stderr};
use super::sources::Sources;
use super::{AtMove, Problem, RecordLabel};
use crate::cli::diagnostics::usage;
use crate::game::Score;
use crate::notation::{Format, Notation, Reader, Reading};

/// The most records in a batch. It bounds the memory used on an endless input.
const MAX_BATCH: usize = 1 << 16;

/// The records of an input. The iterator reports and skips bad records; `finish` returns the exit status.
pub(in crate::cli) struct Entries<G: Notation> {
    sources: Sources,
    rules: Option<G::Rules>,
    current: Option<(Origin, Reader<'static, G>)>,
    /// The number of records seen in the current origin, good or bad.
    found: usize,
    /// The label of the latest record.
    label: RecordLabel,
    /// With `--move all`, the game whose positions are being yielded.
    current_game: Option<Reading<G>>,
    /// The text after the last record of each origin that has ended, with that record's format.
    trailing_texts: Vec<(String, Option<Format>)>,
    /// Whether a bad record ends the batch. Its error is then kept in `label` for `take_bad_record`.
    error_rows: bool,
    /// Whether to reject a JSON request on stdin that has engine settings, which would seem to apply but be ignored.
    rejects_settings: bool,
    is_over: bool,
    /// A usage error, which ends the reading.
    failure: Option<String>,
    read: usize,
    skipped: usize,
    unreadable_status: ExitCode,
}

impl<G: Notation> Entries<G> {
    pub(super) fn new(sources: Sources, rules: Option<G::Rules>, unreadable_status: ExitCode) -> Self {
        Self {
            sources,
            rules,
            current: None,
            found: 0,
            label: RecordLabel::default(),
            current_game: None,
            trailing_texts: Vec::new(),
            error_rows: false,
            rejects_settings: false,
            is_over: false,
            failure: None,
            read: 0,
            skipped: 0,
            unreadable_status,
        }
    }

    /// If `enabled`, a bad record ends the batch, so that its error row is printed in input order.
    pub(in crate::cli) fn with_error_rows(self, enabled: bool) -> Self {
        Self { error_rows: enabled, ..self }
    }

    pub(in crate::cli) fn rejecting_settings(self) -> Self {
        Self { rejects_settings: true, ..self }
    }

    /// The bad record, if any, that ended the last batch.
    pub(in crate::cli) fn take_bad_record(&mut self) -> Option<RecordLabel> {
        self.label.error.take().map(|error| RecordLabel { error: Some(error), ..self.label.clone() })
    }

    /// Takes the trailing text of each file finished since the last call, with the format of that file's last game.
    pub(in crate::cli) fn take_trailing_texts(&mut self) -> Vec<(String, Option<Format>)> {
        std::mem::take(&mut self.trailing_texts)
    }

    /// The next record or its error. Unless `wait` is set, returns `None` if no record has begun to arrive.
    pub(in crate::cli) fn try_next(&mut self, wait: bool) -> Option<Result<Reading<G>, String>> {
        if let Some(reading) = self.next_position() {
            return Some(Ok(reading));
        }
        Some(self.picked(wait)?.and_then(|reading| {
            reading.notes.iter().for_each(|note| print_stderr(&format!("note: {}", self.with_location(note))));
            if self.rejects_settings && matches!(self.current, Some((Origin::Stdin { .. }, _))) {
                let has = |field: &str| reading.source.unread.has("fields", field);
                crate::notation::refuse_settings(has).map_err(|cause| self.with_location(&cause))?;
            }
            self.apply_move_flag(reading)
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
                reader.take_notes().iter().for_each(|note| print_stderr(&format!("note: {}, {note}", origin.name())));
                match read {
                    Some(read) => {
                        self.found += 1;
                        self.label = RecordLabel {
                            record: self.label.record + 1,
                            id: reader.id().cloned(),
                            ..RecordLabel::default()
                        };
                        return Some(read.map_err(|error| self.with_location(error.cause())));
                    }
                    None if !wait => return None,
                    None if self.found == 0 => {
                        self.found = 1;
                        return Some(Err(origin.empty_input_message(G::TO_TYPE)));
                    }
                    None => {
                        self.trailing_texts.extend(Some(reader.take_text_after()).filter(|(text, _)| !text.is_empty()))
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

    fn apply_move_flag(&mut self, reading: Reading<G>) -> Result<Reading<G>, String> {
        let played = || reading.record.steps().filter(|(position, _)| position.forced_pass().is_none()).count();
        match self.sources.flags.at_move {
            None => Ok(reading),
            Some(AtMove::Every) if reading.record.moves().is_empty() => Ok(reading),
            Some(AtMove::Every) => {
                self.current_game = Some(reading.clone());
                Ok(self.next_position().unwrap_or(reading))
            }
            Some(AtMove::After(count)) => reading.cut_after(count).ok_or_else(|| {
                self.with_location(&format!("--move {count} is past the end of the game, which has {} moves", played()))
            }),
        }
    }

    /// With `--move all`, the next position of the current game.
    fn next_position(&mut self) -> Option<Reading<G>> {
        let count = self.label.moves_played.map_or(0, |count| count + 1);
        let reading = self.current_game.as_ref()?.cut_after(count);
        self.label.moves_played = reading.as_ref().map(|_| count);
        self.current_game.take_if(|_| reading.is_none());
        // Only the first position keeps the text that came before the game.
        self.current_game.iter_mut().for_each(|game| game.source.text_before.clear());
        reading
    }

    fn is_literal_text(&self) -> bool {
        matches!(self.current, Some((Origin::Text(_), _)))
    }

    fn with_location(&self, cause: &str) -> String {
        if self.is_literal_text() && self.found == 1 { cause.into() } else { format!("{}: {cause}", self.place()) }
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
        self.report(&self.with_location(&cause.to_string()));
    }

    /// As `skip`, for a record of a batch.
    pub(in crate::cli) fn skip_at(&mut self, place: &str, cause: &str) {
        self.report(&format!("{place}: {cause}"));
    }

    fn report(&mut self, message: &str) {
        print_stderr(&format!("error: {message}"));
        self.skipped += 1;
    }

    fn next_valid(&mut self, wait: bool) -> Option<Reading<G>> {
        while self.failure.is_none() {
            match self.try_next(wait)? {
                Ok(entry) => {
                    self.read += 1;
                    return Some(entry);
                }
                Err(message) if self.is_literal_text() || self.failure.is_some() => self.failure = Some(message),
                Err(message) if self.error_rows => {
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
        while batch.len() < MAX_BATCH
            && let Some(reading) = self.next_valid(batch.is_empty())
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
            None => Ok(if self.read == 0 { self.unreadable_status } else { ExitCode::FAILURE }),
        }
    }
}

impl<G: Notation> Iterator for Entries<G> {
    type Item = Reading<G>;

    fn next(&mut self) -> Option<Reading<G>> {
        self.next_valid(true)
    }
}
