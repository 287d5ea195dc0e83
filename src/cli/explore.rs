//! `reverses explore`.

use std::borrow::Cow;
use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use serde::Serialize;

use super::analyze::report::{BOLD, DIM};
use super::args::{ArchiveArgs, GameArgs, for_board_games};
use super::board;
use super::diagnostics::{note, print_stderr, usage};
use super::engine_args::{EngineArgs, engine_flags};
use super::input::{BoardReader, Input, ReadArgs};
use crate::engine::{Engine, Request, Settings};
use crate::games::{GameName, games_fitting, unless_of_another, with_game};
use crate::notation::ReadOptions;
use crate::play::folders::Folders;
use crate::play::history::History;
use crate::play::numbering::sides;
use crate::playable::BoardGame;
use crate::study::archive::{Archive, Heading, Precedent, Results};
use crate::study::filter::Filter;
use crate::study::library;
use crate::text::{grouped, joined, printable};

/// The default node limit for the engine's scores: a few hundredths of a second.
const DEFAULT_NODES: u64 = 300_000;
/// The most file names listed in a note.
const FILES_NAMED: usize = 3;

/// What was played in a position, in your files of games
#[derive(clap::Args)]
#[command(
    after_help = "Transpositions and mirror images count together. `reverses study --games PATH` shows the same beside a board.

Examples:
  reverses explore f5d6 --games wthor/
  reverses explore f5 --games club.pgn --player 'Ann Lee' --colour white --year 2020-2024 --list"
)]
#[command(args = engine_flags("level depth time exact-at eval weight book selective tables"))]
#[command(mut_args = for_board_games)]
pub(super) struct Args {
    /// start (the default), a board string, a transcript or a file
    position: Vec<OsString>,
    #[command(flatten)]
    archives: ArchiveArgs,
    /// Also list the games that reached the position, newest first
    #[arg(long)]
    list: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    read: ReadArgs,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

#[derive(Serialize)]
struct Exploration<'a> {
    position: String,
    games: u64,
    moves: Vec<MoveRow>,
    #[serde(skip_serializing_if = "Option::is_none")]
    opening: Option<&'static str>,
    /// The number of games that were read and that the filter chose.
    total_games: usize,
    bad_records: u64,
    /// The names that `--player` matched.
    #[serde(skip_serializing_if = "Option::is_none")]
    players: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    list: Option<Vec<ListedGame<'a>>>,
}

#[derive(Serialize)]
struct ListedGame<'a> {
    #[serde(flatten)]
    heading: &'a Heading,
    file: Cow<'a, str>,
}

#[derive(Serialize)]
struct MoveRow {
    #[serde(rename = "move")]
    move_text: String,
    #[serde(flatten)]
    results: Results,
    /// The engine's score for the move.
    score: Option<serde_json::Value>,
    #[serde(skip)]
    score_text: String,
    /// Whether the score is the opening book's.
    book: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    opening: Option<&'static str>,
}

pub(super) fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let archives = args.archives.archives(Folders::of_user().as_ref())?;
    let is_start = args.position.iter().all(|word| word == "start");
    let of_archive = || detect_game(library::files_under(&args.archives.games)).filter(|_| is_start);
    let game = GameArgs { game: args.game.game.or_else(of_archive), ..args.game.clone() };
    let input = Input::of_positions(&args.position, &game, &args.read)?;
    with_game!(input.game(), |G| explore::<G>(args, input, archives))
}

/// Which game (Reversi, draughts and so on) the first of `files` holds, if that can be detected.
fn detect_game(files: Vec<PathBuf>) -> Option<GameName> {
    games_fitting(&mut library::open(files.first()?).ok()?).first().copied()
}

fn explore<G: BoardGame>(
    args: &Args,
    input: Input,
    (paths, filter): (Vec<PathBuf>, Filter),
) -> anyhow::Result<ExitCode> {
    let history = History::new(&input.only::<BoardReader<G>>(args.game.rules::<G>()?)?.record);
    let (position, flags) = (history.position(), args.engine.settings()?);
    let nodes = (!flags.has_limit() && flags.level.is_none()).then_some(DEFAULT_NODES);
    let settings = flags.over(Settings { nodes, threads: Some(1), hash_mib: Some(16), ..Settings::default() });
    let mut engine = Engine::new(&settings.with_book_by_default()).map_err(usage)?;
    let (archive, lines) = rayon::join(
        || read_archive(&paths, &filter, &args.read, Some(position), args.list),
        || engine.search(position, &Request { lines: usize::MAX, ..Request::default() }).lines,
    );
    let archive = archive?;
    let status = report_faults::<G>(&archive, &filter, &args.archives.games)?;
    let survey = archive.survey(position);
    let row = |(next, results): (G::Move, Results)| {
        let line = lines.iter().find(|line| line.moves[0] == next);
        let score_text = line.map(|line| line.value().text_within::<G>(7)).unwrap_or_default();
        let (score, opening) = (line.map(|line| line.score.to_json()), position.after(next).opening_name());
        let book = line.is_some_and(|line| line.from_book);
        MoveRow { move_text: position.format_move(next), results, score, score_text, book, opening }
    };
    let answer = Exploration {
        position: position.to_string(),
        games: survey.games,
        moves: survey.moves.into_iter().map(row).collect(),
        opening: history.opening(),
        total_games: archive.games(),
        bad_records: archive.bad_records,
        players: archive.players.as_ref().map(|found| found.matched.iter().map(|(name, _)| name.clone()).collect()),
        list: args.list.then(|| {
            archive
                .list(position)
                .map(|Precedent { heading, file, .. }| ListedGame { heading, file: file.to_string_lossy() })
                .collect()
        }),
    };
    let text = if args.json {
        crate::text::json_line(&answer)?
    } else {
        let (board, table) = (board::draw(position, None), table(position, &answer));
        format!("{board}\n\n{}{table}{}", chosen(&filter), list::<G>(&answer))
    };
    writeln!(anstream::stdout(), "{text}")?;
    Ok(status)
}

