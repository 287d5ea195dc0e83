//! `reverses bench`.

use std::io::Write;
use std::process::ExitCode;

use crate::cpu::KernelChoice;
use crate::engine::Searchable;
use crate::engine::bench::Timing;
use crate::games::{GameName, with_game};
use crate::parallel::all_cores;
use crate::text::grouped;

/// Measure this machine on fixed positions
#[derive(clap::Args)]
#[command(
    after_help = "On one thread the node counts are the same on every CPU, so they show whether the search has changed.

Examples:
  reverses bench
  reverses bench --game polish
  REVERSES_CPU=portable reverses bench --threads 1"
)]
pub(super) struct Args {
    /// Threads to compare with one [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=512))]
    threads: Option<u16>,
    /// Report the quickest of this many runs
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..=1000))]
    runs: u32,
    /// Print a line of JSON for each measurement
    #[arg(long)]
    json: bool,
    /// The game [default: reversi]
    #[arg(long, value_name = "GAME")]
    game: Option<GameName>,
}

pub(super) fn run(args: &Args) -> anyhow::Result<ExitCode> {
    with_game!(args.game.unwrap_or_default(), |G| measure::<G>(args))
}

fn measure<G: Searchable>(args: &Args) -> anyhow::Result<ExitCode> {
    let kernel = KernelChoice::chosen().to_string();
    let mut thread_counts = vec![1, args.threads.map_or_else(all_cores, usize::from)];
    thread_counts.dedup();
    let mut out = anstream::stdout();
    if !args.json {
        writeln!(out, "Kernel: {kernel}\n\nwork     threads         nodes  seconds  M nodes/s  speed-up")?;
    }
    for workload in G::WORKLOADS {
        let mut alone = None;
        for &threads in &thread_counts {
            let Timing { nodes, elapsed } = workload.time::<G>(threads, args.runs)?;
            let (work, seconds) = (workload.name, elapsed.as_secs_f64());
            let (rate, speed_up) = (nodes as f64 / seconds / 1e6, *alone.get_or_insert(seconds) / seconds);
            if args.json {
                let line = serde_json::json!({ "work": work, "kernel": kernel, "threads": threads, "nodes": nodes, "seconds": seconds });
                writeln!(out, "{line}")?;
            } else {
                writeln!(out, "{work:8} {threads:7} {:>13} {seconds:8.3} {rate:10.1} {speed_up:9.2}", grouped(nodes))?;
            }
        }
    }
    Ok(ExitCode::SUCCESS)
}
