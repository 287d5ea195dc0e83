//! `reverses convert`.

use std::ffi::OsString;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::args::GameArgs;
use super::input::{Entries, Input, ReadArgs, say};
use super::interrupt;
use crate::atomic_file::AtomicFile;
use crate::games::with_game;
use crate::notation::{self, Format, Notation, Reading};

/// Write games in another format
#[derive(clap::Args)]
#[command(after_help = "\
The input's format is told from its content: transcripts, boards, problem files, score sheets, tables, GGF,
PGN, SGF, WTHOR, PDN, saved games and tournament journals. A bad record is reported and skipped, and the status is 1.
Comments and variations are kept in pgn, pdn and sgf.

Examples:
  reverses convert WTH_2024.wtb --to pgn --out 2024.pgn
  reverses convert f5d6c3d3c4 --to ggf
  reverses convert games.ggf --to obf --move 40
  reverses convert run.jsonl --to transcript")]
pub(super) struct Args {
    /// Files of games, - for stdin, or a game itself
    #[arg(value_name = "FILE", required = true)]
    files: Vec<OsString>,
    /// The format to write; obf is each game's last position, and sheet a numbered board
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = format_parser())]
    to: Format,
    /// Write to this file instead of stdout
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    read: ReadArgs,
    #[command(flatten)]
    game: GameArgs,
}

fn format_parser() -> impl TypedValueParser<Value = Format> {
    let named = |name: String| Format::ALL.into_iter().find(|format| format.name().eq_ignore_ascii_case(&name));
    PossibleValuesParser::new(Format::ALL.map(Format::name)).try_map(move |name| named(name).ok_or("no such format"))
}

pub(super) fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let input = Input::of_games(&args.files, &args.game, &args.read)?;
    if let Some(out) = &args.out {
        input.spare(out)?;
    }
    with_game!(input.game(), |G| convert::<G>(args, input))
}

fn convert<G: Notation>(args: &Args, input: Input) -> anyhow::Result<ExitCode> {
    notation::check_format::<G>(args.to)?;
    let from_stdin = args.files.iter().any(|file| file == "-");
    let mut entries = input.entries::<G>(args.game.rules::<G>()?);
    match &args.out {
        Some(path) => write_file(&mut entries, args.to, path)?,
        // Whoever feeds or watches the program wants each game as it comes.
        None if from_stdin || io::stdout().is_terminal() => {
            write_all(&mut entries, args.to, &mut io::stdout().lock(), &AtomicBool::new(false))?;
        }
        None => {
            let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
            write_all(&mut entries, args.to, &mut out, &AtomicBool::new(false))?;
        }
    }
    entries.finish()
}

/// Leaves an old file as it was unless there is something to put in its place.
fn write_file<G: Notation>(entries: &mut Entries<G>, format: Format, path: &Path) -> anyhow::Result<()> {
    let context = || format!("can't write {}", path.display());
    let mut file = AtomicFile::create(path).with_context(context)?;
    let stop = interrupt::flag();
    let written = write_all(entries, format, &mut file, stop).with_context(context)?;
    ensure!(!stop.load(Ordering::Relaxed), "interrupted; {} was not written", path.display());
    if written > 0 {
        file.commit().with_context(context)?;
    }
    Ok(())
}

/// Returns the number of games written.
fn write_all<G: Notation>(
    entries: &mut Entries<G>,
    format: Format,
    out: &mut impl Write,
    stop: &AtomicBool,
) -> io::Result<usize> {
    let (mut text, mut written, mut stripped) = (String::new(), 0, 0);
    while let Some(Reading { record, tree, .. }) = entries.next().filter(|_| !stop.load(Ordering::Relaxed)) {
        text.clear();
        let outcome = match &tree {
            Some(tree) => notation::write_tree(&record.tags, tree, format, &mut text),
            None => notation::write(&record, format, &mut text),
        };
        match outcome {
            Ok(()) => {
                out.write_all(text.as_bytes())?;
                written += 1;
                stripped += usize::from(tree.is_some() && !format.holds_trees());
            }
            Err(cause) => entries.skip(cause),
        }
    }
    if let Some(better) = G::FORMATS.iter().find(|format| format.holds_trees()).filter(|_| stripped > 0) {
        let (name, better) = (format.name(), better.name());
        say(&format!(
            "warning: {name} can't hold the comments and variations in {stripped} of the games; {better} can"
        ));
    }
    out.flush().map(|()| written)
}
