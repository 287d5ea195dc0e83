//! `reverses solve`.

use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::ensure;

use super::analyze::batch::BatchSearch;
use super::analyze::report::{BOLD, DIM, depth_text, score_text};
use super::analyze::{AnswerArgs, json};
use super::args::{GameArgs, for_reversi};
use super::engine_args::{EngineArgs, engine_flags};
use super::input::{Input, Problem, ReadArgs};
use super::{diagnostics::usage, interrupt};
use crate::engine::Goal;
use crate::game::{Score, Value};
use crate::games::GameName;
use crate::reversi::{Move, Position};
use crate::search::Analysis;
use crate::text::{grouped, joined, printable};

/// Solve Reversi problems exactly, and check the scores that their file states
#[derive(clap::Args)]
#[command(after_help = "A problem is a line such as \"<64 cells> X; g8:+18; h1:+12;\". The scores are optional.
The exit status is 1 if a stated score is wrong or a problem is left unsolved.

Examples:
  reverses solve problems.obf
  reverses solve problems.obf --moves all --threads 1
  reverses solve problems.obf --wld --json")]
#[command(args = engine_flags("time eval weight selective"))]
#[command(mut_args = for_reversi)]
pub(super) struct Args {
    /// Files of positions or games, or - for stdin
    #[arg(value_name = "FILE", required = true)]
    files: Vec<OsString>,
    #[command(flatten)]
    read: ReadArgs,
    #[command(flatten)]
    answer: AnswerArgs,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

pub(super) fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let input = Input::of_positions(&args.files, &args.game, &args.read)?;
    if input.game() != GameName::Reversi {
        return Err(usage("only Reversi can be solved to the end; use analyze for this game"));
    }
    let (settings, goal) = (args.engine.settings()?, args.answer.goal_or(Goal::Exact));
    let batch = BatchSearch { settings, goal, lines: args.answer.moves, checks_scores: true };
    let mut entries = input.entries::<Position>(args.game.rules::<Position>()?);

    let (mut tally, mut asked, began) = (SolveTotals::default(), 0, Instant::now());
    while !interrupt::is_interrupted()
        && let Some(problems) = entries.next_problems()
    {
        asked += problems.len();
        batch.run(&problems, |problem, analysis| {
            let score_check = ScoreCheck::of(problem, analysis);
            tally.count(problem, analysis, &score_check);
            match args.answer.json {
                true => json::AnalysisJson::new(problem, analysis).line(),
                false => row(tally.answered, &problem.position, analysis, &score_check),
            }
        })?;
    }
    if !args.answer.json && asked > 0 {
        writeln!(anstream::stdout(), "\n{}", tally.summary(began.elapsed().as_secs_f64()))?;
    }
    let unsolved = asked - tally.solved;
    let mut faults = tally.faults;
    faults.extend((unsolved > 0).then(|| format!("stopped with {unsolved} of {asked} unsolved")));
    ensure!(faults.is_empty(), faults.join("\n"));
    entries.finish()
}

/// How an answer compares with what the file states.
enum ScoreCheck {
    Unsolved,
    NothingStated,
    Agrees,
    Differs(String),
}

impl ScoreCheck {
    fn of(problem: &Problem<Position>, analysis: &Analysis<Move>) -> Self {
        if analysis.value().result().is_none() {
            return Self::Unsolved;
        }
        let Some(best_stated) = problem.stated.iter().map(|&(_, score)| score).max() else {
            return Self::NothingStated;
        };
        let compare = |subject: String, stated: Score, found: Value| {
            let result = found.result_name()?;
            let differs =
                if found.is_exact() { found.score != stated } else { found.result() != Value::exact(stated).result() };
            let found = if found.is_exact() { found.text::<Position>() } else { format!("a {result}") };
            differs
                .then(|| format!("{subject} is {found}, but the file says {}", Value::exact(stated).text::<Position>()))
        };
        let compare_move = |&(stated_move, stated): &(Option<Move>, Score)| {
            let line = analysis.lines.iter().find(|line| Some(line.moves[0]) == stated_move)?;
            compare(line.moves[0].to_string(), stated, line.value())
        };
        let mut differences: Vec<_> = problem.stated.iter().filter_map(compare_move).collect();
        if differences.is_empty() {
            differences.extend(compare("the score".into(), best_stated, analysis.value()));
        }
        if differences.is_empty() { Self::Agrees } else { Self::Differs(differences.join("; ")) }
    }
}

fn row(number: usize, position: &Position, analysis: &Analysis<Move>, score_check: &ScoreCheck) -> String {
    let heading = format!("{DIM}    #  empty  move  score           nodes   seconds  check{DIM:#}\n");
    let (best, score) = match analysis.lines.first() {
        Some(line) => (line.moves[0].to_string(), score_text::<Position>(line, analysis)),
        None => ("over".into(), analysis.value().text::<Position>()),
    };
    let check = match score_check {
        ScoreCheck::Unsolved => format!("unsolved ({})", depth_text(analysis)),
        ScoreCheck::NothingStated => "-".into(),
        ScoreCheck::Agrees => "ok".into(),
        ScoreCheck::Differs(_) => format!("{BOLD}WRONG{BOLD:#}"),
    };
    let others = analysis.lines.iter().skip(1);
    let others =
        joined(others.map(|line| format!("  {} {}", line.moves[0], score_text::<Position>(line, analysis))), "");
    format!(
        "{}{number:5}  {:5}  {best:4}  {score:>5}  {:>14}  {:8.3}  {check}{others}",
        if number == 1 { &heading } else { "" },
        position.empties(),
        grouped(analysis.nodes),
        analysis.elapsed.as_secs_f64(),
    )
}

#[derive(Default)]
struct SolveTotals {
    answered: usize,
    solved: usize,
    agreed: usize,
    nodes: u64,
    /// A message for each problem whose stated scores are wrong.
    faults: Vec<String>,
}

impl SolveTotals {
    fn count(&mut self, problem: &Problem<Position>, analysis: &Analysis<Move>, score_check: &ScoreCheck) {
        self.answered += 1;
        self.solved += usize::from(!matches!(score_check, ScoreCheck::Unsolved));
        self.agreed += usize::from(matches!(score_check, ScoreCheck::Agrees));
        self.nodes += analysis.nodes;
        if let ScoreCheck::Differs(difference) = score_check {
            self.faults.push(format!("{}: {difference}", printable(&problem.place)));
        }
    }

    fn summary(&self, seconds: f64) -> String {
        let checked = match (self.agreed, self.faults.len()) {
            (0, 0) => String::new(),
            (agreed, wrong) => format!(", {agreed} as stated, {wrong} wrong"),
        };
        let (nodes, speed) = (grouped(self.nodes), self.nodes as f64 / seconds / 1e6);
        format!("{} solved{checked}; {nodes} nodes in {seconds:.3} s, {speed:.1} M nodes/s", self.solved)
    }
}
