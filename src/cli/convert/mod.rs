//! `reverses convert`.

pub(super) mod export;

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use self::export::{Exporter, WriteGame};
use super::args::{FilterArgs, GameArgs};
use super::force::ForceArg;
use super::input::{BoardReader, DominoReader, DominoRecord, Entries, Input, ReadArgs, RecordReader};
use crate::dominoes::notation::{Item, write_json, write_record};
use crate::games::with_game;
use crate::notation::{self, Format, Losses, WriteError, WriteErrorKind};
use crate::output::{Mode, Output};

/// Write games in another format
#[derive(clap::Args)]
#[command(after_help = "\
The input's format is told from its content: transcripts, boards, problem files, score sheets, tables, GGF,
PGN, SGF, WTHOR, PDN, saved games and tournament journals. A bad record is reported and skipped, and the status is 1.
In its own format a game keeps all that was written with it; what another format can't hold is named in a warning.

Examples:
  reverses convert WTH_2024.wtb --to pgn --out 2024.pgn
  reverses convert WTH_2024.wtb --player 'Ann Lee' --to pgn
  reverses convert f5d6c3d3c4 --to ggf
  reverses convert games.ggf --to obf --move 40
  reverses convert run.jsonl --to transcript")]
pub(super) struct Args {
    /// Files or folders of games, - for stdin, or a game itself
    #[arg(value_name = "FILE", required = true)]
    files: Vec<OsString>,
    /// The format to write; obf or fen is each game's last position, and sheet a numbered board
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = format_parser())]
    to: Format,
    /// Write to this file instead of stdout
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: ForceArg,
    #[command(flatten)]
    filter: FilterArgs,
    #[command(flatten)]
    read: ReadArgs,
    #[command(flatten)]
    game: GameArgs,
}

fn format_parser() -> impl TypedValueParser<Value = Format> {
    // A position of draughts is written as a FEN, by which name its players ask for it.
    let names = || Format::ALL.into_iter().map(|format| (format.name(), format)).chain([("fen", Format::Obf)]);
    let named = move |name: String| names().find(|(own, _)| own.eq_ignore_ascii_case(&name)).map(|(_, format)| format);
    PossibleValuesParser::new(names().map(|(name, _)| name)).try_map(move |name| named(name).ok_or("no such format"))
}

pub(super) fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let input = Input::of_games(&args.files, &args.game, &args.read)?;
    with_game!(
        input.game(),
        |G| {
            notation::check_format::<G>(args.to)?;
            let (rules, fullest) = (args.game.rules::<G>()?, notation::lossless_format::<G>());
            convert::<BoardReader<G>>(args, input, rules, notation::write_whole, fullest)
        },
        |variant| {
            args.filter.refuse_for_dominoes()?;
            let (rules, name) = (args.game.partial_domino_rules(variant)?, args.to.name());
            let is_known = matches!(args.to, Format::Pgn | Format::Json);
            ensure!(is_known, "{name} can't hold a game of dominoes; choose pgn, which is our record, or json");
            convert::<DominoReader>(args, input, rules, write_match, Format::Pgn)
        }
    )
}

/// `fullest` is the format that holds the most of this game.
fn convert<R: RecordReader>(
    args: &Args,
    input: Input,
    rules: R::Rules,
    write: WriteGame<R::Record>,
    fullest: Format,
) -> anyhow::Result<ExitCode> {
    let filter = args.filter.filter()?;
    let is_input = args.out.as_deref().is_some_and(|path| input.reads(path));
    let output =
        args.out.as_deref().map_or(Ok(Output::stdout()), |path| args.force.claim(path, Mode::Once, is_input))?;
    // In a pipeline from stdin, or on a terminal, flush each game as soon as it is converted.
    let is_live = output.is_stdout() && (args.files.iter().any(|file| file == "-") || io::stdout().is_terminal());
    let mut entries = input.records::<R>(rules).filtered(&filter);
    let mut exporter = Exporter::new(args.to, output.create()?);
    loop {
        let record = entries.next();
        exporter.add_texts(entries.take_trailing_texts())?;
        let Some(record) = record else { break };
        if let Err(cause) = exporter.add(&record, write).with_context(|| entries.place())? {
            Entries::skip(&mut entries, cause);
        }
        if is_live {
            exporter.out.flush()?;
        }
    }
    exporter.out.flush()?;
    exporter.warn(fullest);
    let status = entries.finish()?;
    let is_safe = !is_input || output.is_stdout() || status == ExitCode::SUCCESS;
    ensure!(is_safe, "{} stays as it is, or the skipped records would be lost", output.path().display());
    // Keep an existing output file if no game was written.
    if exporter.written > 0 {
        exporter.out.commit()?;
    }
    Ok(status)
}

fn write_match(
    (item, damage): &DominoRecord,
    format: Format,
    out: &mut String,
    _: &mut Losses,
) -> Result<(), WriteError> {
    let Item::Match(record) = item else {
        let cause = "this is one player's view, not a match; a record needs every hand's deal";
        return Err(WriteErrorKind::Unsupported.because(cause));
    };
    if format == Format::Json {
        write_json(record, out)
    } else {
        write_record(record, out)
    }
    let checked = damage.iter().try_for_each(|damage| damage.check(out));
    checked.map_err(|damage| WriteErrorKind::Undecoded.because(damage.to_string()))
}
