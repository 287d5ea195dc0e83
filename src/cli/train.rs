//! `reverses train`.

use std::ffi::OsString;
use std::io::Write;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use indicatif::ProgressBar;

use super::args::GameArgs;
use super::diagnostics::usage;
use super::engine_args::{EngineArgs, engine_flags};
use super::force::{ForceArg, is_one_of_files};
use super::input::Input;
use super::progress::with_progress_bar;
use crate::engine::{Engine, EnginePool, Request, Settings};
use crate::games::{GameName, with_game};
use crate::learning::fitting::Fitting;
use crate::learning::learner::{Learner, Start};
use crate::learning::pruning::{self, Selective};
use crate::learning::watch::Watch;
use crate::output::{Mode, Output};
use crate::parallel::all_cores;
use crate::playable::BoardGame;
use crate::reversi::Position;
use crate::reversi::train::accuracy::Accuracy;
use crate::reversi::train::ordering;
use crate::text::{grouped, joined, printable};
use crate::tournament::Shard;
use crate::train::chances;
use crate::train::recipe::Recipe;
use crate::train::self_play::SelfPlay;
use crate::train::sets::Sets;

/// Make a learned evaluation again, from self-play
#[derive(clap::Args)]
#[command(after_help = "Ctrl-C stops any step; the same command goes on from the last whole batch or file.

Examples:
  reverses train all training
  reverses train all training --game polish
  reverses train play --games 100000 --depth 6 --exact-at 14 --seed 1 --out 1.games
  reverses train fit 1.games --out my.weights
  reverses train calibrate my.weights 1.games
  reverses train report problems.obf --eval my.weights --depth 15")]
pub(super) struct Args {
    #[command(subcommand)]
    step: Step,
    /// reversi (the default), english or polish
    #[arg(long, global = true, value_name = "GAME", hide_possible_values = true)]
    game: Option<GameName>,
}

