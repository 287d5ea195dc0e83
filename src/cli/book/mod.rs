//! `reverses book`.

mod build;
mod openings;
mod pack;
mod shared;

use std::process::ExitCode;

/// Make the opening book, or balanced openings for tournaments
#[derive(clap::Args)]
#[command(after_help = "Examples:
  reverses book build --out book.txt --positions 200 --depth 14
  reverses book openings --count 500 --out openings.txt")]
pub(super) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Build(build::Args),
    Pack(pack::Args),
    Openings(openings::Args),
}

pub(super) fn run(args: &Args) -> anyhow::Result<ExitCode> {
    match &args.command {
        Command::Build(args) => build::run(args),
        Command::Pack(args) => pack::run(args),
        Command::Openings(args) => openings::run(args),
    }
}
