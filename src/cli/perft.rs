//! `reverses perft`.

use std::io::Write;
use std::process::ExitCode;
use std::time::Instant;

use super::args::{GameArgs, with_game};
use super::usage;
use crate::engine::settings::MAX_DEPTH;
use crate::game::Game;

/// Count the positions some plies ahead, to check the move generator
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  reverses perft 9\n  reverses perft 11 --rules 1887\n  reverses perft 6 f5d6c3")]
pub(super) struct Args {
    /// Plies to look ahead; a pass is a ply
    #[arg(value_parser = clap::value_parser!(u32).range(0..=i64::from(MAX_DEPTH)))]
    depth: u32,
    /// Where to start
    position: Option<String>,
    #[command(flatten)]
    game: GameArgs,
}

pub(super) fn run(args: &Args) -> anyhow::Result<ExitCode> {
    with_game!(args.game.name(), |G| count::<G>(args))
}

fn count<G: Game>(args: &Args) -> anyhow::Result<ExitCode> {
    let rules = args.game.rules::<G>()?.unwrap_or_default();
    let position = match &args.position {
        Some(text) => G::parse(text, rules).map_err(usage)?,
        None => G::start(rules),
    };
    let began = Instant::now();
    let leaves = position.perft(args.depth);
    let seconds = began.elapsed().as_secs_f64();
    let mut out = anstream::stdout();
    if seconds >= 0.1 {
        writeln!(std::io::stderr(), "{seconds:.2} s, {:.0} M leaves/s", leaves as f64 / seconds / 1e6)?;
    }
    writeln!(out, "{leaves}")?;
    Ok(ExitCode::SUCCESS)
}
