//! Where a proof's nodes and time go, by empties. Only a build for tuning counts, and only on one thread.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::time::Duration;

/// The count of empties that the search is working at.
static LEVEL: AtomicUsize = AtomicUsize::new(0);
static NODES: [AtomicU64; 65] = [const { AtomicU64::new(0) }; _];
static CUT_OFFS: [AtomicU64; 65] = [const { AtomicU64::new(0) }; _];

/// What happened at one count of empties.
pub struct Level {
    /// With four, the last three squares are included in the time.
    pub empties: usize,
    /// Positions entered.
    pub nodes: u64,
    /// Those that failed high. Above the solver, only those that did so by a move.
    pub cut_offs: u64,
    /// Its share of the time, with that of the searches that order its moves. The midgame iterations are at 0.
    pub time: f64,
}

/// A locked addition would take longer than the smallest nodes.
fn count(counter: &AtomicU64) {
    counter.store(counter.load(Relaxed) + 1, Relaxed);
}

/// Sets the level that the time goes to.
pub(super) fn work_at(empties: u32) {
    LEVEL.store(empties as usize, Relaxed);
}

pub(super) fn enter(empties: u32) {
    work_at(empties);
    count(&NODES[empties as usize]);
}

/// Goes back to the level above.
pub(super) fn leave(empties: u32, cut_off: bool) {
    work_at(empties + 1);
    if cut_off {
        count(&CUT_OFFS[empties as usize]);
    }
}

/// Takes the census of `solve`. The times are sampled by another thread.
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
