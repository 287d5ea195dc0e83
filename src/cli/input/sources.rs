//! The queue of a command's inputs, and detection of the game that they hold.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::Path;

use super::ReadArgs;
use super::origin::{Origin, origins};
use crate::cli::diagnostics::{note, usage};
use crate::games::{GameName, games_fitting};
use crate::notation::Source;

/// The files, the text or stdin, to be opened one by one.
pub(super) struct Sources {
    origins: VecDeque<Origin>,
    /// The first origin, opened to see which game it holds.
    first: Option<Source<'static>>,
    pub(super) game: GameName,
    /// Whether `game` comes from the first origin, and not from `--game`.
    guessed: bool,
    pub(super) flags: ReadArgs,
}

impl Sources {
    /// Empty `words` mean `start`.
    pub(super) fn of_positions(words: &[OsString], named: Option<GameName>, flags: &ReadArgs) -> anyhow::Result<Self> {
        Self::open(origins(words, true)?, named, flags)
    }

    /// Empty `words` mean stdin.
    pub(super) fn of_games(words: &[OsString], named: Option<GameName>, flags: &ReadArgs) -> anyhow::Result<Self> {
        let live = io::stdin().is_terminal();
        Self::open(if words.is_empty() { vec![Origin::Stdin { live }] } else { origins(words, live)? }, named, flags)
    }

    fn open(origins: Vec<Origin>, named: Option<GameName>, flags: &ReadArgs) -> anyhow::Result<Self> {
        let mut first = origins[0].open(flags).map_err(usage)?;
        let fitting = named.map_or_else(|| games_fitting(&mut first), |named| vec![named]);
        if let [game, other, ..] = fitting[..] {
            let (title, other) = (game.title(), other.name());
            note(&format!("the game is not named, so {title} is assumed; if that is wrong, add --game {other}"));
        }
        let game = fitting.first().copied().unwrap_or_default();
        Ok(Self { origins: origins.into(), first: Some(first), game, guessed: named.is_none(), flags: flags.clone() })
    }

    /// Opens the next origin. It is an error if the game was detected, and this origin clearly holds a different one.
    pub(super) fn open_next(&mut self) -> Option<Result<(Origin, Source<'static>), String>> {
        let origin = self.origins.pop_front()?;
        Some(self.first.take().map_or_else(|| self.open_later(&origin), Ok).map(|source| (origin, source)))
    }

    fn open_later(&self, origin: &Origin) -> Result<Source<'static>, String> {
        let mut source = origin.open(&self.flags)?;
        let fitting = if self.guessed { games_fitting(&mut source) } else { Vec::new() };
        match fitting.first().filter(|_| !fitting.contains(&self.game)) {
            Some(other) => Err(format!(
                "{} holds {} games, and the first input {} ones; give each kind in a call of its own",
                origin.name(),
                other.name(),
                self.game.name()
            )),
            None => Ok(source),
        }
    }

    /// Whether `output` is a file that is being read.
    pub(super) fn reads(&self, output: &Path) -> bool {
        let is_output = |origin: &Origin| match origin {
            Origin::File(path) => same_file::is_same_file(path, output).unwrap_or(false),
            Origin::Stdin { .. } => same_file::Handle::stdin().ok() == same_file::Handle::from_path(output).ok(),
            Origin::Text(_) => false,
        };
        output.is_file() && self.origins.iter().any(is_output)
    }
}
