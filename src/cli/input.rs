//! The POSITION, GAME and FILE arguments: text, files or stdin, read record by record.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Cursor, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::ValueEnum;

use super::args::{GameArgs, GameName, with_game};
use super::{interrupt, usage};
use crate::game::{Game, Score};
use crate::notation::{Entry, Notation, Place, Reader, Source};
use crate::record::Record;
use crate::text::{joined, printable, quoted};

/// Bounds the memory that an endless list of positions takes.
const MOST_AT_ONCE: usize = 1 << 16;

/// What a command was asked to read.
pub(super) struct Input {
    origins: VecDeque<Origin>,
    /// The first origin, opened to see which game it holds.
    first: Option<Source<'static>>,
    game: GameName,
    at_move: Option<usize>,
    /// The status when no record at all can be read.
    if_unreadable: ExitCode,
}

#[derive(Clone)]
enum Origin {
    /// With `live`, a record is answered without waiting to see whether more lines belong to it.
    Stdin {
        live: bool,
    },
    File(PathBuf),
    Text(String),
}

/// The flag that picks a position out of a game.
#[derive(clap::Args, Clone, Copy, Debug, Default, PartialEq)]
#[command(about = None, long_about = None)]
pub(super) struct MoveArg {
    /// Take each game as it stood after N moves, passes aside; 0 is its start
    #[arg(long = "move", value_name = "N")]
    number: Option<usize>,
}

/// A position, with what its file says about it.
pub(super) struct Problem<G: Game> {
    pub(super) position: G,
    /// Where it came from, for messages: "hard.obf, record 3, line 4".
    pub(super) place: String,
    /// Exact scores that the file states: of a move, or of the position itself.
    pub(super) stated: Vec<(Option<G::Move>, Score)>,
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
        let is_about = |head: &str, name: GameName| with_game!(name, |G| Source::is_about::<G>(head));
        // Reversi is the default, so it is asked last.
        let guess = |head: &str| GameName::value_variants().iter().rev().copied().find(|&name| is_about(head, name));
        let game = named.or_else(|| first.find_game(guess)).unwrap_or(GameName::Reversi);
        Ok(Self { origins: origins.into(), first: Some(first), game, at_move: None, if_unreadable: ExitCode::FAILURE })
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
        Entries { input: self, rules, current: None, found: 0, failure: None, read: 0, skipped: 0 }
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

/// The words are files if the first one is. Otherwise they are one text, as an unquoted transcript is.
fn origins(words: &[OsString], live: bool) -> anyhow::Result<Vec<Origin>> {
    let is_file = |word: &OsString| word == "-" || word != "start" && Path::new(word).exists() || looks_like_path(word);
    if !words.first().is_some_and(is_file) {
        let text = joined(words.iter().map(|word| word.to_string_lossy()), " ");
        return Ok(vec![Origin::Text(if words.is_empty() { "start".into() } else { text })]);
    }
    let origin = |word: &OsString| match std::fs::metadata(word) {
        _ if word == "-" => Ok(Origin::Stdin { live }),
        Ok(found) if found.is_dir() => Err(usage(format!("{} is a folder; name the files in it", word.display()))),
        Ok(_) => Ok(Origin::File(word.into())),
        Err(cause) => Err(usage(format!("can't read {}: {cause}", word.display()))),
    };
    words.iter().map(origin).collect()
}

/// A missing `games/f5d6.txt` must not be taken for the moves in its name.
fn looks_like_path(word: &OsString) -> bool {
    let suffix = Path::new(word).extension().and_then(|suffix| suffix.to_str()).unwrap_or_default();
    let has_suffix = (2..=5).contains(&suffix.len()) && suffix.bytes().all(|letter| letter.is_ascii_alphabetic());
    let text = word.to_string_lossy();
    let is_long = text.len() >= 64 && !text.contains(['/', '\\']);
    has_suffix && suffix != "pass" && !is_long && !text.contains('\n')
        || ["/", "./", "../", "~/"].iter().any(|root| text.starts_with(root))
}

impl Origin {
    fn open(&self) -> Result<Source<'static>, String> {
        Ok(match self {
            Self::Stdin { live } => {
                if io::stdin().is_terminal() {
                    let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
                    say(&format!("Type or paste games or positions; {end} ends the input."));
                }
                if *live { Source::live(io::stdin(), interrupt::has_come) } else { Source::new(io::stdin(), None) }
            }
            Self::File(path) => {
                let file = File::open(path).map_err(|cause| format!("can't read {}: {cause}", path.display()))?;
                Source::new(file, Some(path.clone()))
            }
            Self::Text(text) => Source::new(Cursor::new(text.clone()), None),
        })
    }

    fn name(&self) -> String {
        match self {
            Self::Stdin { .. } => "stdin".into(),
            Self::File(path) => path.display().to_string(),
            Self::Text(text) => quoted(text.trim()),
        }
    }

    fn holds_nothing(&self) -> String {
        match self {
            Self::Text(_) => format!(
                "{} is not a file, a board or a game; give 64 cells of X, O and - and the side to move, or moves such as f5d6",
                self.name()
            ),
            _ => format!("{} holds no game or position", self.name()),
        }
    }
}

/// The records of an [`Input`]. As an iterator it reports each bad one and goes on; `finish` gives the status.
pub(super) struct Entries<G: Notation> {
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
    pub(super) fn try_next(&mut self, wait: bool) -> Option<Result<Entry<G>, String>> {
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
                        return Some(Err(origin.holds_nothing()));
                    }
                    None => {}
                }
            }
            let origin = self.input.origins.pop_front()?;
            match self.input.first.take().map_or_else(|| origin.open(), Ok) {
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
    pub(super) fn place(&self) -> String {
        match &self.current {
            Some((origin, reader)) if reader.place() == Place::default() => origin.name(),
            Some((origin, reader)) => format!("{}, {}", origin.name(), reader.place()),
            None => String::new(),
        }
    }

    /// Reports that the latest record, though sound, could not be used.
    pub(super) fn skip(&mut self, cause: impl std::fmt::Display) {
        self.report(&self.blame(&cause.to_string()));
    }

    /// As `skip`, for a record of a batch.
    pub(super) fn skip_at(&mut self, place: &str, cause: &str) {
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
    pub(super) fn next_batch(&mut self) -> Option<Vec<(Entry<G>, String)>> {
        let mut batch = Vec::new();
        while batch.len() < MOST_AT_ONCE
            && let Some(entry) = self.next_sound(batch.is_empty())
        {
            batch.push((entry, self.place()));
        }
        Some(batch).filter(|batch| !batch.is_empty())
    }

    /// As `next_batch`, for a command that wants each record's last position.
    pub(super) fn next_problems(&mut self) -> Option<Vec<Problem<G>>> {
        let problem = |(Entry { record, stated, .. }, place): (Entry<G>, String)| {
            let stated = stated.iter().map(|stated| (stated.after, Score::whole(stated.score))).collect();
            Problem { position: record.last().clone(), place, stated }
        };
        Some(self.next_batch()?.into_iter().map(problem).collect())
    }

    /// The status that the reading calls for.
    pub(super) fn finish(self) -> anyhow::Result<ExitCode> {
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

/// With stderr closed, the status is all that can be reported.
fn say(message: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(message));
}
