//! `reverses book build`.

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::Context;

use super::{reproducible_settings, settings_as_flags};
use crate::book::growth::Growth;
use crate::book::paths::{Path, most_played_first, path_of};
use crate::cli::args::{FilterArgs, GameArgs};
use crate::cli::diagnostics::{note, usage};
use crate::cli::engine_args::{EngineArgs, engine_flags};
use crate::cli::force::ForceArg;
use crate::cli::input::{BoardReader, Input, ReadArgs};
use crate::cli::interrupt;
use crate::cli::progress::counting_bar;
use crate::engine::book::{Book, Heading, SIGNATURE};
use crate::engine::{Engine, Request};
use crate::game::Record;
use crate::games::{GameName, with_game};
use crate::output::{Lock, Mode, read_file};
use crate::playable::BoardGame;
use crate::study::repertoire::lines_of;
use crate::text::{grouped, that_apply};
use crate::tournament::Shard;

const DEFAULT_DEPTH: u32 = 18;
/// The most work that a crash can lose.
const SAVE_EVERY: Duration = Duration::from_secs(10);

/// Grow an opening book by deep search, for the modern rules
#[derive(clap::Args)]
#[command(after_help = "With no limit given, each position is searched to depth 18. The file is saved every few \
seconds and on Ctrl-C, and a book that is already there is continued.

Examples:
  reverses book build --out book.txt --positions 200 --depth 14
  reverses book build --out tiger.txt --from f5d6c3d3c4
  reverses book build --out club.txt --along club.pgn --positions 5000
  reverses book build --out cross.txt --game english --from '11-15 23-18'
  reverses book build --out part-1.txt --shard 1/2 --positions 20000")]
#[command(args = engine_flags("level depth time exact-at eval weight selective"))]
pub(super) struct Args {
    /// The book to make or to continue
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    force: ForceArg,
    /// Stop when the book has this many positions
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    positions: u32,
    /// How many of each position's best moves to keep
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..=60))]
    moves: u8,
    /// Grow only from the position after these moves: a transcript, or a file with one game
    #[arg(long, value_name = "MOVES")]
    from: Option<OsString>,
    /// First add the positions of these games and their variations, the most played first
    #[arg(long, value_name = "PATH", num_args = 1..)]
    along: Vec<PathBuf>,
    #[command(flatten)]
    filter: FilterArgs,
    /// How far to follow those games
    #[arg(long, value_name = "N", default_value_t = 30, requires = "along")]
    plies: usize,
    /// Grow only part I of N, for `book merge` to join
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// reversi (the default), english or polish
    #[arg(long, value_name = "GAME", hide_possible_values = true)]
    game: Option<GameName>,
    #[command(flatten)]
    engine: EngineArgs,
}

pub(super) fn run(args: &Args) -> anyhow::Result<ExitCode> {
    with_game!(args.game.unwrap_or_default(), |G| build::<G>(args))
}

