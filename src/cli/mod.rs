//! The command line: the only code that knows clap and the terminal.

mod analyze;
mod archive_args;
mod args;
mod bench;
mod board;
mod board_words;
mod book;
mod capabilities;
mod chances;
mod completions;
mod convert;
mod domino_text;
mod drill;
mod engine_args;
mod explore;
mod force;
mod gtp;
mod help;
mod hub;
mod input;
mod interrupt;
mod keyboard;
mod nboard;
mod note;
mod on_exit;
mod palette;
mod perft;
mod play;
mod progress;
mod prompt;
mod review;
#[cfg(unix)]
mod signals;
mod solve;
mod standings;
mod study;
mod tables;
mod tournament;
mod train;
mod tui;
mod tune;
mod usage;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use self::usage::{Usage, usage};
use crate::cpu::KernelChoice;

const EXAMPLES: &str = "\
Examples:
  reverses                             play; the flags of `reverses play` work here too
  reverses --level 3 --colour black
  reverses analyze f5d6c3              the best move after these three
  reverses help play                   a command's flags, with examples";

/// Play, analyze and solve Reversi (Othello), and play English and Polish draughts and six domino games.
#[derive(Parser)]
#[command(name = "reverses", version, max_term_width = 100, after_help = EXAMPLES)]
#[command(override_usage = "reverses [COMMAND] [OPTIONS]")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Play(play::Args),
    #[command(alias = "analyse")]
    Analyze(analyze::Args),
    Study(study::Args),
    Explore(explore::Args),
    Drill(drill::Args),
    Solve(solve::Args),
    Tournament(tournament::Args),
    Standings(standings::Args),
    Review(review::Args),
    Convert(convert::Args),
    Tables(tables::Args),
    Gtp(gtp::Args),
    Nboard(nboard::Args),
    Hub(hub::Args),
    Perft(perft::Args),
    Bench(bench::Args),
    Train(train::Args),
    Book(book::Args),
    Tune(tune::Args),
    Completions(completions::Args),
    Man(completions::ManArgs),
}

/// Runs the program on its arguments.
pub fn main() -> ExitCode {
    interrupt::install();
    let words = play::implied(board_words::gathered(std::env::args_os()));
    let matches = help::with_developers_apart(Cli::command()).try_get_matches_from(words);
    let matches = matches.unwrap_or_else(|error| engine_args::explained(error).exit());
    let status = match run(Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())) {
        Ok(status) => status,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            let lines = format!("{error:#}");
            let lines = crate::text::joined(lines.lines().map(crate::text::printable), "\n");
            // With stderr closed too, only the exit status can be reported.
            let _ = writeln!(io::stderr(), "error: {lines}");
            ExitCode::from(if error.is::<Usage>() || error.is::<crate::games::NotABoardGame>() { 2 } else { 1 })
        }
    };
    crate::draughts::tables::stop_saving();
    if interrupt::is_interrupted() { ExitCode::from(interrupt::INTERRUPTED) } else { status }
}

fn run(cli: Cli) -> anyhow::Result<ExitCode> {
    KernelChoice::from_environment().map_err(usage)?;
    if let Some(folder) = crate::play::folders::tables() {
        crate::draughts::tables::keep_in(folder);
    }
    // Only these print notes about endgame tables. The others draw the whole screen, or talk to another program.
    if matches!(cli.command, Command::Analyze(_) | Command::Review(_) | Command::Tournament(_)) {
        crate::draughts::tables::announce_by(note::note);
    }
    match cli.command {
        Command::Play(args) => play::run(&args),
        Command::Analyze(args) => analyze::run(&args),
        Command::Study(args) => study::run(&args),
        Command::Explore(args) => explore::run(&args),
        Command::Drill(args) => drill::run(&args),
        Command::Solve(args) => solve::run(&args),
        Command::Tournament(args) => tournament::run(&args),
        Command::Standings(args) => standings::run(&args),
        Command::Review(args) => review::run(&args),
        Command::Convert(args) => convert::run(&args),
        Command::Tables(args) => tables::run(&args),
        Command::Tune(args) => tune::run(&args),
        Command::Gtp(args) => gtp::run(&args),
        Command::Nboard(args) => nboard::run(&args),
        Command::Hub(args) => hub::run(&args),
        Command::Perft(args) => perft::run(&args),
        Command::Bench(args) => bench::run(&args),
        Command::Train(args) => train::run(&args),
        Command::Book(args) => book::run(&args),
        Command::Completions(args) => completions::run(&args, Cli::command()),
        Command::Man(args) => completions::run_man(&args, Cli::command()),
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
