//! `reverses standings`.

use std::path::PathBuf;
use std::process::ExitCode;

use super::diagnostics::{note, usage};
use super::tournament::{SprtArgs, classify_error, table};
use crate::text::{grouped, joined};
use crate::tournament::Report;
use crate::tournament::journal::{self, Merged};

/// Print the table of a tournament from its journal, or from those of its shards
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  reverses standings run.jsonl\n  reverses standings shard-*.jsonl --json\n  \
                        reverses standings shard-*.jsonl --sprt 0,10")]
pub(super) struct Args {
    /// The journals that `tournament --out` wrote, finished or not
    #[arg(value_name = "JOURNAL", required = true)]
    journals: Vec<PathBuf>,
    /// Print the standings as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    sprt: SprtArgs,
}

pub(super) fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let Merged { standings, missing_shards, unfinished } =
        journal::merge(&args.journals[0], &args.journals[1..]).map_err(classify_error)?;
    let mut report = Report::new(&standings);
    if let Some(test) = args.sprt.test() {
        let mut plan = standings.plan().clone();
        plan.sprt = Some(test);
        plan.check().map_err(usage)?;
        report = report.with_test(&standings, test);
    }
    table::print(&report, standings.plan(), args.json)?;
    if !missing_shards.is_empty() {
        note(&format!("the table is incomplete; missing shards: {}", joined(missing_shards, " ")));
    }
    for (path, lacking) in unfinished {
        note(&format!("{} is unfinished, with {} of its games missing", path.display(), grouped(lacking)));
    }
    Ok(ExitCode::SUCCESS)
}
