//! `reverses book`.

mod openings;

use std::process::ExitCode;

/// Make the opening book and balanced openings for tournaments
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  reverses book openings --count 500 --out openings.txt")]
pub(super) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Openings(openings::Args),
}

pub(super) fn run(args: &Args) -> anyhow::Result<ExitCode> {
    match &args.command {
        Command::Openings(args) => openings::run(args),
    }
}
