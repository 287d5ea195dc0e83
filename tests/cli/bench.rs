//! `reverses bench`, whose node counts sign the search.

use serde_json::Value;

use crate::reverses;

/// The solver's and the midgame's. A refactoring or a faster kernel keeps them; any
/// other change to the search updates them, and gives them in its commit message.
const BENCH_NODES: [u64; 2] = [19_335_071, 3_338_825];

#[test]
fn bench_visits_the_recorded_number_of_nodes_with_every_kernel() {
    for kernel in ["portable", "avx2", "avx512"] {
        let run = reverses()
            .env("REVERSES_CPU", kernel)
            .args("bench --threads 1 --runs 1 --json".split(' '))
            .output()
            .unwrap();
        if kernel != "portable" && String::from_utf8_lossy(&run.stderr).contains("this CPU can't run") {
            continue;
        }
        let lines = serde_json::Deserializer::from_slice(&run.stdout).into_iter::<Value>();
        let nodes: Vec<_> = lines.map(|line| line.unwrap()["nodes"].as_u64().unwrap()).collect();
        assert_eq!(nodes, BENCH_NODES, "the search changed under {kernel}");
    }
}
