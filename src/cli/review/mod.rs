//! `reverses review`.

mod dominoes;
mod graph;
mod json;
mod report;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{bail, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::args::{EngineArgs, GameArgs};
use super::force::ForceArg;
use super::input::{Entries, Input, ReadArgs};
use super::{interrupt, usage::usage};
use crate::engine::Engine;
use crate::game::Record;
use crate::games::with_game;
use crate::notation::Notation;
use crate::output::{Kind, Output, Writer};
use crate::review::html::Page;
use crate::review::summary::Players;
use crate::review::{self, Reviewable};
use crate::text::printable;

/// Score each move of a game and show the mistakes
#[derive(clap::Args)]
#[command(after_help = "\
With no limit given, a game takes a few seconds and is exact from 22 empty squares. A file of games
gets a line for each, and a summary for each player.

Examples:
  reverses review f5d6c3d3c4f4f6f3e6e7d7g6
  reverses review game.pgn --html review.html
  reverses review games.ggf --depth 8
  reverses review games.ggf --pick 3 --exact-at 24
  reverses review                  then paste the game")]
pub(super) struct Args {
    /// A transcript, files of games in any format, or - for stdin (the default)
    #[arg(value_name = "GAME")]
    games: Vec<OsString>,
    /// How many of the worst mistakes get a board
    #[arg(long, value_name = "N", default_value_t = 3)]
    mistakes: usize,
    /// Also write the review as a web page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    force: ForceArg,
    /// Print one line of JSON for each game
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    read: ReadArgs,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

pub(super) fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let input = Input::of_games(&args.games, &args.game, &args.read.for_whole_games())?;
    with_game!(input.game(), |G| review_input::<G>(args, input), |variant| {
        super::usage::refuse_flags(variant.title(), &[("--html", args.html.is_some())])?;
        dominoes::run(input.dominoes(variant, &args.game)?, args.engine.settings()?, args.mistakes, args.json)
    })
}

fn review_input<G: Reviewable + Notation>(args: &Args, input: Input) -> anyhow::Result<ExitCode> {
    let engine = Engine::<G>::new(&review::budgeted::<G>(&args.engine.settings()?)).map_err(usage)?;
    let html =
        args.html.as_deref().map(|path| args.force.claim(path, Kind::ReviewPage, input.reads(path))).transpose()?;
    let mut entries = input.entries::<G>(args.game.rules::<G>()?);
    let page = html.as_ref().map(Output::create).transpose()?.map(Page::new);
    let prints = !html.as_ref().is_some_and(Output::is_stdout);

    let mut run = Run { args, engine, done: 0, players: Players::default(), page, prints };
    let ended = run.review_all(&mut entries);
    if let Some((html, page)) = html.zip(run.page)
        && let Some(file) = page.finish()?
    {
        file.commit()?;
        if prints {
            let _ = writeln!(io::stderr(), "Wrote {}", printable(&html.path().to_string_lossy()));
        }
    }
    if run.done > 1 && !args.json && prints {
        writeln!(anstream::stdout(), "\n{}", report::players::<G>(&run.players.ranked()))?;
    }
    ended?;
    entries.finish()
}

struct Run<'a, G: Reviewable> {
    args: &'a Args,
    engine: Engine<G>,
    done: usize,
    players: Players,
    page: Option<Page<Writer>>,
    /// False when the page goes to stdout.
    prints: bool,
}

impl<G: Reviewable + Notation> Run<'_, G> {
    fn review_all(&mut self, entries: &mut Entries<G>) -> anyhow::Result<()> {
        while let Some(batch) = entries.next_batch() {
            let mut games = Vec::new();
            for (entry, place, number) in batch {
                if has_moves(&entry.record) {
                    games.push((number, entry.record));
                } else {
                    entries.skip_at(&place, "there are no moves to review; for a position, use `reverses analyze`");
                }
            }
            self.review_batch(&games)?;
            ensure!(!interrupt::has_come(), "interrupted");
        }
        Ok(())
    }

    fn review_batch(&mut self, games: &[(usize, Record<G>)]) -> anyhow::Result<()> {
        let bar = progress_bar(games.len());
        for (index, (number, record)) in games.iter().enumerate() {
            if games.len() > 1 {
                bar.set_message(format!("game {} of {}", index + 1, games.len()));
            }
            self.engine.clear();
            let advance = |_: &_, done, all| {
                bar.set_position(STEPS_PER_GAME * index as u64 + STEPS_PER_GAME * done as u64 / all as u64)
            };
            let Some(review) = review::review(&mut self.engine, record, interrupt::flag(), advance) else {
                bail!("interrupted after {} of {} games", self.done, self.done + games.len() - index);
            };
            let text = match () {
                _ if self.args.json => json::line(&review)?,
                _ if games.len() == 1 => report::game(&review, self.args.mistakes),
                _ => report::row(&review, *number, index == 0),
            };
            self.done += 1;
            self.players.add(&review);
            if let Some(page) = &mut self.page {
                // A page that lacks a part of a game must not be finished.
                page.add(&review).inspect_err(|_| self.page = None)?;
            }
            if index + 1 == games.len() {
                bar.finish_and_clear();
            }
            if !self.prints {
                continue;
            }
            match bar.suspend(|| writeln!(anstream::stdout(), "{text}")) {
                // The page is still wanted when nobody reads the text.
                Err(error) if self.args.html.is_some() && error.kind() == io::ErrorKind::BrokenPipe => {}
                printed => printed?,
            }
        }
        Ok(())
    }
}

fn has_moves<G: Reviewable>(record: &Record<G>) -> bool {
    record.steps().any(|(position, _)| position.forced_pass().is_none())
}

const STEPS_PER_GAME: u64 = 100;

fn progress_bar(games: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("Reviewing {bar:30} {percent:>3}%  {msg}").expect("the template is valid");
    ProgressBar::new(games as u64 * STEPS_PER_GAME).with_style(style).with_finish(ProgressFinish::AndClear)
}
