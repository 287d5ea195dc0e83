//! `reverses convert`.

mod dominoes;
pub(super) mod export;

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use self::export::Exporter;
use super::args::GameArgs;
use super::force::ForceArg;
use super::input::{Entries, Input, ReadArgs};
use crate::games::with_game;
use crate::notation::{self, Format, Notation};
use crate::output::{Mode, Output};

/// Write games in another format
#[derive(clap::Args)]
#[command(after_help = "\
The input's format is told from its content: transcripts, boards, problem files, score sheets, tables, GGF,
PGN, SGF, WTHOR, PDN, saved games and tournament journals. A bad record is reported and skipped, and the status is 1.
In its own format a game keeps all that was written with it; what another format can't hold is named in a warning.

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
    force: ForceArg,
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
    with_game!(input.game(), |G| convert::<G>(args, input), |variant| {
        let output = output(args, &input)?;
        let is_input = input.reads(output.path());
        dominoes::run(input.dominoes(variant, &args.game)?, args.to, &output, is_input)
    })
}

fn output(args: &Args, input: &Input) -> anyhow::Result<Output> {
    args.out.as_deref().map_or(Ok(Output::stdout()), |path| args.force.claim(path, Mode::Once, input.reads(path)))
}

fn convert<G: Notation>(args: &Args, input: Input) -> anyhow::Result<ExitCode> {
    notation::check_format::<G>(args.to)?;
    let output = output(args, &input)?;
    // In a pipeline from stdin, or on a terminal, flush each game as soon as it is converted.
    let is_live = output.is_stdout() && (args.files.iter().any(|file| file == "-") || io::stdout().is_terminal());
    let is_input = input.reads(output.path());
    let mut entries = input.entries::<G>(args.game.rules::<G>()?);
    let mut out = output.create()?;
    let written = write_all(&mut entries, args.to, &mut out, is_live)?;
    let status = entries.finish()?;
    refuse_lossy_overwrite(&output, is_input, status)?;
    // Keep an existing output file if no game was written.
    if written > 0 {
        out.commit()?;
    }
    Ok(status)
}

/// Refuses to overwrite an input file if any record was skipped, since that record would be lost.
fn refuse_lossy_overwrite(output: &Output, is_input: bool, status: ExitCode) -> anyhow::Result<()> {
    let is_safe = !is_input || output.is_stdout() || status == ExitCode::SUCCESS;
    anyhow::ensure!(is_safe, "{} stays as it is, or the skipped records would be lost", output.path().display());
    Ok(())
}

/// Returns the number of games written.
fn write_all<G: Notation>(
    entries: &mut Entries<G>,
    format: Format,
    out: &mut impl Write,
    is_live: bool,
) -> anyhow::Result<usize> {
    let mut exporter = Exporter::new(format, out);
    loop {
        let reading = entries.next();
        exporter.add_texts(entries.take_trailing_texts())?;
        let Some(reading) = reading else { break };
        if let Err(cause) = exporter.add(&reading).with_context(|| entries.place())? {
            entries.skip(cause);
        }
        if is_live {
            exporter.out.flush()?;
        }
    }
    exporter.out.flush()?;
    exporter.warn::<G>();
    Ok(exporter.written)
}
