//! The POSITION, GAME and FILE arguments: text, files or stdin, read record by record.

mod entries;
mod origin;

use std::collections::VecDeque;
use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::ValueEnum;

pub(super) use self::entries::{Entries, Problem};
use self::origin::{Origin, origins};
use super::args::GameArgs;
use super::usage::usage;
use crate::game::Game;
use crate::game::Record;
use crate::games::{GameName, with_game};
use crate::notation::{Notation, Source};
use crate::text::printable;

/// What a command was asked to read.
pub(super) struct Input {
    origins: VecDeque<Origin>,
    /// The first origin, opened to see which game it holds.
    first: Option<Source<'static>>,
    game: GameName,
    /// Whether `game` comes from the first origin, and not from `--game`.
    guessed: bool,
    at_move: Option<usize>,
    /// The status when no record at all can be read.
    if_unreadable: ExitCode,
}

/// The flag that picks a position out of a game.
#[derive(clap::Args, Clone, Copy, Debug, Default, PartialEq)]
#[command(about = None, long_about = None)]
pub(super) struct MoveArg {
    /// Take each game as it stood after N moves, passes aside; 0 is its start
    #[arg(long = "move", value_name = "N")]
    number: Option<usize>,
}

impl Input {
    /// Positions, each to be answered as soon as it arrives. No words stand for `start`.
    pub(super) fn of_positions(words: &[OsString], game: &GameArgs) -> anyhow::Result<Self> {
        Ok(Self { if_unreadable: ExitCode::from(2), ..Self::open(origins(words, true)?, game.game)? })
    }

    /// Whole games, which a slow writer may deliver in pieces. No words stand for stdin.
    pub(super) fn of_games(words: &[OsString], game: &GameArgs) -> anyhow::Result<Self> {
        let live = io::stdin().is_terminal();
        Self::open(if words.is_empty() { vec![Origin::Stdin { live }] } else { origins(words, live)? }, game.game)
    }

    fn open(origins: Vec<Origin>, named: Option<GameName>) -> anyhow::Result<Self> {
        let mut first = origins[0].open().map_err(usage)?;
        let game = named.or_else(|| first.find_game(guess_game)).unwrap_or(GameName::Reversi);
        let (origins, guessed) = (origins.into(), named.is_none());
        Ok(Self { origins, first: Some(first), game, guessed, at_move: None, if_unreadable: ExitCode::FAILURE })
    }

    /// Opens an origin after the first, unless it is plainly about another game.
    fn open_next(&self, origin: &Origin) -> Result<Source<'static>, String> {
        let mut source = origin.open()?;
        let name = |game: GameName| with_game!(game, |G| <G as Game>::NAME);
        match source.find_game(guess_game).filter(|&game| self.guessed && game != self.game) {
            Some(other) => Err(format!(
                "{} holds {} games, and the first input {} ones; give each kind in a call of its own",
                origin.name(),
                name(other),
                name(self.game)
            )),
            None => Ok(source),
        }
    }

    pub(super) fn at_move(self, at: MoveArg) -> Self {
        Self { at_move: at.number, ..self }
    }

    /// The game that `--game` names, or else the one that the input is about.
    pub(super) fn game(&self) -> GameName {
        self.game
    }

    /// Refuses to write to a file that is being read.
    pub(super) fn spare(&self, output: &Path) -> anyhow::Result<()> {
        let is_output = |origin: &Origin| match origin {
            Origin::File(path) => same_file::is_same_file(path, output).unwrap_or(false),
            Origin::Stdin { .. } => same_file::Handle::stdin().ok() == same_file::Handle::from_path(output).ok(),
            Origin::Text(_) => false,
        };
        if output.is_file() && self.origins.iter().any(is_output) {
            return Err(usage(format!("{} is also the input; write to another file", output.display())));
        }
        Ok(())
    }

    /// `rules` are the ones that `--rules` names, if any.
    pub(super) fn entries<G: Notation>(self, rules: Option<G::Rules>) -> Entries<G> {
        Entries::new(self, rules)
    }

    /// The only game or position, for a command that takes one. Any fault is one of the call.
    pub(super) fn only<G: Notation>(self, rules: Option<G::Rules>) -> anyhow::Result<Record<G>> {
        let mut entries = self.entries::<G>(rules);
        let first = entries.try_next(true).transpose().map_err(usage)?;
        let record = first.ok_or_else(|| usage("there is no game or position to start from"))?.record;
        match entries.try_next(true) {
            Some(_) => Err(usage(format!("{}: only one game or position can be used here", entries.place()))),
            None => Ok(record),
        }
    }
}

/// Reversi is the default, so it is asked last.
fn guess_game(head: &str) -> Option<GameName> {
    GameName::value_variants().iter().rev().copied().find(|&name| with_game!(name, |G| Source::is_about::<G>(head)))
}

/// With stderr closed, the status is all that can be reported.
fn say(message: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(message));
}
