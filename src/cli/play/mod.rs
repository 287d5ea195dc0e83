//! `reverses play`: from flags and remembered choices to a sitting, in plain mode or on the full screen.

pub(super) mod command;
mod keyboard;
mod plain;

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::ValueEnum;

use super::args::{EngineArgs, GameArgs};
use super::input::{Input, MoveArg};
use super::look::Look;
use super::{tui, usage};
use crate::engine::Settings;
use crate::game::{Colour, Game};
use crate::games::with_game;
use crate::notation::Notation;
use crate::play::advice::Adviser;
use crate::play::choices::{Choices, DEFAULT_LEVEL, Wish};
use crate::play::folders::Folders;
use crate::play::repertoire::NamedStart;
use crate::play::session::Session;
use crate::play::sitting::{Notice, Plan, Sitting};
use crate::play::starts;
use crate::play::store::{Store, latest_unfinished};
use crate::review::Reviewable;
use crate::text::printable;

const EXAMPLES: &str = "\
Examples:
  reverses                               play; the first time, choose level, colour and rules
  reverses --level 3 --colour black      `play` may be left out
  reverses play --rules 1887             draw lots, and fill the centre yourselves
  reverses play --opening tiger          begin from a named opening
  reverses play --from f5d6c3 --plain    begin after these moves, line by line
  reverses play --two-players --clock 10m
  reverses play --resume                 take up the last unfinished game";

/// Play against the computer, or against someone at the same keyboard
#[derive(clap::Args, Default, PartialEq)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Your colour [default: as last chosen in the menu, or else lots]
    #[arg(long, visible_alias = "color", ignore_case = true)]
    colour: Option<ColourArg>,
    /// Two people take turns, and the computer only advises
    #[arg(long)]
    two_players: bool,
    /// Begin from a board, a transcript or a file
    #[arg(long, value_name = "POSITION", allow_hyphen_values = true)]
    from: Option<OsString>,
    #[command(flatten)]
    at_move: MoveArg,
    /// Begin from a named opening or practice game; without a name, list them
    #[arg(long, value_name = "NAME", conflicts_with = "from")]
    opening: Option<Option<String>>,
    /// Write the game to this file too, after every move
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Take up a saved game [default: the last unfinished one]
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "opening", "number"])]
    resume: Option<Option<PathBuf>>,
    /// Play line by line, as happens anyway without a terminal
    #[arg(long)]
    plain: bool,
    /// Draw with ASCII characters only
    #[arg(long)]
    ascii: bool,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum ColourArg {
    Black,
    White,
    Lots,
}

/// Puts in the `play` that may be left out.
pub(super) fn implied(mut words: Vec<OsString>) -> Vec<OsString> {
    let is_for_play = |word: &OsString| {
        word.to_string_lossy().starts_with('-') && !["-h", "--help", "-V", "--version"].iter().any(|flag| word == flag)
    };
    if !words.is_empty() && words.get(1).is_none_or(is_for_play) {
        words.insert(1, "play".into());
    }
    words
}

pub(super) fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let folders = Folders::of_user();
    let resumed = args.resume.as_ref().map(|file| file.clone().map_or_else(|| last_game(args, folders.as_ref()), Ok));
    let resumed = resumed.transpose()?;
    if let Some(missing) = resumed.as_ref().filter(|path| !path.exists()) {
        return Err(usage(format!("can't resume {}: there is no such file", missing.display())));
    }
    let source = resumed.clone().map(OsString::from).or(args.from.clone());
    let input = source.map(|word| Input::of_positions(&[word], &args.game)).transpose()?;
    let name = input.as_ref().map_or(args.game.name(), Input::game);
    with_game!(name, |G| host::<G>(args, input, resumed.as_deref(), folders))
}

fn last_game(args: &Args, folders: Option<&Folders>) -> anyhow::Result<PathBuf> {
    let folder = &folders.ok_or_else(|| usage("there is no home folder to look in; name a file to resume"))?.games;
    let game = args.game.game.map(|name| with_game!(name, |G| G::NAME));
    latest_unfinished(folder, game).ok_or_else(|| {
        usage(format!("there is no unfinished game in {}; name a file, or leave out --resume", folder.display()))
    })
}

fn host<G: Reviewable + Notation>(
    args: &Args,
    input: Option<Input>,
    resumed: Option<&Path>,
    folders: Option<Folders>,
) -> anyhow::Result<ExitCode> {
    if args.opening == Some(None) {
        return list_openings::<G>(args.game.rules::<G>()?.unwrap_or_default());
    }
    let on_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
    let store = Store::new(folders.as_ref().map(|folders| folders.games.clone()), args.save.clone());
    // A script gets the documented defaults, whatever its owner chose in the menu.
    let choices_file = folders.map(|folders| folders.choices).filter(|_| on_terminal);
    let choices = choices_file.as_deref().map_or(Ok(None), |path| {
        Choices::<G>::load(path)
            .map_err(|error| format!("Can't read {}: {error:#}. Mend or delete it.", path.display()))
    });
    let mut sitting = match (input, resumed) {
        (Some(input), Some(path)) => resume::<G>(args, input, path, store)?,
        (input, _) => Sitting::new(plan(args, input, choices.clone().unwrap_or(None))?, store).map_err(usage)?,
    };
    if let Err(warning) = &choices {
        sitting.tell(Notice::Warning(printable(warning)));
    }
    let adviser = Adviser::new(&sitting.session().settings).map_err(usage)?;
    let look = Look::of_stdout();
    let look = Look { unicode: look.unicode && !args.ascii, ..look };
    if args.plain || !on_terminal || std::env::var_os("TERM").is_some_and(|term| term == "dumb") {
        return plain::run(sitting, adviser, look);
    }
    let first_run = *args == Args::default() && !matches!(choices, Ok(Some(_)));
    tui::run(sitting, adviser, look, choices_file, first_run)
}

