//! `reverses drill`.

mod plain;

use std::ffi::OsString;
use std::process::ExitCode;

use super::args::{FilterArgs, GameArgs, for_board_games};
use super::capabilities::{Capabilities, has_full_screen};
use super::diagnostics::usage;
use super::engine_args::{EngineArgs, engine_flags};
use super::input::{Entries, Input, ReadArgs};
use super::repertoire;
use super::tui::{self, DrillPane};
use crate::games::with_game;
use crate::notation::Reading;
use crate::play::folders::{Folders, files_by_age};
use crate::play::history::History;
use crate::playable::BoardGame;
use crate::study::drill::{Course, MAX_SOLVED_EMPTIES, PlayedGame, Progress, Supply, Theme, Trainer};
use crate::study::filter::Filter;
use crate::text::joined;

const DEFAULT_EMPTIES: u32 = 10;

/// Solve puzzles against perfect defence: endgames, combinations, mistakes from games, a file of problems, or the lines of a repertoire
#[derive(clap::Args)]
#[command(after_help = "A puzzle that you fail comes back a few puzzles later, and then after 1, 4 and 16 days.

Examples:
  reverses drill --empties 8
  reverses drill --mistakes
  reverses drill --mistakes club.pgn --player 'Ann Lee'
  reverses drill problems.obf
  reverses drill --repertoire tiger.pgn --colour white
  reverses drill --game polish --length 4
  reverses drill --game english --endings")]
#[command(args = engine_flags("depth time exact-at eval weight seed selective tables"))]
#[command(mut_args = for_board_games)]
pub(super) struct Args {
    /// Positions to solve, in any format [default: Reversi endgames or draughts combinations that the engine makes]
    #[arg(value_name = "FILE")]
    file: Vec<OsString>,
    /// The empty squares of the endgames that the engine makes [default: 10]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(3..=i64::from(MAX_SOLVED_EMPTIES)), conflicts_with_all = ["file", "mistakes"])]
    empties: Option<u32>,
    /// The moves that you play in each draughts combination [default: 2, 3 and 4 in turn]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(2..=5), conflicts_with_all = ["file", "mistakes", "repertoire", "empties"])]
    length: Option<u8>,
    /// Draughts endings, to be won to the last move, in place of combinations
    #[arg(long, conflicts_with_all = ["file", "mistakes", "repertoire", "length"])]
    endings: bool,
    /// The worst moves in the games of FILE, or else your own in your saved games
    #[arg(long)]
    mistakes: bool,
    /// Ask for the moves of --colour in every line of this file
    #[arg(long, value_name = "FILE", requires = "colour", conflicts_with_all = ["file", "mistakes", "empties"])]
    repertoire: Option<OsString>,
    #[command(flatten)]
    filter: FilterArgs,
    /// Drill line by line (the default without a terminal)
    #[arg(long)]
    plain: bool,
    /// Draw with ASCII characters only
    #[arg(long)]
    ascii: bool,
    #[command(flatten)]
    read: ReadArgs,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

pub(super) fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let files = if args.repertoire.is_some() { args.repertoire.as_slice() } else { &args.file };
    if files.iter().any(|file| file == "-") {
        return Err(usage("a drill reads your moves from stdin; give the problems in a file"));
    }
    let open = if args.mistakes || args.repertoire.is_some() { Input::of_games } else { Input::of_positions };
    let input = (!files.is_empty()).then(|| open(files, &args.game, &args.read)).transpose()?;
    with_game!(input.as_ref().map_or(args.game.name(), Input::game), |G| drill::<G>(args, input))
}

fn drill<G: BoardGame>(args: &Args, input: Option<Input>) -> anyhow::Result<ExitCode> {
    if args.empties.is_some() && !G::CAN_BE_SOLVED {
        return Err(usage(format!(
            "the puzzles of {} have no set size; leave out --empties, or give --length",
            G::TITLE
        )));
    }
    let (folders, rules, flags) = (Folders::of_user(), args.game.rules::<G>()?, args.engine.settings()?);
    let filter = args.filter.with_own_colour();
    if filter != Filter::default() && args.repertoire.is_none() && !(args.mistakes && input.is_some()) {
        return Err(usage("--player, --colour, --year and --event go with --mistakes FILE or --repertoire FILE"));
    }
    let (course, end_message) = match input {
        Some(input) if args.repertoire.is_some() => {
            let (repertoire, _) = repertoire::read(input.entries::<G>(rules).filtered(&filter), filter.colour)?;
            (Course::Repertoire(repertoire), "That was the last line.")
        }
        Some(input) if args.mistakes => {
            let mut entries = input.entries::<G>(rules).filtered(&filter);
            let played = |game: Reading<G>| PlayedGame::Read(game.record.clone(), filter.colour_in(&game.record));
            let games = entries.by_ref().map(played).collect();
            entries.finish()?;
            let whose = joined(
                filter
                    .player
                    .iter()
                    .map(|name| name.to_lowercase())
                    .chain(filter.colour.map(|colour| colour.to_string())),
                " as ",
            );
            (
                Course::Mistakes(games, format!("in files {whose}")),
                "Those games have no more mistakes that are due now.",
            )
        }
        Some(input) => (Course::Problems(problems::<G>(input, rules)?), "That was the last problem."),
        None if args.mistakes => {
            let games = folders.as_ref().map(|folders| files_by_age(&folders.games)).unwrap_or_default();
            (
                Course::Mistakes(games.into_iter().map(PlayedGame::Saved).collect(), String::new()),
                "No mistake from your saved games is due now. Play some more, or come back tomorrow.",
            )
        }
        None => (Course::Composed(theme::<G>(args, rules.unwrap_or_default())?), "No more puzzles can be made."),
    };
    let progress =
        Progress::load(folders.as_ref().map(|folders| folders.drills.clone())).map_err(anyhow::Error::msg)?;
    let supply = Supply::new(course, rules.unwrap_or_default(), &flags, progress);
    let trainer = Trainer::new(supply.map_err(usage)?, &flags).map_err(usage)?;
    let capabilities = Capabilities::of_stdout().in_ascii(args.ascii);
    if args.plain || !has_full_screen() {
        return plain::run(trainer, end_message, capabilities);
    }
    tui::run(Box::new(DrillPane::new(trainer, end_message.into(), tui::Context::new(folders, None))), capabilities)
}

fn theme<G: BoardGame>(args: &Args, rules: G::Rules) -> anyhow::Result<Theme> {
    match args.length {
        length if G::has_combinations(rules) && !args.endings => Ok(Theme::Combinations(length.map(usize::from))),
        Some(_) => {
            Err(usage("--length is for combinations, which need draughts with compulsory captures; leave it out"))
        }
        None => Ok(Theme::Endgames(args.empties.unwrap_or(DEFAULT_EMPTIES))),
    }
}

/// Each record's last position and its place in the input. Finished games are reported and skipped.
fn problems<G: BoardGame>(input: Input, rules: Option<G::Rules>) -> anyhow::Result<Vec<(G, String)>> {
    let (mut entries, mut problems) = (input.entries::<G>(rules), Vec::new());
    while let Some(reading) = entries.next() {
        match History::new(&reading.record).position() {
            position if position.outcome().is_some() => {
                Entries::skip(&mut entries, "the game is over; --move N takes it at an earlier move")
            }
            position => problems.push((position.clone(), entries.place())),
        }
    }
    entries.finish()?;
    if problems.is_empty() { Err(usage("there is no problem to solve")) } else { Ok(problems) }
}
