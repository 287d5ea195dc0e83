//! `reverses book openings`.

use std::io::Write;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::ensure;

use super::{reproducible_settings, settings_as_flags};
use crate::book::openings::Recipe;
use crate::cli::args::{GameArgs, for_board_games};
use crate::cli::engine_args::{EngineArgs, engine_flags};
use crate::cli::force::ForceArg;
use crate::cli::progress::counting_bar;
use crate::cli::{diagnostics::usage, interrupt};
use crate::engine::EnginePool;
use crate::engine::{Searchable, Settings};
use crate::game::Score;
use crate::games::with_game;
use crate::output::{Mode, Output};

const DEFAULT_DEPTH: u32 = 8;

/// Find distinct, balanced openings by random walks, one transcript a line
#[derive(clap::Args)]
#[command(after_help = "With no limit given, each opening is searched to depth 8.

Examples:
  reverses book openings --count 500 --out openings.txt
  reverses book openings --rules 1887 --plies 12 --depth 12
  reverses book openings --game english --plies 4 --margin 0.3")]
#[command(args = engine_flags("level depth time exact-at eval weight seed selective tables"))]
#[command(mut_args = for_board_games)]
pub(super) struct Args {
    /// How many openings to find
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    count: u32,
    /// The length of each opening
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = clap::value_parser!(u32).range(1..=60))]
    plies: u32,
    /// The greatest lead that either side may have, in discs or men
    #[arg(long, value_name = "N", default_value = "2", value_parser = margin)]
    margin: Score,
    /// Write to this file instead of stdout
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: ForceArg,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

fn margin(text: &str) -> Result<Score, &'static str> {
    let pieces = text.parse().ok().filter(|pieces: &f64| (0.0..=64.0).contains(pieces));
    pieces.map(|pieces| Score((pieces * f64::from(Score::UNIT)).round() as i32)).ok_or("give a number from 0 to 64")
}

pub(super) fn run(args: &Args) -> anyhow::Result<ExitCode> {
    with_game!(args.game.name(), |G| write_openings::<G>(args))
}

fn write_openings<G: Searchable>(args: &Args) -> anyhow::Result<ExitCode> {
    let mut settings = reproducible_settings(&args.engine, DEFAULT_DEPTH)?;
    let seed = *settings.seed.get_or_insert_with(|| rand::random::<u32>().into());
    let rules = args.game.rules::<G>()?.unwrap_or_default();
    let recipe = Recipe::<G> { rules, plies: args.plies, margin: args.margin, seed };
    let mut engines = EnginePool::new(&settings).map_err(usage)?;
    let claim = |path| args.force.claim(path, Mode::Once, false);
    let output = args.out.as_deref().map_or(Ok(Output::stdout()), claim)?;

    let bar = counting_bar(args.count as usize, "openings");
    let mut transcripts = Vec::new();
    recipe.find(&mut engines, interrupt::flag(), |opening| {
        transcripts.push(opening.transcript() + "\n");
        bar.inc(1);
        if transcripts.len() < args.count as usize { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    bar.finish_and_clear();

    let found = transcripts.len();
    ensure!(found > 0 || !interrupt::is_interrupted(), "interrupted before an opening was found");
    ensure!(found > 0, "no opening was found; try more --plies or a wider --margin");
    let text = heading(&recipe, &settings, found) + &transcripts.concat();
    output.write(text.as_bytes())?;
    ensure!(!interrupt::is_interrupted(), "interrupted after {found} of {} openings", args.count);
    if found < args.count as usize {
        let wanted = args.count;
        writeln!(
            anstream::stderr(),
            "Found {found} of {wanted} openings. More --plies or a wider --margin give more."
        )?;
    }
    Ok(ExitCode::SUCCESS)
}

/// The file's header comment: what it holds, and the command that reproduces it.
fn heading<G: Searchable>(recipe: &Recipe<G>, settings: &Settings, count: usize) -> String {
    let Recipe { rules, plies, margin, .. } = recipe;
    let (game, unit, margin) = (G::NAME, G::SCORE_UNIT, margin.to_json());
    format!(
        "# {count} distinct openings of {plies} plies, level within {margin} {unit}. Made by:\n\
         # reverses book openings --game {game} --rules {rules} --count {count} --plies {plies} --margin {margin}{}\n",
        settings_as_flags(settings)
    )
}
