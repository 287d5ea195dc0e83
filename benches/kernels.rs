//! Each kernel's innermost loops, side by side: `cargo bench --features internals`.
//! Whole searches are timed by `reverses bench`.

use divan::Bencher;
use reverses::benchmarks::{self, Routine};

fn main() {
    divan::main();
}

#[divan::bench(args = benchmarks::routines())]
fn kernel(bencher: Bencher, routine: &Routine) {
    bencher.counter(benchmarks::BOARDS).bench_local(|| routine.run());
}
