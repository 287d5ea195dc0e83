//! `reverses book`.

mod build;
mod openings;
mod pack;

use std::process::ExitCode;

use crate::cli::engine_args::EngineArgs;
use crate::engine::Settings;
use crate::text::printable;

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

/// The settings from the flags. The default limit is a depth, not the usual time, so that runs are reproducible.
fn reproducible_settings(args: &EngineArgs, default_depth: u32) -> anyhow::Result<Settings> {
    let mut settings = args.settings()?;
    if !settings.has_limit() && settings.level.is_none() {
        settings.depth = Some(default_depth);
    }
    Ok(settings)
}

/// The settings as flags, each after a space.
fn settings_as_flags(settings: &Settings) -> String {
    let flag = |pair: &str| match pair.split_once('=') {
        Some((key, value)) if !settings.weights.contains_key(key) => format!(" --{key} {value}"),
        _ => format!(" --weight {pair}"),
    };
    printable(&settings.to_string().split(',').map(flag).collect::<String>())
}
