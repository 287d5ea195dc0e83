//! `reverses perft`.

use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;
use std::time::Instant;

use super::args::{GameArgs, for_board_games};
use super::input::{Input, ReadArgs};
use crate::engine::settings::MAX_DEPTH;
use crate::game::Game;
use crate::games::with_game;
use crate::notation::Notation;

/// Count the positions some plies ahead, to check the move generator
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  reverses perft 9\n  reverses perft 11 --rules 1887\n  reverses perft 6 f5d6c3")]
#[command(mut_args = for_board_games)]
pub(super) struct Args {
    /// Plies to look ahead; a pass is a ply
    #[arg(value_parser = clap::value_parser!(u32).range(0..=i64::from(MAX_DEPTH)))]
    depth: u32,
    /// start (the default), a board string, a transcript, a file, or - for stdin
    position: Vec<OsString>,
    #[command(flatten)]
    read: ReadArgs,
    #[command(flatten)]
    game: GameArgs,
}

pub(super) fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let input = Input::of_positions(&args.position, &args.game, &args.read)?;
    with_game!(input.game(), |G| count_each::<G>(args, input))
}

fn count_each<G: Notation>(args: &Args, input: Input) -> anyhow::Result<ExitCode> {
    let mut entries = input.entries::<G>(args.game.rules::<G>()?);
    entries.try_for_each(|entry| count(entry.record.last(), args.depth))?;
    entries.finish()
}

fn count<G: Game>(position: &G, depth: u32) -> std::io::Result<()> {
    let began = Instant::now();
    let leaves = position.perft(depth);
    let seconds = began.elapsed().as_secs_f64();
    let mut out = anstream::stdout();
    if seconds >= 0.1 {
        writeln!(std::io::stderr(), "{seconds:.2} s, {:.0} M leaves/s", leaves as f64 / seconds / 1e6)?;
    }
    writeln!(out, "{leaves}")
}
