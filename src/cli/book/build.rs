//! `reverses book build`.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::Context;

use super::{reproducible_settings, settings_as_flags};
use crate::book::growth::Frontier;
use crate::cli::engine_args::{EngineArgs, engine_flags};
use crate::cli::force::ForceArg;
use crate::cli::progress::counting_bar;
use crate::cli::{diagnostics::usage, interrupt};
use crate::engine::Engine;
use crate::output::{Lock, Mode, read_file};
use crate::reversi::book::{Book, PackedBook, SIGNATURE};

const DEFAULT_DEPTH: u32 = 18;
/// The most work that a crash can lose.
const SAVE_EVERY: Duration = Duration::from_secs(10);

/// Grow an opening book for modern Reversi by deep search
#[derive(clap::Args)]
#[command(after_help = "With no limit given, each position is searched to depth 18. The file is saved every few \
seconds and on Ctrl-C, and a book that is already there is continued.

Examples:
  reverses book build --out book.txt --positions 200 --depth 14
  reverses book build --out openings/book.bin --positions 150000 --depth 20 --threads 1")]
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
    #[command(flatten)]
    engine: EngineArgs,
}

pub(super) fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let settings = reproducible_settings(&args.engine, DEFAULT_DEPTH)?;
    let mut engine = Engine::new(&settings).map_err(usage)?;
    let file = args.force.claim(&args.out, Mode::Continue(SIGNATURE), false)?;
    let _lock = Lock::take(&args.out)?;
    let old = read_file(file.continued(false)?)?;
    let mut book = Book::read(&old).with_context(|| format!("can't continue {}", args.out.display()))?;
    let is_packed = PackedBook::begins(&old);
    let save = |book: &Book| {
        file.write(&if is_packed { book.packed() } else { book.to_string().into() }).map(|()| Instant::now())
    };
    let wanted = args.positions as usize;
    if book.len() < wanted {
        let command =
            format!("reverses book build --positions {wanted} --moves {}{}", args.moves, settings_as_flags(&settings));
        book.notes.push(format!("From position {}: {command}", book.len() + 1));
        let bar = counting_bar(wanted, "positions").with_position(book.len() as u64);
        // Catch interrupts before the first save, which shows other processes that the work has begun.
        let stop = interrupt::flag();
        let mut saved_at = save(&book)?;
        let mut frontier = Frontier::of(&book);
        while book.len() < wanted && frontier.grow(&mut book, &mut engine, args.moves.into(), stop) {
            bar.inc(1);
            if saved_at.elapsed() >= SAVE_EVERY {
                saved_at = save(&book)?;
            }
        }
        save(&book)?;
    }
    writeln!(anstream::stdout(), "The book has {} positions.", book.len())?;
    Ok(ExitCode::SUCCESS)
}
