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

use super::args::{FilterArgs, GameArgs};
use super::convert::export::Exporter;
use super::diagnostics::{print_stderr, usage};
use super::engine_args::{EngineArgs, engine_flags};
use super::force::ForceArg;
use super::input::{BoardReader, Entries, Entry, Input, ReadArgs, RecordReader};
use super::interrupt;
use super::progress::progress_bar;
use crate::games::with_game;
use crate::notation::{self, Format, Notation, Reading};
use crate::output::{Mode, Output, Writer};
use crate::playable::BoardGame;
use crate::playable::starts::{RANDOM_MOVES, random_moves};
use crate::review::annotated::annotate;
use crate::review::html::{self, Page};
use crate::review::season::Season;
use crate::review::summary::Players;
use crate::review::{Progress, Review, Reviewer, Scope};
use crate::study::filter::Filter;

/// Score each move of a game and show the mistakes
#[derive(clap::Args)]
#[command(after_help = "\
With no limit given, a game takes a few seconds: a quick pass, then deeper searches where it was decided.
A limit such as --depth holds for every position instead. A file of games gets a line for each, and a
summary for each player.

Examples:
  reverses review f5d6c3d3c4f4f6f3e6e7d7g6
  reverses review game.pgn --html review.html
  reverses review xot.pgn --given 8 --annotate notes.pgn
  reverses review games.ggf --depth 8
  reverses review games.ggf --player 'Ann Lee' --year 2024
  reverses review games.ggf --pick 3 --effort 10
  reverses review                  then paste the game")]
#[command(args = engine_flags("level depth time exact-at eval weight book seed selective tables policy memory"))]
pub(super) struct Args {
    /// A transcript, files or folders of games in any format, or - for stdin (the default)
    #[arg(value_name = "GAME")]
    games: Vec<OsString>,
    /// Leave out the first N moves, which neither player chose; each side's move counts as one [default: those of a
    /// random start in a saved game]
    #[arg(long, value_name = "N")]
    given: Option<usize>,
    /// How many of the worst mistakes get a board
    #[arg(long, value_name = "N", default_value_t = 3)]
    mistakes: usize,
    /// Search with this many times the usual nodes
    #[arg(long, value_name = "TIMES", value_parser = effort)]
    effort: Option<f64>,
    /// Also write the review as a web page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Also write the games with the review as comments and variations: PGN or PDN, or SGF for a name in .sgf
    #[arg(long, value_name = "FILE")]
    annotate: Option<PathBuf>,
    #[command(flatten)]
    force: ForceArg,
    /// Print one line of JSON for each game
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    filter: FilterArgs,
    #[command(flatten)]
    read: ReadArgs,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

fn effort(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|times| (0.01..=1e6).contains(times)).ok_or("give a number from 0.01 to 1000000")
}

pub(super) fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let input = Input::of_games(&args.games, &args.game, &args.read.for_whole_games())?;
    with_game!(input.game(), |G| review_input::<G>(args, input), |variant| dominoes::review(args, input, variant))
}

/// How one kind of game is reviewed.
trait GameReviewer {
    type Reader: RecordReader;
    type Game;

    /// The game in `record`, or why there is nothing to review.
    fn accept(&self, record: <Self::Reader as RecordReader>::Record) -> Result<Self::Game, String>;

    /// The report on `games[index]`, or `None` after an interrupt. `progress` is told the share that is done.
    fn review(
        &mut self,
        games: &[Entry<Self::Game>],
        index: usize,
        progress: &dyn Fn(f64),
    ) -> anyhow::Result<Option<String>>;

    fn print(&self, report: &str) -> io::Result<()> {
        writeln!(anstream::stdout(), "{report}")
    }
}

