//! `reverses study`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::args::{ArchiveArgs, GameArgs, for_board_games};
use super::capabilities::{Capabilities, has_full_screen};
use super::diagnostics::usage;
use super::engine_args::{EngineArgs, engine_flags};
use super::force::ForceArg;
use super::input::{AtMove, Input, ReadArgs};
use super::tui::{self, Context};
use crate::game::Record;
use crate::games::with_game;
use crate::notation::Reading;
use crate::output::Mode;
use crate::play::folders::{Folders, files_by_age};
use crate::playable::BoardGame;

/// An analysis board: live scores, variations, comments, a review and the opening explorer
#[derive(clap::Args)]
#[command(after_help = "Variations and comments are saved as you go, and come back when the same game is opened again.

Examples:
  reverses study                       reopen the last study; paste a game, or press o to open one
  reverses study f5d6c3d3c4
  reverses study games.pgn --pick 3 --move 20
  reverses study game.sgf --save game.sgf
  reverses study games.pgn --pick 3 --save games.pgn
  reverses study start --games wthor/  explore openings")]
#[command(args = engine_flags("level depth time exact-at eval weight book selective tables"))]
#[command(mut_args = for_board_games)]
pub(super) struct Args {
    /// start, a board string, a transcript, or a file of games [default: the last study]
    #[arg(value_name = "GAME")]
    words: Vec<OsString>,
    /// Write the study to this .pgn, .pdn or .sgf file too, after every change; it may be the game's own file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    force: ForceArg,
    /// Draw with ASCII characters only
    #[arg(long)]
    ascii: bool,
    #[command(flatten)]
    archives: ArchiveArgs,
    #[command(flatten)]
    read: ReadArgs,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

pub(super) fn run(args: &Args) -> anyhow::Result<ExitCode> {
    if !has_full_screen() {
        return Err(usage("study needs a terminal; without one, use analyze, review or explore"));
    }
    let folders = Folders::of_user();
    let last = folders.as_ref().filter(|_| args.words.is_empty()).and_then(|folders| last_study(args, folders));
    let words = last.map_or_else(|| args.words.clone(), |path| vec![path.into()]);
    let mut read = args.read.clone();
    let at_move = read.at_move.take();
    let input = Input::of_positions(&words, &args.game, &read)?;
    let mut context = Context::new(folders.clone(), folders.as_ref().map(|folders| folders.choices.clone()));
    (context.analysis, context.archives) = (args.engine.settings()?, args.archives.archives(folders.as_ref())?);
    let source = Some(&words[..]).and_then(|words| <&[_; 1]>::try_from(words).ok()).map(|[word]| Path::new(word));
    with_game!(input.game(), |G| open::<G>(args, input, source.filter(|path| path.is_file()), at_move, &context))
}

/// The latest saved study, limited to the game that `--game` names, if any. `None` if `--rules` is given.
fn last_study(args: &Args, folders: &Folders) -> Option<PathBuf> {
    let prefix = args.game.game.map(|game| format!("{}-", game.name())).unwrap_or_default();
    let is_wanted = |path: &PathBuf| path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(&prefix));
    files_by_age(&folders.studies).into_iter().find(is_wanted).filter(|_| args.game.rules.is_none())
}

fn open<G: BoardGame>(
    args: &Args,
    input: Input,
    source: Option<&Path>,
    at_move: Option<AtMove>,
    context: &Context,
) -> anyhow::Result<ExitCode> {
    let mut entries = input.entries::<G>(args.game.rules::<G>()?);
    let mut readings = std::iter::from_fn(|| entries.try_next(true)).peekable();
    let first = readings.next().unwrap_or_else(|| Err("there is no game or position to study".into()));
    let (game, game_list) = match readings.peek() {
        None => (first.map_err(usage)?, None),
        Some(_) if args.save.is_some() => {
            return Err(usage("--save is for one game, and there are several; choose with --pick N"));
        }
        Some(_) => {
            let blank = Reading::from(Record::new(G::start(G::Rules::default())));
            (blank, Some(tui::game_list([first].into_iter().chain(readings), source).map_err(usage)?))
        }
    };
    let mut pane = tui::StudyPane::new(game, source.filter(|_| game_list.is_none()), context).map_err(usage)?;
    game_list.into_iter().for_each(|game_list| pane.show_game_list(game_list));
    if let Some(AtMove::After(count)) = at_move {
        let ply = pane.board().history.stops().nth(count);
        pane.board().history.go_to(ply.ok_or_else(|| usage(format!("--move {count} is past the end of the game")))?);
    }
    if let Some(path) = &args.save {
        let replaces = !pane.board().continues(path);
        if replaces {
            args.force.claim(path, Mode::Autosave, false)?;
        }
        pane.board().add_file(path, replaces || args.force.force).map_err(usage)?;
    }
    if !args.archives.games.is_empty() {
        pane.toggle_explorer();
    }
    tui::run(Box::new(pane), Capabilities::of_stdout().in_ascii(args.ascii))
}
