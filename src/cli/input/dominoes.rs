//! Iterates over the matches and positions of a domino game's input, and reports the bad records.

use std::io::Write;
use std::process::ExitCode;

use super::flags::Moment;
use super::origin::{Origin, say};
use super::problem::Label;
use super::sources::Sources;
use crate::cli::args::GameArgs;
use crate::cli::interrupt;
use crate::cli::usage::usage;
use crate::dominoes::notation::{Item, Reader, Wanted};
use crate::dominoes::rules::Variant;

/// A valid record, and where it came from.
pub(in crate::cli) struct Entry {
    pub(in crate::cli) item: Item,
    pub(in crate::cli) label: Label,
    pub(in crate::cli) place: String,
    pub(in crate::cli) damage: Option<crate::decode::Damage>,
}

/// The result of processing an entry. An inner error skips the entry; an outer error ends the command.
pub(in crate::cli) type Used = anyhow::Result<Result<(), String>>;

pub(in crate::cli) struct DominoEntries {
    sources: Sources,
    wanted: Wanted,
    if_unreadable: ExitCode,
    /// Whether a bad record gets a line of JSON on stdout.
    tells_bad_records: bool,
    records: usize,
    used: usize,
    skipped: usize,
}

impl DominoEntries {
    pub(super) fn new(
        sources: Sources,
        variant: Variant,
        game: &GameArgs,
        if_unreadable: ExitCode,
    ) -> anyhow::Result<Self> {
        game.domino_rules(variant)?;
        let wanted = Wanted { variant: game.game.map(|_| variant), seats: game.seats, target: game.target };
        Ok(Self { sources, wanted, if_unreadable, tells_bad_records: false, records: 0, used: 0, skipped: 0 })
    }

    pub(in crate::cli) fn telling_bad_records(self, tells: bool) -> Self {
        Self { tells_bad_records: tells, ..self }
    }

    /// Calls `work` on each entry as it arrives, and returns the exit status.
    pub(in crate::cli) fn for_each(mut self, mut work: impl FnMut(Entry) -> Used) -> anyhow::Result<ExitCode> {
        while let Some(opened) = self.sources.open_next() {
            match opened.and_then(|(origin, source)| {
                Ok((source.into_lines().map_err(|refusal| format!("{}: {refusal}", origin.name()))?, origin))
            }) {
                Ok((lines, origin)) => self.go_through(&origin, Reader::new(lines, self.wanted), &mut work)?,
                Err(cause) => self.report(cause)?,
            }
        }
        match self.sources.flags.pick {
            Some(pick) if pick as usize > self.records => Err(usage(format!(
                "--pick {pick} is past the end of the input, whose last record is number {}",
                self.records
            ))),
            _ if self.skipped == 0 => Ok(ExitCode::SUCCESS),
            _ => Ok(if self.used == 0 { self.if_unreadable } else { ExitCode::FAILURE }),
        }
    }

    fn go_through(
        &mut self,
        origin: &Origin,
        mut reader: Reader,
        work: &mut impl FnMut(Entry) -> Used,
    ) -> anyhow::Result<()> {
        let before = self.records;
        while let Some((line, read)) = reader.next() {
            self.records += 1;
            if self.sources.flags.pick.is_some_and(|pick| pick as usize != self.records) {
                continue;
            }
            let place = format!("{}, record {}, line {line}", origin.name(), self.records - before);
            let mut outcome = Ok(());
            match read.and_then(|item| self.moments(item)) {
                Ok(items) => {
                    for (moves_played, item) in items {
                        outcome = outcome.and(work(Entry {
                            item,
                            label: Label { record: self.records, moves_played, ..Label::default() },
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
            self.report(origin.holds_nothing("your tiles, a slash, and the turns so far"))?;
        }
        Ok(())
    }

    /// Applies `--move` to a record. With `--move all`, each item comes with the number of turns played so far.
    fn moments(&self, item: Item) -> Result<Vec<(Option<usize>, Item)>, String> {
        let Item::Match(record) = &item else { return Ok(vec![(None, item)]) };
        let cut = |count| record.cut_after(count).map(|cut| Item::Match(Box::new(cut)));
        match self.sources.flags.moment {
            None => Ok(vec![(None, item)]),
            Some(Moment::Every) => Ok((0..).map_while(|count| Some((Some(count), cut(count)?))).collect()),
            Some(Moment::After(count)) => cut(count)
                .map(|item| vec![(None, item)])
                .ok_or_else(|| format!("--move {count} is past the end of the match")),
        }
    }

    fn report(&mut self, message: String) -> anyhow::Result<()> {
        say(&format!("error: {message}"));
        self.skipped += 1;
        if self.tells_bad_records {
            let label = Label { record: self.records, error: Some(message), ..Label::default() };
            writeln!(std::io::stdout(), "{}", crate::text::json_line(&label)?)?;
        }
        Ok(())
    }
}