fn review_all<V: GameReviewer>(reviewer: &mut V, entries: &mut Entries<V::Reader>) -> anyhow::Result<()> {
    let mut earlier = 0;
    while let Some(games) = entries.next_batch(|record| reviewer.accept(record)) {
        let bar = progress_bar(games.len() as u64 * STEPS_PER_GAME, "Reviewing {bar:30} {percent:>3}%  {msg}");
        for index in 0..games.len() {
            if games.len() > 1 {
                bar.set_message(format!("game {} of {}", index + 1, games.len()));
            }
            let progress = |share| bar.set_position((STEPS_PER_GAME as f64 * (index as f64 + share)) as u64);
            let Some(report) = reviewer.review(&games, index, &progress)? else {
                bail!("interrupted after {} of {} games", earlier + index, earlier + games.len());
            };
            if index + 1 == games.len() {
                bar.finish_and_clear();
            }
            bar.suspend(|| reviewer.print(&report))?;
        }
        earlier += games.len();
        ensure!(!interrupt::is_interrupted(), "interrupted");
    }
    Ok(())
}

fn review_input<G: BoardGame>(args: &Args, input: Input) -> anyhow::Result<ExitCode> {
    if args.html.is_some() && args.html == args.annotate {
        return Err(usage("--html and --annotate name the same file; give each its own"));
    }
    let (settings, filter) = (args.engine.settings()?, args.filter.filter()?);
    if args.effort.is_some() && (settings.has_limit() || settings.level.is_some()) {
        return Err(usage(
            "--effort scales the review's own budget, which a limit or a level replaces; give one of them",
        ));
    }
    let scope = Scope { effort: args.effort.unwrap_or(1.0), every_move: args.html.is_some() };
    let reviewer = Reviewer::<G>::new(&settings, scope).map_err(usage)?;
    let html = args
        .html
        .as_deref()
        .map(|path| args.force.claim(path, Mode::Refresh(html::signature()), input.reads(path)))
        .transpose()?;
    let annotated = args.annotate.as_deref().map(|path| args.force.claim(path, Mode::Once, input.reads(path)));
    let annotated = annotated.transpose()?;
    let annotator = annotated.as_ref().map(Annotator::new::<G>).transpose()?;
    let mut entries = input.entries::<G>(args.game.rules::<G>()?).filtered(&filter);
    let page = html.as_ref().map(Output::create).transpose()?.map(Page::new);
    let prints = !html.iter().chain(&annotated).any(Output::is_stdout);

    let (players, season) = Default::default();
    let mut run = ReviewRun { args, filter, reviewer, done: 0, players, season, page, annotator, prints };
    let ended = review_all(&mut run, &mut entries);
    let texts = entries.take_trailing_texts();
    let annotated_file = run.annotator.map(|annotator| annotator.finish::<G>(texts)).transpose()?.flatten();
    let whose = run.filter.player.as_deref().filter(|_| run.done > 1).map(|player| (player, &run.season));
    let files = [run.page.map(|page| page.finish::<G>(whose)).transpose()?.flatten(), annotated_file];
    let mut written = Vec::new();
    for (output, file) in [html, annotated].into_iter().zip(files).filter_map(|(output, file)| output.zip(file)) {
        file.commit()?;
        written.extend(prints.then(|| format!("Wrote {}", output.path().display())));
    }
    if run.done > 1 && !args.json && prints {
        let summary = match whose {
            Some((player, season)) => report::season::<G>(season, player),
            None => report::players::<G>(&run.players.ranked()),
        };
        writeln!(anstream::stdout(), "\n{summary}")?;
    }
    written.iter().for_each(|news| print_stderr(news));
    ended?;
    entries.finish()
}

struct ReviewRun<'a, G: BoardGame> {
    args: &'a Args,
    filter: Filter,
    reviewer: Reviewer<G>,
    done: usize,
    players: Players,
    /// Of the player that the filter names.
    season: Season,
    page: Option<Page<Writer>>,
    annotator: Option<Annotator>,
    /// Whether to print the report. False when an output file goes to stdout.
    prints: bool,
}