#[derive(clap::Subcommand)]
enum Step {
    /// Run the whole recipe, from the classic evaluation to finished weights
    #[command(after_help = "Example:\n  reverses train all training --scale 0.1")]
    All {
        /// Where the games and weights of each round are kept
        folder: PathBuf,
        /// Play this many times the usual games in each round
        #[arg(long, default_value_t = 1.0, value_parser = scale)]
        scale: f64,
        /// Fixes every random choice
        #[arg(long, default_value_t = 0)]
        seed: u64,
        /// Games to play at once [default: all cores]
        #[arg(long, value_parser = value_parser!(u16).range(1..=512))]
        threads: Option<u16>,
    },
    /// Play games to learn from, or go on with an unfinished file of them
    #[command(after_help = "Example:\n  reverses train play --games 100000 --depth 6 --shard 1/4 --out 1.games")]
    #[command(args = engine_flags("depth exact-at eval weight seed selective tables"))]
    Play {
        /// The file of games
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
        #[command(flatten)]
        force: ForceArg,
        /// Games in all shards together, rounded up to hundreds
        #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..1 << 40))]
        games: u64,
        /// Play only this part of the games, I from 1
        #[arg(long, value_name = "I/N")]
        shard: Option<Shard>,
        #[command(flatten)]
        engine: EngineArgs,
    },
    /// Label the games' positions and fit weights to them
    #[command(after_help = "Examples:
  reverses train fit 1.games 2.games --out my.weights
  reverses train fit 3.games --from learned --out better.weights")]
    Fit {
        /// Files of games
        #[arg(required = true, value_name = "GAMES")]
        games: Vec<PathBuf>,
        /// The weights file
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
        #[command(flatten)]
        force: ForceArg,
        /// Start from a weights file, or from the built-in weights with `learned`
        #[arg(long, value_name = "WEIGHTS")]
        from: Option<PathBuf>,
        /// Multiply the learning rate by this [default: 1, or 0.3 with --from]
        #[arg(long, value_name = "X", value_parser = rate)]
        rate: Option<f32>,
        /// Threads, which don't change the weights [default: all cores]
        #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=512))]
        threads: Option<u16>,
        /// Times to go through the positions
        #[arg(long, default_value_t = 2, value_parser = value_parser!(u32).range(1..=1000))]
        epochs: u32,
        /// The percentage of a label that comes from later in its game
        #[arg(long, default_value_t = LAMBDA, value_parser = value_parser!(u8).range(0..=100))]
        lambda: u8,
        /// Fixes every random choice
        #[arg(long, default_value_t = 0)]
        seed: u64,
    },
    /// Fit ProbCut's margins to some weights, and add them to their file
    #[command(after_help = "Example:\n  reverses train calibrate my.weights 1.games")]
    Calibrate {
        /// The weights file
        weights: PathBuf,
        #[command(flatten)]
        force: ForceArg,
        /// Files of games, whose held-out positions are searched
        #[arg(required = true, value_name = "GAMES")]
        games: Vec<PathBuf>,
        /// Positions to search
        #[arg(long, default_value_t = 2000, value_parser = value_parser!(u64).range(1..))]
        positions: u64,
        /// Fixes every random choice
        #[arg(long, default_value_t = 0)]
        seed: u64,
    },
    /// Fit the Reversi solver's move ordering, for a new build of the program
    #[command(after_help = "Example:\n  reverses train ordering 1.games")]
    Ordering {
        /// Files of games, whose endgames are proven
        #[arg(required = true, value_name = "GAMES")]
        games: Vec<PathBuf>,
        /// Proofs to learn from, which take up to a CPU-second each
        #[arg(long, value_name = "N", default_value_t = 700, value_parser = value_parser!(u64).range(2..=100_000))]
        proofs: u64,
        /// Threads, which don't change the result [default: all cores]
        #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=512))]
        threads: Option<u16>,
        /// Fixes every random choice
        #[arg(long, default_value_t = 0)]
        seed: u64,
    },
    /// Fit the constants of the selective search, for a new build of the program
    #[command(after_help = "Examples:\n  reverses train pruning --games 2000 --time 10ms\n  \
                            reverses train pruning --game polish --games 4000 --nodes 12000")]
    #[command(args = engine_flags("time eval seed tables"))]
    Pruning {
        /// Games to play
        #[arg(long, value_name = "N", default_value_t = 4000, value_parser = value_parser!(u64).range(1..=10_000_000))]
        games: u64,
        #[command(flatten)]
        engine: EngineArgs,
    },
    /// Fit a review's curve of winning chances, for Reversi or draughts, to finished games
    #[command(after_help = "Example:\n  reverses train chances club.pgn --depth 6")]
    #[command(args = engine_flags("depth exact-at eval weight selective tables"))]
    Chances {
        /// Games in any format, between players whose errors the curve is to reflect
        #[arg(required = true, value_name = "FILE")]
        files: Vec<OsString>,
        #[command(flatten)]
        engine: EngineArgs,
    },
    /// Measure a search against Reversi problems whose exact scores are stated
    #[command(after_help = "Example:\n  reverses train report problems.obf --depth 15")]
    #[command(args = engine_flags("depth exact-at eval weight selective"))]
    Report {
        /// Problem files that give each move's score
        #[arg(required = true, value_name = "FILE")]
        files: Vec<OsString>,
        #[command(flatten)]
        engine: EngineArgs,
    },
}

/// The signatures at the start of self-play game files and weights files.
const GAMES_SIGNATURE: &str = "reverses games";
const WEIGHTS_SIGNATURE: &str = "reverses weights";
const LAMBDA: u8 = 70;
/// The default rate with `--from`: trained weights need smaller steps. Rates below this leave a higher error.
const RATE_FROM_WEIGHTS: f32 = 0.3;

fn rate(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|rate| (0.0001..=4.0).contains(rate)).ok_or("give a number from 0.0001 to 4")
}

fn scale(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|scale| (0.0001..=1000.0).contains(scale)).ok_or("give a number from 0.0001 to 1000")
}

