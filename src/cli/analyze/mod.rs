//! `reverses analyze`, and the parts that `solve` shares with it.

pub(super) mod batch;
mod dominoes;
mod explain;
pub(super) mod json;
mod progress;
pub(super) mod report;

use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;

use anyhow::ensure;

use self::batch::BatchSearch;
use self::explain::Explanation;
use super::args::GameArgs;
use super::engine_args::{EngineArgs, engine_flags};
use super::input::{Input, Problem, ReadArgs};
use super::{board, interrupt};
use crate::engine::Goal;
use crate::games::with_game;
use crate::playable::BoardGame;
use crate::search::Analysis;

/// Find the best move, its score and the line of play
#[derive(clap::Args)]
#[command(after_help = "With no limit given, a position takes about a second. Ctrl-C prints the best found so far.

Examples:
  reverses analyze f5d6c3
  reverses analyze f5d6c3d3c4 --moves all --depth 14
  reverses analyze f5d6c3d3c4 --explain
  reverses analyze f5d6c3d3c4 --depth 0     the evaluation alone, without a search
  reverses analyze --exact ----------XXX--OOOXOXOOOOOOOXOOOO-OOXOOOOOOOOXOO---XXXX---XXXXX- X
  reverses analyze --game whist '6-3 5-2 4-3 3-0 2-1 1-1 0-0 / 6-6 6-5 5-5' --moves all
  reverses analyze positions.obf --time 200ms --json")]
#[command(args = engine_flags("level depth time clock exact-at eval weight book seed selective tables policy memory"))]
pub(super) struct Args {
    /// start (the default), a board string, a transcript, a file of positions or games, or - for stdin
    position: Vec<OsString>,
    #[command(flatten)]
    read: ReadArgs,
    /// Solve to the end of the game
    #[arg(long)]
    exact: bool,
    /// Say why the move is good and what is wrong with others
    #[arg(long)]
    explain: bool,
    /// With --json, answer a bad record too, by a line with its "error"
    #[arg(long, requires = "json")]
    error_rows: bool,
    #[command(flatten)]
    answer: AnswerArgs,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

/// The flags that choose what to compute and print for each position.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub(super) struct AnswerArgs {
    /// Prove only whether the game is won, lost or drawn, which is quicker
    #[arg(long)]
    pub(super) wld: bool,
    /// How many of the best moves get a score and a line
    #[arg(long, value_name = "N|all", default_value = "1", value_parser = move_count)]
    pub(super) moves: usize,
    /// Print one line of JSON for each position
    #[arg(long)]
    pub(super) json: bool,
}

impl AnswerArgs {
    pub(super) fn goal_or(&self, goal: Goal) -> Goal {
        if self.wld { Goal::WinLossDraw } else { goal }
    }
}

fn move_count(text: &str) -> Result<usize, &'static str> {
    let count = if text.eq_ignore_ascii_case("all") { Some(usize::MAX) } else { text.parse().ok() };
    count.filter(|&count| count > 0).ok_or("give a whole number from 1, or all")
}

pub(super) fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let input = Input::of_positions(&args.position, &args.game, &args.read)?;
    with_game!(input.game(), |G| analyze::<G>(args, input), |variant| {
        let flags = [("--exact", args.exact), ("--wld", args.answer.wld)];
        super::diagnostics::refuse_flags(variant.title(), &flags)?;
        let options =
            dominoes::OutputOptions { moves: args.answer.moves, explain: args.explain, json: args.answer.json };
        dominoes::run(
            input.dominoes(variant, &args.game)?.with_error_rows(args.error_rows),
            &args.engine.settings()?,
            &options,
        )
    })
}

fn analyze<G: BoardGame>(args: &Args, input: Input) -> anyhow::Result<ExitCode> {
    if (args.exact || args.answer.wld) && !G::CAN_BE_SOLVED {
        return Err(super::diagnostics::usage(
            "only Reversi can be solved to the end; a longer --time finds deeper forced wins",
        ));
    }
    let batch = BatchSearch {
        settings: args.engine.analysis_settings()?,
        goal: args.answer.goal_or(if args.exact { Goal::Exact } else { Goal::Estimate }),
        // `--explain` needs a search of every move to say what is wrong with it.
        lines: if args.explain { usize::MAX } else { args.answer.moves },
        checks_scores: false,
    };
    let mut entries = input.entries::<G>(args.game.rules::<G>()?).with_error_rows(args.error_rows).rejecting_settings();
    let mut asked = 0;
    while !interrupt::is_interrupted()
        && let Some(problems) = entries.next_problems()
    {
        answer(args, &batch, &problems, asked)?;
        asked += problems.len();
        if let Some(label) = entries.take_bad_record() {
            writeln!(std::io::stdout(), "{}", crate::text::json_line(&label)?)?;
        }
    }
    entries.finish()
}

/// Searches `problems` and prints the answers. `earlier` is the number of positions in previous batches.
fn answer<G: BoardGame>(
    args: &Args,
    batch: &BatchSearch,
    problems: &[Problem<G>],
    earlier: usize,
) -> anyhow::Result<()> {
    let (mut answered, asked) = (earlier, earlier + problems.len());
    batch.run(problems, |problem, analysis| {
        answered += 1;
        let position = &problem.position;
        let explanation = args.explain.then(|| Explanation::new(position, &analysis.lines, &batch.settings));
        let lines = analysis.lines.iter().take(args.answer.moves).cloned().collect();
        let analysis = &Analysis { lines, ..*analysis };
        if args.answer.json {
            return json::AnalysisJson { explanation, ..json::AnalysisJson::new(problem, analysis) }.line();
        }
        let mut parts = Vec::new();
        parts.extend((asked > 1).then(|| report::heading(&problem.place, answered == 1)));
        parts.push(board::draw(position, None));
        parts.extend(G::opening_of(&problem.record).map(|name| format!("Opening: {name}.")));
        parts.push(report::analysis_text(position, analysis));
        parts.extend(explanation.map(|explanation| explanation.text()));
        parts.join("\n\n")
    })?;
    ensure!(answered == asked, "interrupted after {answered} of {asked} positions");
    Ok(())
}
