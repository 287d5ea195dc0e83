//! Iterates over the matches and positions of a domino game's input, and reports the bad records.

use std::io::Write;
use std::process::ExitCode;

use super::origin::{Origin, print_stderr};
use super::sources::Sources;
use super::{AtMove, RecordLabel};
use crate::cli::args::GameArgs;
use crate::cli::diagnostics::usage;
use crate::cli::interrupt;
use crate::dominoes::notation::{Item, PartialRules, Reader};
use crate::dominoes::rules::Variant;

/// A valid record, and where it came from.
pub(in crate::cli) struct Entry {
    pub(in crate::cli) item: Item,
    pub(in crate::cli) label: RecordLabel,
    pub(in crate::cli) place: String,
    pub(in crate::cli) damage: Option<crate::decode::Damage>,
}

/// The result of processing an entry. An inner error skips the entry; an outer error ends the command.
pub(in crate::cli) type EntryResult = anyhow::Result<Result<(), String>>;

pub(in crate::cli) struct DominoEntries {
    sources: Sources,
    wanted: PartialRules,
    unreadable_status: ExitCode,
    /// Whether a bad record gets a line of JSON on stdout.
    error_rows: bool,
    records: usize,
    used: usize,
    skipped: usize,
}

impl DominoEntries {
    pub(super) fn new(
        sources: Sources,
        variant: Variant,
        game: &GameArgs,
        unreadable_status: ExitCode,
    ) -> anyhow::Result<Self> {
        game.domino_rules(variant)?;
        let wanted = PartialRules { variant: game.game.map(|_| variant), seats: game.seats, target: game.target };
        Ok(Self { sources, wanted, unreadable_status, error_rows: false, records: 0, used: 0, skipped: 0 })
    }

    pub(in crate::cli) fn with_error_rows(self, enabled: bool) -> Self {
        Self { error_rows: enabled, ..self }
    }

    /// Calls `work` on each entry as it arrives, and returns the exit status.
    pub(in crate::cli) fn for_each(mut self, mut work: impl FnMut(Entry) -> EntryResult) -> anyhow::Result<ExitCode> {
        while let Some(opened) = self.sources.open_next() {
            match opened.and_then(|(origin, source)| {
                Ok((source.into_lines().map_err(|refusal| format!("{}: {refusal}", origin.name()))?, origin))
            }) {
                Ok((lines, origin)) => self.read_origin(&origin, Reader::new(lines, self.wanted), &mut work)?,
                Err(cause) => self.report(cause)?,
            }
        }
        match self.sources.flags.pick {
            Some(pick) if pick as usize > self.records => Err(usage(format!(
                "--pick {pick} is past the end of the input, whose last record is number {}",
                self.records
            ))),
            _ if self.skipped == 0 => Ok(ExitCode::SUCCESS),
            _ => Ok(if self.used == 0 { self.unreadable_status } else { ExitCode::FAILURE }),
        }
    }

    fn read_origin(
        &mut self,
        origin: &Origin,
        mut reader: Reader,
        work: &mut impl FnMut(Entry) -> EntryResult,
    ) -> anyhow::Result<()> {
        let before = self.records;
        while let Some((line, read)) = reader.next() {
            self.records += 1;
            if self.sources.flags.pick.is_some_and(|pick| pick as usize != self.records) {
                continue;
            }
            let place = format!("{}, record {}, line {line}", origin.name(), self.records - before);
            let mut outcome = Ok(());
            match read.and_then(|item| self.apply_move_flag(item)) {
                Ok(items) => {
                    for (moves_played, item) in items {
                        outcome = outcome.and(work(Entry {
                            item,
                            label: RecordLabel { record: self.records, moves_played, ..RecordLabel::default() },
                            place: place.clone(),
                            damage: reader.damage(),
                        })?);
                        anyhow::ensure!(!interrupt::is_interrupted(), "interrupted");
                    }
                }
                Err(cause) => outcome = Err(cause),
            }
            match outcome {
                Ok(()) => self.used += 1,
                Err(cause) if matches!(origin, Origin::Text(_)) => return Err(usage(cause)),
                Err(cause) => self.report(format!("{place}: {cause}"))?,
            }
        }
        if self.records == before {
            self.report(origin.empty_input_message("your tiles, a slash, and the turns so far"))?;
        }
        Ok(())
    }

    /// Applies `--move` to a record. With `--move all`, each item comes with the number of turns played so far.
    fn apply_move_flag(&self, item: Item) -> Result<Vec<(Option<usize>, Item)>, String> {
        let Item::Match(record) = &item else { return Ok(vec![(None, item)]) };
        let cut = |count| record.cut_after(count).map(|cut| Item::Match(Box::new(cut)));
        match self.sources.flags.at_move {
            None => Ok(vec![(None, item)]),
            Some(AtMove::Every) => Ok((0..).map_while(|count| Some((Some(count), cut(count)?))).collect()),
            Some(AtMove::After(count)) => cut(count)
                .map(|item| vec![(None, item)])
                .ok_or_else(|| format!("--move {count} is past the end of the match")),
        }
    }

    fn report(&mut self, message: String) -> anyhow::Result<()> {
        print_stderr(&format!("error: {message}"));
        self.skipped += 1;
        if self.error_rows {
            let label = RecordLabel { record: self.records, error: Some(message), ..RecordLabel::default() };
            writeln!(std::io::stdout(), "{}", crate::text::json_line(&label)?)?;
        }
        Ok(())
    }
}
