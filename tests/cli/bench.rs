//! `reverses bench`, whose node counts sign the search.

use std::io::Write;

use serde_json::Value;

use crate::reverses;

/// The solver's and the midgame's. A refactoring or a faster kernel keeps these counts; any
/// other change to the search updates them, and gives them in its commit message.
const BENCH_NODES: [u64; 2] = [12_354_764, 1_910_570];
const ENGLISH_NODES: u64 = 2_272_944;
const POLISH_NODES: u64 = 870_702;

/// `None` if this CPU can't run the kernel.
fn nodes(kernel: &str, flags: &str) -> Option<Vec<u64>> {
    let words = format!("bench --threads 1 --runs 1 --json {flags}");
    let run = reverses().env("REVERSES_CPU", kernel).args(words.split_whitespace()).output().unwrap();
    let lines = serde_json::Deserializer::from_slice(&run.stdout).into_iter::<Value>();
    let nodes = lines.map(|line| line.unwrap()["nodes"].as_u64().unwrap()).collect();
    (!String::from_utf8_lossy(&run.stderr).contains("this CPU can't run")).then_some(nodes)
}

#[test]
fn bench_visits_the_recorded_number_of_nodes_with_every_kernel() {
    assert_eq!(nodes("portable", "").unwrap(), BENCH_NODES);
    if cfg!(target_arch = "aarch64") {
        return assert_eq!(nodes("neon", "").unwrap(), BENCH_NODES, "the search changed under neon");
    }
    for kernel in ["avx2", "avx512"] {
        match nodes(kernel, "") {
            Some(nodes) => assert_eq!(nodes, BENCH_NODES, "the search changed under {kernel}"),
            // Past the capture of a test's output.
            None => writeln!(std::io::stderr(), "skipped for {kernel}, which this CPU lacks: bench").unwrap(),
        }
    }
}

#[test]
fn both_draughts_games_visit_their_recorded_number_of_nodes() {
    assert_eq!(nodes("portable", "--game english").unwrap(), [ENGLISH_NODES]);
    assert_eq!(nodes("portable", "--game polish").unwrap(), [POLISH_NODES]);
}
