//! A profile of the endgame search: nodes, cut-offs and time by number of empties. It needs the `tuning` feature and
//! a single search thread.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::time::Duration;

/// The number of empties at the node being searched.
static LEVEL: AtomicUsize = AtomicUsize::new(0);
static NODES: [AtomicU64; 65] = [const { AtomicU64::new(0) }; _];
static CUT_OFFS: [AtomicU64; 65] = [const { AtomicU64::new(0) }; _];

/// The statistics for one number of empties.
pub struct Level {
    /// The time at 4 empties includes the last 3.
    pub empties: usize,
    /// Positions entered.
    pub nodes: u64,
    /// Nodes that failed high. Above the solver, only cut-offs made by searching a move are counted.
    pub cut_offs: u64,
    /// The share of the total time, including move-ordering searches. Midgame iterations are counted at 0 empties.
    pub time: f64,
}

/// A plain load and store: an atomic add would take longer than the smallest nodes.
fn count(counter: &AtomicU64) {
    counter.store(counter.load(Relaxed) + 1, Relaxed);
}

/// Charges the time from now on to `empties`.
pub(super) fn work_at(empties: u32) {
    LEVEL.store(empties as usize, Relaxed);
}

pub(super) fn enter(empties: u32) {
    work_at(empties);
    count(&NODES[empties as usize]);
}

/// Returns to the parent's level, and counts the cut-off if there was one.
pub(super) fn leave(empties: u32, cut_off: bool) {
    work_at(empties + 1);
    if cut_off {
        count(&CUT_OFFS[empties as usize]);
    }
}

/// Profiles `solve`. A second thread samples the current level every 100 microseconds.
pub fn take(solve: impl FnOnce()) -> Vec<Level> {
    let (mut samples, done) = ([0u32; 66], AtomicBool::new(false));
    work_at(0);
    std::thread::scope(|scope| {
        scope.spawn(|| {
            while !done.load(Relaxed) {
                samples[LEVEL.load(Relaxed)] += 1;
                std::thread::sleep(Duration::from_micros(100));
            }
        });
        solve();
        done.store(true, Relaxed);
    });
    let total = f64::from(samples.iter().sum::<u32>());
    let level = |empties: usize| Level {
        empties,
        nodes: NODES[empties].swap(0, Relaxed),
        cut_offs: CUT_OFFS[empties].swap(0, Relaxed),
        time: f64::from(samples[empties]) / total,
    };
    (0..NODES.len()).map(level).collect()
}
