//! `reverses tune`.

use std::io::Write;
use std::process::ExitCode;
use std::sync::atomic::Ordering;

use anyhow::{Context, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use super::engine_args::{EngineArgs, engine_flags};
use super::{diagnostics::usage, interrupt};
use crate::draughts::eval::WEIGHT_NAMES;
use crate::draughts::train::tune::{MATERIAL_ALONE, Round, fit};
use crate::draughts::{English, Polish, Variant};
use crate::games::GameName;
use crate::text::joined;

const DEFAULT_DEPTH: u32 = 4;

/// Tune the weights of the draughts evaluation by self-play
#[derive(clap::Args)]
#[command(
    after_help = "The first round is played by material alone, and each later one with the weights fitted to the \
round before. Each round prints its weights as --weight and a player SPEC take them. With no limit given, moves are \
searched to depth 4.

Examples:
  reverses tune --game english
  reverses tune --game polish --rounds 4 --games 10000 --depth 6"
)]
#[command(args = engine_flags("level depth time seed noise selective tables"))]
pub(super) struct Args {
    /// english or polish
    #[arg(long, value_name = "GAME", hide_possible_values = true)]
    game: GameName,
    /// Rounds of self-play and fitting
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u64).range(1..=1000))]
    rounds: u64,
    /// Games in each round
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = clap::value_parser!(u64).range(1..=200_000))]
    games: u64,
    #[command(flatten)]
    engine: EngineArgs,
}

pub(super) fn run(args: &Args) -> anyhow::Result<ExitCode> {
    match args.game {
        GameName::English => tune::<English>(args),
        GameName::Polish => tune::<Polish>(args),
        _ => Err(usage("tune is for draughts; reverses train makes Reversi's evaluation")),
    }
}

fn tune<V: Variant>(args: &Args) -> anyhow::Result<ExitCode> {
    let mut settings = args.engine.settings()?;
    if !settings.has_limit() && settings.level.is_none() {
        settings.depth = Some(DEFAULT_DEPTH);
    }
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left")?;
    let bar = ProgressBar::new(args.rounds * args.games).with_style(style);
    let (mut weights, stop) = (MATERIAL_ALONE, interrupt::flag());
    for number in 0..args.rounds {
        let mut samples = Vec::new();
        let round = Round { settings: &settings, weights, games: number * args.games..(number + 1) * args.games, stop };
        let take = |game| {
            samples.extend(game);
            bar.inc(1);
        };
        round.play::<V>(take).map_err(usage)?;
        ensure!(!stop.load(Ordering::Relaxed), "interrupted in round {}", number + 1);
        weights = fit(&samples).context("the games are too few to fit the weights to; give more --games")?;
        let pairs = WEIGHT_NAMES.iter().zip(weights).map(|(name, weight)| format!("{name}={weight:.2}"));
        bar.suspend(|| writeln!(anstream::stdout(), "{}", joined(pairs, ",")))?;
    }
    bar.finish_and_clear();
    Ok(ExitCode::SUCCESS)
}