pub(super) fn run(args: &Args) -> Result<ExitCode> {
    let game = args.game.unwrap_or_default();
    if game != GameName::Reversi && matches!(args.step, Step::Report { .. } | Step::Ordering { .. }) {
        return Err(usage(
            "this step is for Reversi only; draughts has all, play, fit, calibrate, pruning and chances",
        ));
    }
    let lines = with_progress_bar(|bar, watch| with_game!(game, |G| step::<G>(args, bar, watch)))?;
    for line in lines.iter().map(|line| printable(line)) {
        match &args.step {
            Step::Fit { out, .. } if Output::names_stdout(out) => writeln!(anstream::stderr(), "{line}")?,
            _ => writeln!(anstream::stdout(), "{line}")?,
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// Runs the step, and returns the lines to print.
fn step<G: Learner + Selective>(args: &Args, bar: &ProgressBar, watch: Watch) -> Result<Vec<String>> {
    let line = match &args.step {
        &Step::All { ref folder, scale, seed, threads } => {
            let jobs = threads.map_or_else(all_cores, usize::from);
            let weights =
                Recipe { folder, scale, seed, jobs, announce: &|stage| bar.set_message(stage) }.run::<G>(watch)?;
            Ok(format!("The weights are in {}; use them with --eval.", weights.display()))
        }
        Step::Play { out, force, games, shard, engine } => {
            let settings = reproducible_settings(engine)?;
            force.claim(out, Mode::Continue(GAMES_SIGNATURE), false)?.continued(false)?;
            let (seed, jobs) = (settings.seed.unwrap_or(0), settings.threads.unwrap_or_else(all_cores));
            let Shard { number, count } = shard.unwrap_or(Shard::WHOLE);
            let played =
                SelfPlay { settings, seed, games: *games, shard: (number - 1, count), jobs }.run::<G>(out, watch)?;
            Ok(format!("{} holds {} games.", out.display(), grouped(played)))
        }
        Step::Fit { games, out, force, from, rate, threads, epochs, lambda, seed } => {
            let output = force.claim(out, Mode::Once, is_one_of_files(out, games.iter().chain(from)))?;
            let from = from.as_deref().map(starting_weights::<G>).transpose()?;
            let mut sets = Sets::read::<G>(games, *lambda)?;
            let rate = rate.unwrap_or(if from.is_some() { RATE_FROM_WEIGHTS } else { 1.0 });
            let threads = threads.map_or_else(all_cores, usize::from);
            let fitting = Fitting { rate, epochs: *epochs, seed: *seed, threads };
            let weights = G::fit(&fitting, from.as_ref(), &mut sets.training, watch)?;
            let error = G::mean_error(&weights, &sets.held_out)?;
            let before = from.map(|from| G::mean_error(&from, &sets.held_out)).transpose()?;
            output.write(G::bytes(&weights))?;
            let before = before.map(|error| format!(" It was {error:.3}.")).unwrap_or_default();
            let (count, unit) = (grouped((sets.training.len() + sets.repeats) as u64), G::ERROR_UNIT);
            let repeats = (sets.repeats > 0).then(|| format!(" (repeats merged: {})", grouped(sets.repeats as u64)));
            let repeats = repeats.unwrap_or_default();
            let remark = G::remark(&weights, &sets.held_out);
            Ok(format!(
                "Fitted {count} positions{repeats}; the mean error on held-out games is {error:.3} {unit}.{before}{remark}"
            ))
        }
        Step::Calibrate { weights, force, games, positions, seed } => {
            force.claim(weights, Mode::Refresh(WEIGHTS_SIGNATURE), false)?;
            G::calibrate(weights, &Sets::read::<G>(games, LAMBDA)?.held_out, *positions, *seed, watch)?;
            Ok(format!("{} can now search selectively.", weights.display()))
        }
        Step::Ordering { games, proofs, threads, seed } => {
            let samples = Sets::read::<Position>(games, LAMBDA)?.training;
            return ordering::fit(&samples, *proofs, *seed, threads.map_or_else(all_cores, usize::from), watch);
        }
        Step::Pruning { games, engine } => fit_pruning::<G>(&engine.settings()?, *games, watch),
        Step::Chances { files, engine } => fit_chances(files, args.game, &reproducible_settings(engine)?, watch),
        Step::Report { files, engine } => report(files, &reproducible_settings(engine)?, watch),
    };
    Ok(vec![line?])
}

fn starting_weights<G: Learner>(name: &Path) -> Result<G::Weights> {
    let start = match name.to_str() {
        Some("learned") => Start::BuiltIn,
        Some("classic") => return Err(usage("the classic evaluation is no network; give learned or a weights file")),
        _ => Start::File(name),
    };
    G::weights(start).map_err(anyhow::Error::msg)
}

/// The settings, which must have a depth or node limit so that runs are reproducible.
fn reproducible_settings(engine: &EngineArgs) -> Result<Settings> {
    let settings = engine.settings()?;
    if settings.depth.is_none() && settings.nodes.is_none() {
        return Err(usage("say how far to search, with --depth or --nodes"));
    }
    Ok(settings)
}

fn fit_pruning<G: Selective>(settings: &Settings, games: u64, watch: Watch) -> Result<String> {
    if settings.nodes.is_none() && settings.time.is_none() {
        return Err(usage("say how far to search, with --nodes or --time"));
    }
    Ok(format!("{:?}", pruning::fit::<G>(settings, games, watch)?))
}

fn report(files: &[OsString], settings: &Settings, watch: Watch) -> Result<String> {
    let mut entries = Input::of_positions(files, &GameArgs::default(), &Default::default())?.entries::<Position>(None);
    let mut problems: Vec<_> = std::iter::from_fn(|| entries.next_problems()).flatten().collect();
    ensure!(entries.finish()? == ExitCode::SUCCESS, "mend or remove the faulty records");
    problems.retain(|problem| !problem.stated.is_empty());
    ensure!(!problems.is_empty(), "no problem states a score; write them as \"<64 cells> X; g8:+18; h1:+12;\"");

    let mut accuracy = Accuracy::default();
    let request = || Request { stop: Some(watch.stop), ..Request::default() };
    let outcome = EnginePool::new(settings).map_err(usage)?.run(
        problems.iter(),
        |engine: &mut Engine<Position>, problem| (problem, engine.judge(&problem.position, &request())),
        |(problem, analysis)| {
            accuracy.add(&analysis, &problem.stated);
            watch
                .report(accuracy.positions, problems.len() as u64)
                .map_or_else(ControlFlow::Break, ControlFlow::Continue)
        },
    );
    outcome.break_value().map_or_else(|| Ok(accuracy.to_string()), Err)
}

/// `train chances`: fits the curve of winning chances to the games in `files`, and compares it with the built-in one.
fn fit_chances(files: &[OsString], game: Option<GameName>, settings: &Settings, watch: Watch) -> Result<String> {
    let input = Input::of_games(files, &GameArgs { game, ..GameArgs::default() }, &Default::default())?;
    with_game!(input.game(), |G| fit_chances_to::<G>(input, settings, watch))
}

fn fit_chances_to<G: BoardGame>(input: Input, settings: &Settings, watch: Watch) -> Result<String> {
    let mut entries = input.entries::<G>(None);
    let games: Vec<_> = entries.by_ref().map(|read| read.record).collect();
    ensure!(entries.finish()? == ExitCode::SUCCESS, "mend or remove the faulty records");

    let (mut samples, mut done) = (Vec::new(), 0);
    let flow = EnginePool::new(settings).map_err(usage)?.run(games.iter(), chances::samples, |more| {
        samples.extend(more);
        done += 1;
        watch.report(done, games.len() as u64).map_or_else(ControlFlow::Break, ControlFlow::Continue)
    });
    flow.break_value().map_or(Ok(()), Err)?;

    let curve = chances::fit(&samples).context("too few games were played to their end; give some hundreds")?;
    let scales = joined(curve.0.map(|scale| format!("{scale:.2}")), ", ");
    let [fitted, built_in] = [curve, G::REVIEW.chances].map(|curve| chances::error(&curve, &samples));
    let positions = grouped(samples.len() as u64);
    Ok(format!(
        "Curve([{scales}]) has a Brier score of {fitted:.4} on {positions} positions; the built-in one has {built_in:.4}."
    ))
}
