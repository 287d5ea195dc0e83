//! The POSITION, GAME and FILE arguments: text, files or stdin, read record by record.

mod dominoes;
mod entries;
mod flags;
mod origin;
mod problem;
mod sources;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

pub(super) use self::dominoes::DominoEntries;
pub(super) use self::entries::Entries;
pub(super) use self::flags::{Moment, ReadArgs};
pub(super) use self::origin::say;
pub(super) use self::problem::{Label, Problem};
use self::sources::Sources;
use super::args::GameArgs;
use super::usage::usage;
use crate::dominoes::rules::Variant;
use crate::games::GameName;
use crate::notation::{Notation, Reading};

/// What a command was asked to read.
pub(super) struct Input {
    sources: Sources,
    /// The exit status when no record at all can be read.
    if_unreadable: ExitCode,
}

impl Input {
    /// Positions, each to be answered as soon as it arrives. Empty `words` mean `start`.
    pub(super) fn of_positions(words: &[OsString], game: &GameArgs, flags: &ReadArgs) -> anyhow::Result<Self> {
        Ok(Self { sources: Sources::of_positions(words, game.game, flags)?, if_unreadable: ExitCode::from(2) })
    }

    /// Whole games, which a slow writer may deliver in pieces. Empty `words` mean stdin.
    pub(super) fn of_games(words: &[OsString], game: &GameArgs, flags: &ReadArgs) -> anyhow::Result<Self> {
        Ok(Self { sources: Sources::of_games(words, game.game, flags)?, if_unreadable: ExitCode::FAILURE })
    }

    /// The game that `--game` names, or else the one detected in the input.
    pub(super) fn game(&self) -> GameName {
        self.sources.game
    }

    /// Whether `file` is one of the input files.
    pub(super) fn reads(&self, file: &Path) -> bool {
        self.sources.include(file)
    }

    /// `rules` are the ones that `--rules` names, if any.
    pub(super) fn entries<G: Notation>(self, rules: Option<G::Rules>) -> Entries<G> {
        Entries::new(self.sources, rules, self.if_unreadable)
    }

    /// As `entries`, for a domino game.
    pub(super) fn dominoes(self, variant: Variant, game: &GameArgs) -> anyhow::Result<DominoEntries> {
        DominoEntries::new(self.sources, variant, game, self.if_unreadable)
    }

    /// The only game or position, for a command that takes just one. Every error is a usage error.
    pub(super) fn only<G: Notation>(self, rules: Option<G::Rules>) -> anyhow::Result<Reading<G>> {
        let mut entries = self.entries::<G>(rules);
        let first = entries.try_next(true).transpose().map_err(usage)?;
        let reading = first.ok_or_else(|| usage("there is no game or position to start from"))?;
        if entries.try_next(true).is_some() {
            let place = entries.place();
            return Err(usage(format!("{place}: only one game or position can be used here; choose with --pick N")));
        }
        Ok(reading)
    }
}