fn build<G: BoardGame>(args: &Args) -> anyhow::Result<ExitCode> {
    let settings = reproducible_settings(&args.engine, DEFAULT_DEPTH)?;
    let mut engine = Engine::new(&settings).map_err(usage)?;
    let file = args.force.claim(&args.out, Mode::Continue(SIGNATURE), false)?;
    let _lock = Lock::take(&args.out)?;
    let old = read_file(file.continued(false)?)?;
    let mut book = Book::<G>::read(&old).with_context(|| format!("can't continue {}", args.out.display()))?;
    let save = |book: &Book<G>| file.write(&book.to_file(Heading::is_packed(&old))).map(|()| Instant::now());
    let (from, to_root) = root::<G>(args)?;
    let (games, status) = games::<G>(args, &to_root)?;
    let (wanted, shard) = (args.positions as usize, args.shard.unwrap_or(Shard::WHOLE));
    let extras = that_apply([
        (args.game.is_some(), format!(" --game {}", G::NAME)),
        (args.from.is_some(), format!(" --from '{}'", from.transcript())),
        (args.shard.is_some(), format!(" --shard {shard}")),
        (!games.is_empty(), format!(" --plies {}, along {} games", args.plies, grouped(games.len() as u64))),
    ]);
    let flags =
        format!("--positions {wanted} --moves {}{}{}", args.moves, settings_as_flags(&settings), extras.concat());
    let command = format!("reverses book build {flags}");
    if !book.notes.last().is_some_and(|note| note.ends_with(&command)) {
        book.notes.push(format!("From position {}: {command}", book.len() + 1));
    }
    let (had, root) = (book.len(), to_root[to_root.len() - 1]);
    let mut growth = Growth::new(book, to_root, most_played_first(games), shard);
    if growth.book().len() < wanted {
        let bar = counting_bar(wanted, "positions").with_position(growth.book().len() as u64);
        // Catch interrupts before the first save, which shows other processes that the work has begun.
        let request = Request { lines: args.moves.into(), stop: Some(interrupt::flag()), ..Request::default() };
        let mut saved_at = save(growth.book())?;
        while growth.book().len() < wanted
            && let Some(line) = growth.next_line()
        {
            let analysis = engine.search_both_parities(line.last(), &request);
            if interrupt::is_interrupted() {
                break;
            }
            growth.add(line, analysis.lines.iter().map(|line| (line.moves[0], line.score)));
            bar.inc(1);
            if saved_at.elapsed() >= SAVE_EVERY {
                saved_at = save(growth.book())?;
            }
        }
        save(growth.book())?;
    }
    writeln!(anstream::stdout(), "The book has {} positions.", growth.book().len())?;
    if had >= wanted {
        note("nothing was added, since --positions counts the whole book; give a greater number");
    } else if growth.book().entry(root).is_none() && !interrupt::is_interrupted() {
        note("the book has not reached the position of --from yet; give more --positions");
    }
    Ok(status)
}

impl Args {
    fn game(&self) -> GameArgs {
        GameArgs { game: Some(self.game.unwrap_or_default()), ..GameArgs::default() }
    }
}

/// The line that `--from` gives, and its path.
fn root<G: BoardGame>(args: &Args) -> anyhow::Result<(Record<G>, Path)> {
    let input = Input::of_positions(args.from.as_slice(), &args.game(), &ReadArgs::default())?;
    let line = input.only::<BoardReader<G>>(Some(G::Rules::default()))?.record;
    let path = path_of(&line).filter(|path| path.len() > line.moves().len());
    let refusal =
        "--from needs the moves from the usual start, as in f5d6c3, with no pass or king among them or to come";
    Ok((line, path.ok_or_else(|| usage(refusal))?))
}

/// The paths of the games in `--along` that go through the root. Bad records are reported and skipped.
fn games<G: BoardGame>(args: &Args, to_root: &Path) -> anyhow::Result<(Vec<Path>, ExitCode)> {
    let filter = args.filter.filter()?;
    if args.along.is_empty() && !filter.is_empty() {
        return Err(usage("--player, --year and --event choose among the games of --along; give that too"));
    } else if args.along.is_empty() {
        return Ok((Vec::new(), ExitCode::SUCCESS));
    }
    let mut entries =
        Input::of_archives(&args.along, &args.game(), &ReadArgs::default())?.entries::<G>(None).filtered(&filter);
    let paths = entries.by_ref().flat_map(|game| lines_of(&game)).filter_map(|line| path_of(&line));
    let paths = paths.filter(|path| path.get(to_root.len() - 1) == to_root.last());
    let games: Vec<Path> = paths.map(|path| path.into_iter().take(args.plies.saturating_add(1)).collect()).collect();
    let status = entries.finish()?;
    if games.is_empty() {
        return Err(usage("--along needs games from the usual start under the modern rules, and through any --from"));
    }
    Ok((games, status))
}