impl<G: BoardGame> GameReviewer for ReviewRun<'_, G> {
    type Reader = BoardReader<G>;
    type Game = Reading<G>;

    fn accept(&self, reading: Reading<G>) -> Result<Reading<G>, String> {
        match self.given(&reading) {
            given if reading.record.moves_played() > given => Ok(reading),
            0 => Err("there are no moves to review; for a position, use `reverses analyze`".into()),
            _ => Err("there are no moves to review after those that are --given".into()),
        }
    }

    fn review(
        &mut self,
        games: &[Entry<Reading<G>>],
        index: usize,
        progress: &dyn Fn(f64),
    ) -> anyhow::Result<Option<String>> {
        let Entry { item: reading, label, .. } = &games[index];
        let advance = |step: Progress<G>| {
            if let Progress::Share(share) = step {
                progress(share);
            }
        };
        let Some(review) = self.reviewer.review(&reading.record, self.given(reading), interrupt::flag(), advance)
        else {
            return Ok(None);
        };
        self.done += 1;
        self.players.add(&review);
        if let Some(side) = self.filter.colour_in(&reading.record) {
            self.season.add(&review, side);
        }
        self.write_to_files(&review, reading)?;
        Ok(Some(match games.len() {
            _ if self.args.json => json::line(&review)?,
            1 => report::game(&review, self.args.mistakes),
            _ => report::row(&review, label.record, index == 0),
        }))
    }

    fn print(&self, report: &str) -> io::Result<()> {
        let writes_files = self.page.is_some() || self.annotator.is_some();
        match if self.prints { writeln!(anstream::stdout(), "{report}") } else { Ok(()) } {
            // Keep writing the output files even if stdout is closed.
            Err(error) if writes_files && error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            printed => printed,
        }
    }
}

impl<G: BoardGame> ReviewRun<'_, G> {
    fn given(&self, reading: &Reading<G>) -> usize {
        self.args.given.unwrap_or_else(|| random_moves(reading.record.tag(RANDOM_MOVES)))
    }

    /// Adds the game to the output files. A file whose write fails is dropped, so that it is not committed with a
    /// partial game.
    fn write_to_files(&mut self, review: &Review<G>, reading: &Reading<G>) -> anyhow::Result<()> {
        if let Some(annotator) = &mut self.annotator {
            annotator.add(review, reading).inspect_err(|_| self.annotator = None)?;
        }
        if let Some(mut page) = self.page.take() {
            reading.check_text()?;
            page.add(review)?;
            self.page = Some(page);
        }
        Ok(())
    }
}

const STEPS_PER_GAME: u64 = 100;

/// Writes the games for `--annotate`, with their reviews as comments and variations.
struct Annotator(Exporter<Writer>);

impl Annotator {
    /// Uses the format that the file's extension names, or else the game's fullest format.
    fn new<G: Notation>(output: &Output) -> anyhow::Result<Self> {
        let ending = output.path().extension().unwrap_or_default();
        let named = Format::ALL.into_iter().find(|format| ending.eq_ignore_ascii_case(format.name()));
        let own = notation::lossless_format::<G>();
        let format = named.unwrap_or(own);
        if !format.supports_variations() || !G::FORMATS.contains(&format) {
            let (named, own) = (format.name(), own.name());
            return Err(usage(format!("{named} can't hold a review of {}; end the file's name in .{own}", G::NAME)));
        }
        Ok(Self(Exporter::new(format, output.create()?)))
    }

    fn add<G: BoardGame>(&mut self, review: &Review<G>, read: &Reading<G>) -> anyhow::Result<()> {
        let mut tree = read.to_tree();
        annotate(review, &mut tree);
        Ok(self.0.add(&read.with_tree(tree), notation::write_whole)??)
    }

    /// Appends `texts`, the trailing text of the input files. Returns `None` if no game was written.
    fn finish<G: Notation>(mut self, texts: Vec<(String, Option<Format>)>) -> std::io::Result<Option<Writer>> {
        self.0.add_texts(texts)?;
        self.0.warn(notation::lossless_format::<G>());
        Ok((self.0.written > 0).then_some(self.0.out))
    }
}
