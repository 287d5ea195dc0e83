//! The POSITION, GAME and FILE arguments: text, files or stdin, read record by record.

mod entries;
mod origin;
mod readers;
mod sources;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use serde::Serialize;
use serde_json::Value;

pub(super) use self::entries::Entries;
pub(super) use self::readers::{BoardReader, DominoReader, DominoRecord, RecordReader};
use self::sources::Sources;
use super::args::{GameArgs, check_readable};
use super::diagnostics::usage;
use crate::decode::{Encoding, encoding_named};
use crate::game::{Game, Record, Score};
use crate::games::GameName;
use crate::notation::Notation;
use crate::study::library;
use crate::text::joined;

/// What a command was asked to read.
pub(super) struct Input {
    sources: Sources,
    /// The exit status when no record at all can be read.
    unreadable_status: ExitCode,
}

impl Input {
    /// Positions, each to be answered as soon as it arrives. Empty `words` mean `start`.
    pub(super) fn of_positions(words: &[OsString], game: &GameArgs, flags: &ReadArgs) -> anyhow::Result<Self> {
        Ok(Self { sources: Sources::of_positions(words, game.game, flags)?, unreadable_status: ExitCode::from(2) })
    }

    /// Whole games, which a slow writer may deliver in pieces. Empty `words` mean stdin, and a folder its files.
    pub(super) fn of_games(words: &[OsString], game: &GameArgs, flags: &ReadArgs) -> anyhow::Result<Self> {
        let words = words.iter().map(unfolded).collect::<anyhow::Result<Vec<_>>>()?.concat();
        Ok(Self { sources: Sources::of_games(&words, game.game, flags)?, unreadable_status: ExitCode::FAILURE })
    }

    /// The games in files and folders.
    pub(super) fn of_archives(paths: &[PathBuf], game: &GameArgs, flags: &ReadArgs) -> anyhow::Result<Self> {
        check_readable(paths)?;
        Self::of_games(&files_under(paths)?, game, flags)
    }

    /// The game that `--game` names, or else the one detected in the input.
    pub(super) fn game(&self) -> GameName {
        self.sources.game
    }

    /// Whether `file` is one of the input files.
    pub(super) fn reads(&self, file: &Path) -> bool {
        self.sources.reads(file)
    }

    pub(super) fn records<R: RecordReader>(self, rules: R::Rules) -> Entries<R> {
        Entries::new(self.sources, rules, self.unreadable_status)
    }

    /// The records of a board game. `rules` are the ones that `--rules` names, if any.
    pub(super) fn entries<G: Notation>(self, rules: Option<G::Rules>) -> Entries<BoardReader<G>> {
        self.records(rules)
    }

    /// The only record, for a command that takes just one. Every error is a usage error.
    pub(super) fn only<R: RecordReader>(self, rules: R::Rules) -> anyhow::Result<R::Record> {
        let mut entries = self.records::<R>(rules);
        let first = entries.try_next(true).transpose().map_err(usage)?;
        let record = first.ok_or_else(|| usage("there is no game or position to start from"))?;
        if entries.try_next(true).is_some() {
            let place = entries.place();
            return Err(usage(format!("{place}: only one game or position can be used here; choose with --pick N")));
        }
        Ok(record)
    }
}

/// The files in `word` if it names a folder, and else the word itself.
fn unfolded(word: &OsString) -> anyhow::Result<Vec<OsString>> {
    if word != "start" && Path::new(word).is_dir() { files_under(&[word.into()]) } else { Ok(vec![word.clone()]) }
}

/// The files of games that `paths` name or contain. There must be some.
fn files_under(paths: &[PathBuf]) -> anyhow::Result<Vec<OsString>> {
    let files = library::files_under(paths);
    if files.is_empty() {
        let paths = joined(paths.iter().map(|path| path.display()), " or ");
        return Err(usage(format!("there are no files of games in {paths}; name a file, or a folder that has some")));
    }
    Ok(files.into_iter().map(Into::into).collect())
}

#[derive(clap::Args, Clone, Debug, Default, PartialEq)]
#[command(about = None, long_about = None)]
pub(super) struct ReadArgs {
    /// Take each game after N moves, not counting passes; 0 is its start, and all is every position
    #[arg(long = "move", value_name = "N|all", value_parser = at_move)]
    pub(super) at_move: Option<AtMove>,
    /// Take only the Nth game or position of the input, from 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pick: Option<u32>,
    /// The encoding of all the text files, such as windows-1252 or shift_jis [default: UTF-8]
    #[arg(long, value_name = "NAME", value_parser = encoding_named)]
    pub(super) encoding: Option<&'static Encoding>,
    /// The heading of a table's column of games or positions [default: the one that fits]
    #[arg(long, value_name = "HEADING")]
    pub(super) column: Option<String>,
}

/// Which positions of a game are wanted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum AtMove {
    After(usize),
    Every,
}

impl ReadArgs {
    /// Only the flags that say how to read a file, for a second input to which `--move` and `--pick` don't apply.
    pub(super) fn for_text(&self) -> Self {
        Self { at_move: None, pick: None, ..self.clone() }
    }

    /// The flags without `--move all`, for a command that visits every position of a game anyway.
    pub(super) fn for_whole_games(&self) -> Self {
        Self { at_move: self.at_move.filter(|&at_move| at_move != AtMove::Every), ..self.clone() }
    }
}

fn at_move(text: &str) -> Result<AtMove, &'static str> {
    let every = text.eq_ignore_ascii_case("all").then_some(AtMove::Every);
    every.or(text.parse().ok().map(AtMove::After)).ok_or("give a whole number from 0, or all")
}

/// What a command takes from a record, and where the record came from.
pub(super) struct Entry<T> {
    pub(super) item: T,
    /// For messages: "games.pgn, record 3, line 40".
    pub(super) place: String,
    pub(super) label: RecordLabel,
}

/// A position, with what its file says about it.
pub(super) struct Problem<G: Game> {
    pub(super) position: G,
    /// The game that leads to it.
    pub(super) record: Record<G>,
    /// Where it came from, for messages: "hard.obf, record 3, line 4".
    pub(super) place: String,
    pub(super) label: RecordLabel,
    /// Exact scores that the file states: of a move, or of the position itself.
    pub(super) stated: Vec<(Option<G::Move>, Score)>,
}

/// The fields that link a line of JSON output to its input record.
#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct RecordLabel {
    /// The record's number in the whole input, from 1. Bad records count too.
    pub(super) record: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<Value>,
    /// Under `--move all`, how many moves had been played.
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    moves_played: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}