fn list_openings<G: Reviewable>(rules: G::Rules) -> anyhow::Result<ExitCode> {
    for NamedStart { name, record, step_through } in G::named_starts(rules) {
        let moves =
            if step_through { format!("{} moves to step through", record.moves().len()) } else { record.transcript() };
        writeln!(anstream::stdout(), "{name:16} {moves}")?;
    }
    Ok(ExitCode::SUCCESS)
}

fn plan<G: Reviewable + Notation>(
    args: &Args,
    input: Option<Input>,
    choices: Option<Choices<G>>,
) -> anyhow::Result<Plan<G>> {
    let named_rules = args.game.rules::<G>()?;
    let rules = named_rules.or(choices.as_ref().map(|choices| choices.rules)).unwrap_or_default();
    let start = match (input, &args.opening) {
        (Some(input), _) => {
            args.save.iter().try_for_each(|file| input.spare(file))?;
            NamedStart::unnamed(input.at_move(args.at_move).only::<G>(named_rules)?)
        }
        (None, _) if args.at_move != MoveArg::default() => {
            return Err(usage("--move needs a game; give one with --from"));
        }
        (None, Some(Some(name))) => starts::find(name, rules).map_err(usage)?,
        (None, _) => NamedStart::usual(rules),
    };
    let rules = start.record.start().rules();
    let habit = choices.as_ref().filter(|choices| choices.rules == rules || !G::match_rules(rules).by_lot);
    let colour = match args.colour {
        Some(ColourArg::Black) => Wish::Black,
        Some(ColourArg::White) => Wish::White,
        Some(ColourArg::Lots) => Wish::Lots,
        None => habit.map(|choices| choices.colour).unwrap_or_default(),
    };
    let settings = completed(args.engine.settings()?, choices.map_or(DEFAULT_LEVEL, |choices| choices.level));
    Ok(Plan { start, colour, computer: !args.two_players, settings })
}

fn resume<G: Reviewable + Notation>(
    args: &Args,
    input: Input,
    path: &Path,
    mut store: Store,
) -> anyhow::Result<Sitting<G>> {
    let spared = args.save.iter().try_for_each(|file| input.spare(file));
    let record = input.only::<G>(args.game.rules::<G>()?)?;
    let mut session = Session::from_record(&record).map_err(|error| usage(format!("{}: {error}", path.display())))?;
    if !store.resume(path, &session.text()) {
        spared?;
    }
    session.settings = completed(overlaid(session.settings, args.engine.settings()?), DEFAULT_LEVEL);
    match args.colour {
        Some(ColourArg::Black) => (session.seats.first, session.seats.computer) = (Colour::Black, true),
        Some(ColourArg::White) => (session.seats.first, session.seats.computer) = (Colour::White, true),
        Some(ColourArg::Lots) | None => {}
    }
    session.seats.computer &= !args.two_players;
    Sitting::resume(session, store).map_err(usage)
}

fn names_a_strength(settings: &Settings) -> bool {
    settings.level.is_some() || settings.depth.is_some() || settings.time.is_some() || settings.nodes.is_some()
}

/// With the defaults of `play` filled in.
fn completed(settings: Settings, level: u32) -> Settings {
    let level = if names_a_strength(&settings) { settings.level } else { Some(level) };
    Settings { level, book: settings.book.or(Some(true)), ..settings }
}

/// A saved game's settings under the flags. A flag that names a strength replaces the saved opponent.
fn overlaid(saved: Settings, flags: Settings) -> Settings {
    let clock = flags.clock.or(saved.clock);
    if names_a_strength(&flags) {
        return Settings { clock, ..flags };
    }
    Settings {
        level: saved.level,
        depth: saved.depth,
        time: saved.time,
        nodes: saved.nodes,
        clock,
        exact_at: flags.exact_at.or(saved.exact_at),
        eval: flags.eval.or(saved.eval),
        book: flags.book.or(saved.book),
        seed: flags.seed.or(saved.seed),
        noise: flags.noise.or(saved.noise),
        selective: flags.selective.or(saved.selective),
        weights: saved.weights.into_iter().chain(flags.weights).collect(),
        ..flags
    }
}

/// The last words of either mode: the result, the transcript, and where the game is kept.
pub(super) fn farewell<G: Reviewable>(sitting: &Sitting<G>) -> io::Result<()> {
    let (session, mut out) = (sitting.session(), anstream::stdout());
    let verdict = session.verdict();
    verdict.iter().try_for_each(|verdict| writeln!(out, "{verdict}"))?;
    if session.history.ply() > 0 {
        writeln!(out, "Transcript: {}", session.transcript())?;
    }
    let Some(path) = sitting.store.path() else { return Ok(()) };
    let path = printable(&path.to_string_lossy());
    let word = shlex::try_quote(&path).ok().filter(|_| cfg!(unix)).map_or_else(|| format!("\"{path}\""), String::from);
    match verdict {
        Some(_) => writeln!(out, "To review the game: reverses review {word}"),
        None if sitting.store.is_automatic() => writeln!(out, "The game is saved. To go on: reverses --resume"),
        None => writeln!(out, "The game is saved. To go on: reverses --resume {word}"),
    }
}
