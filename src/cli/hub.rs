//! `reverses hub`.

use std::io;
use std::process::ExitCode;

use super::args::{GameArgs, for_draughts};
use super::diagnostics::usage;
use super::engine_args::{EngineArgs, engine_flags};
use crate::draughts::{English, Polish, Position, Variant};
use crate::games::GameName;
use crate::protocol::hub::{HubServer, PacedStdout};

/// Serve a draughts GUI or a match runner with the Hub protocol, on stdin and stdout
#[derive(clap::Args)]
#[command(after_help = "The GUI's `level` takes the place of --depth and --nodes.\n\nExamples:\n  reverses hub\n  \
                        reverses hub --game english --level 5\n  \
                        printf 'pos moves=32-28\\nlevel depth=8\\ngo think\\n' | reverses hub")]
#[command(args = engine_flags("level depth time clock eval weight seed noise selective tables"))]
#[command(mut_args = for_draughts)]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

pub(super) fn run(args: &Args) -> anyhow::Result<ExitCode> {
    match args.game.game {
        None | Some(GameName::Polish) => serve::<Polish>(args),
        Some(GameName::English) => serve::<English>(args),
        Some(_) => Err(usage("Hub is a protocol for draughts; give --game polish or --game english")),
    }
}

fn serve<V: Variant>(args: &Args) -> anyhow::Result<ExitCode> {
    if args.game.rules::<Position<V>>()?.is_some_and(|rules| rules.huffing) {
        return Err(usage("Hub has no huffing; leave out --rules"));
    }
    HubServer::<V>::new(&args.engine.settings()?).map_err(usage)?.serve(io::stdin(), PacedStdout(io::stdout()))?;
    Ok(ExitCode::SUCCESS)
}