/// The games in `paths` that `filter` chooses. `only` is as for `Archive::read`.
pub(super) fn read_archive<G: BoardGame>(
    paths: &[PathBuf],
    filter: &Filter,
    flags: &ReadArgs,
    only: Option<&G>,
    is_listed: bool,
) -> anyhow::Result<Archive> {
    let options = ReadOptions { encoding: flags.encoding, column: flags.column.clone(), path: None };
    let open = |path: &Path| unless_of_another(GameName::called(G::NAME), library::open_with(path, &options)?);
    let mut archive = Archive::read(paths, open, only, is_listed || !filter.is_empty());
    archive.choose(filter).map_err(anyhow::Error::msg)?;
    Ok(archive)
}

/// Reports read errors and returns the exit status. A bad record is a failure. A file without games is one only if
/// it was `named` directly, since folders hold all sorts of files.
pub(super) fn report_faults<G: BoardGame>(
    archive: &Archive,
    filter: &Filter,
    named: &[PathBuf],
) -> anyhow::Result<ExitCode> {
    let useless = &archive.useless_files;
    if !useless.is_empty() && !named.is_empty() {
        let names = joined(useless.iter().take(FILES_NAMED).map(|path| path.display()), ", ");
        let others = useless
            .len()
            .checked_sub(FILES_NAMED)
            .filter(|&others| others > 0)
            .map(|others| format!(" and {others} more files"));
        print_stderr(&format!("note: no game of {} can be read from {names}{}", G::TITLE, others.unwrap_or_default()));
    }
    if let Some(fault) = &archive.first_fault {
        print_stderr(&format!("error: bad records skipped: {}; the first is {fault}", grouped(archive.bad_records)));
    }
    anyhow::ensure!(
        !archive.is_full,
        "there are more than {} games; explore fewer at a time",
        grouped(archive.games() as u64)
    );
    if archive.is_empty() && named.is_empty() {
        note(&format!("you have no games of {} to look in; name files or folders with --games", G::TITLE));
    } else if archive.games() == 0 && !filter.is_empty() {
        note("no game fits the filter");
    }
    archive.note_on_players.iter().filter(|_| !archive.is_empty()).for_each(|text| note(text));
    let is_ok = archive.bad_records == 0 && !useless.iter().any(|path| named.contains(path));
    Ok(if is_ok { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// A line that says which games count, unless all do.
fn chosen(filter: &Filter) -> String {
    let has_both_colours = filter.player.is_some() && filter.colour.is_none();
    let caveat = if has_both_colours { " Their opponents' moves count too, unless you give --colour." } else { "" };
    if filter.is_empty() { String::new() } else { format!("Chosen: {}.{caveat}\n", printable(&filter.to_string())) }
}

fn table<G: BoardGame>(position: &G, answer: &Exploration) -> String {
    let opening = answer.opening.map(|name| format!("{name} opening. ")).unwrap_or_default();
    let mut text = format!(
        "{opening}{} of {} games reached this position.",
        grouped(answer.games),
        grouped(answer.total_games as u64)
    );
    let width = answer.moves.iter().map(|row| row.move_text.len()).max().map(|longest| longest.max(4));
    let Some(width) = width else { return text };
    text += &format!(" Results and our scores are for {}.\n\n", position.to_move());
    text += &format!("{DIM}{:width$}    games      won    drawn     lost  points    ours       opening{DIM:#}", "move");
    for MoveRow { move_text, results, score_text, book, opening, .. } in &answer.moves {
        let counts = [results.games, results.wins, results.draws, results.losses]
            .map(|count| format!("{:>9}", grouped(count)))
            .concat();
        let points = results.score().map(|share| format!("{:.0}%", 100.0 * share)).unwrap_or_default();
        let row = format!(
            "{BOLD}{move_text:width$}{BOLD:#}{counts}{points:>8}{score_text:>8} {:4}  {}",
            if *book { "book" } else { "" },
            opening.unwrap_or_default()
        );
        text.extend(["\n", row.trim_end()]);
    }
    text
}

/// A line for each game, which ends with the words that `study` takes to open it.
fn list<G: BoardGame>(answer: &Exploration) -> String {
    let [first, _] = sides::<G>();
    let line = |ListedGame { heading, file }: &ListedGame| {
        format!("\n{}  {DIM}{} --pick {}{DIM:#}", heading.text(first), printable(file), heading.record)
    };
    answer.list.iter().flat_map(|games| ["\n".into()].into_iter().chain(games.iter().map(line))).collect()
}
