//! The tablebases shared by all engines in the process. A background thread loads or builds them on first use.

use std::any::Any;
use std::path::PathBuf;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::sync::{Mutex, MutexGuard, Once, OnceLock, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::material::MOST_PIECES;
use super::probe::Probe;
use super::store::Store;
use crate::draughts::variant::Variant;

/// Tables of up to 4 pieces are built automatically.
pub(crate) const AUTO_BUILD_PIECES: u32 = 4;
/// The builder's stage that opens any larger tables in the folder. Each earlier stage is a piece count.
const ALL_OPEN: u32 = AUTO_BUILD_PIECES + 1;
/// The last stage, which nothing waits for. See `Tablebases::build_ahead`.
const BUILT_AHEAD: u32 = ALL_OPEN + 1;
/// The wait in `wait_briefly_for`: long enough to load tables that are already built.
const BRIEF_WAIT: Duration = Duration::from_millis(250);
const POLL: Duration = Duration::from_millis(1);

/// Process-wide, as the tables are: every engine shares one build, which outlives the search that began it.
static CONFIG: OnceLock<Config> = OnceLock::new();

#[derive(Default)]
pub(crate) struct Config {
    /// Where the tables are stored, besides in memory.
    pub(crate) folder: Option<PathBuf>,
    /// Tells the user when a search has to wait for tables to be built.
    pub(crate) announce: Option<fn(&str)>,
    /// Whether `build_ahead` does anything. The new tables change the answers, and building them takes a core, so it is
    /// for commands that a person sits at.
    pub(crate) builds_ahead: bool,
}

/// Call it once, before any search.
pub(crate) fn configure(config: Config) {
    CONFIG.get_or_init(|| config);
}

fn config() -> &'static Config {
    CONFIG.get_or_init(Config::default)
}

/// The default limit on pieces for probing. Without a folder every run must rebuild the tables, so the limit is then 3,
/// which builds in a moment.
pub(crate) fn default_max_pieces() -> u32 {
    if config().folder.is_some() { MOST_PIECES } else { AUTO_BUILD_PIECES - 1 }
}

pub(crate) struct Tablebases<V> {
    store: Store<V>,
    /// The last stage that is done.
    stage: AtomicU32,
    /// The most pieces in any table that may be used.
    most_pieces: AtomicU32,
    work: Mutex<Work>,
    /// Whether some table of `AUTO_BUILD_PIECES` pieces had to be built.
    is_slow: AtomicBool,
    announcement: Once,
}

#[derive(Default)]
struct Work {
    wanted_stage: u32,
    /// The builder thread and its start time.
    builder: Option<(JoinHandle<()>, Instant)>,
}

impl<V: Variant> Tablebases<V> {
    pub(crate) fn shared() -> &'static Self {
        static GAMES: [OnceLock<Box<dyn Any + Send + Sync>>; 2] = [const { OnceLock::new() }; 2];
        let tablebases = GAMES[usize::from(V::INTERNATIONAL)]
            .get_or_init(|| Box::new(Self::new(Store::new(config().folder.as_deref()))));
        tablebases.downcast_ref().expect("each game has its own place")
    }

    fn new(store: Store<V>) -> Self {
        let (stage, most_pieces, work, is_slow) = Default::default();
        Self { store, stage, most_pieces, work, is_slow, announcement: Once::new() }
    }

    /// Starts loading or building the tables of up to `pieces` pieces on `threads` threads, and waits until they are
    /// ready or `must_stop` is true. Building takes seconds, and continues in the background after a stop.
    pub(crate) fn wait_for(&'static self, pieces: u32, threads: usize, must_stop: &dyn Fn() -> bool) {
        self.begin(pieces.min(ALL_OPEN), threads);
        while self.builder_started(pieces).is_some() && !must_stop() {
            if let Some(announce) = config().announce.filter(|_| self.is_slow.load(Relaxed)) {
                self.announcement.call_once(|| announce("building the endgame tables, which takes some seconds"));
            }
            thread::sleep(POLL);
        }
    }

    /// Like `wait_for`, but gives up `BRIEF_WAIT` after the builder started. The builder gets one thread, which leaves
    /// the rest to the search.
    pub(crate) fn wait_briefly_for(&'static self, pieces: u32, must_stop: &dyn Fn() -> bool) {
        let is_late = || self.builder_started(pieces).is_some_and(|began| began.elapsed() >= BRIEF_WAIT);
        self.wait_for(pieces, 1, &|| must_stop() || is_late());
    }

    /// Starts to build the tables of one piece more than `AUTO_BUILD_PIECES`, if `pieces` asks for them and they take
    /// only seconds, as in English draughts. Nothing waits for them.
    pub(crate) fn build_ahead(&'static self, pieces: u32) {
        if !V::INTERNATIONAL && pieces > AUTO_BUILD_PIECES && config().builds_ahead {
            self.begin(BUILT_AHEAD, 1);
        }
    }

    /// A probe of the tables of up to `pieces` pieces that are ready now.
    pub(crate) fn probe(&self, pieces: u32) -> Probe<'_, V> {
        Probe { loaded: &self.store.loaded, pieces: pieces.min(self.most_pieces.load(Acquire)) }
    }

    fn has(&self, pieces: u32) -> bool {
        self.stage.load(Acquire) >= pieces.min(ALL_OPEN)
    }

    /// When the builder started. `None` once the tables are ready, or if its threads could not be spawned.
    fn builder_started(&self, pieces: u32) -> Option<Instant> {
        let work = (!self.has(pieces)).then(|| self.work())?;
        work.builder.as_ref().filter(|(builder, _)| !builder.is_finished()).map(|&(_, began)| began)
    }

    fn begin(&'static self, stage: u32, threads: usize) {
        if self.stage.load(Acquire) >= stage {
            return;
        }
        let mut work = self.work();
        work.wanted_stage = work.wanted_stage.max(stage);
        if work.builder.is_none() {
            let builder = thread::Builder::new().name("tables".into()).spawn(move || self.build(threads));
            work.builder = builder.ok().map(|builder| (builder, Instant::now()));
        }
    }

    fn build(&self, threads: usize) {
        while let Some(stage) = self.next_stage() {
            let threads = if stage == BUILT_AHEAD { 1 } else { threads };
            let Ok(pool) = rayon::ThreadPoolBuilder::new().num_threads(threads).build() else { return };
            self.most_pieces.store(pool.install(|| self.run_stage(stage)), Release);
            self.stage.store(stage, Release);
        }
    }

    /// Returns the most pieces in any table that may then be used. A table that can't be saved is built again by the
    /// next run.
    fn run_stage(&self, stage: u32) -> u32 {
        if stage == BUILT_AHEAD {
            _ = self.store.complete_folder(AUTO_BUILD_PIECES + 1);
        }
        if stage >= ALL_OPEN {
            return self.store.open_all();
        }
        let built = |_saved| {
            self.is_slow.fetch_or(stage == AUTO_BUILD_PIECES, Relaxed);
            Ok(())
        };
        let completed = self.store.complete(stage, &AtomicBool::new(false), |_, _| {}, built);
        completed.expect("nothing stops the work, and the smaller tables are in memory");
        stage
    }

    /// The builder's next stage. `None` retires the builder under the lock that `begin` takes, so no request is lost.
    fn next_stage(&self) -> Option<u32> {
        let (mut work, next) = (self.work(), self.stage.load(Acquire) + 1);
        if next > work.wanted_stage {
            work.builder = None;
        }
        work.builder.as_ref().map(|_| next)
    }

    fn work(&self) -> MutexGuard<'_, Work> {
        self.work.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draughts::English;

    #[test]
    fn the_tables_are_made_although_no_one_waits_and_only_those_asked_for() {
        let tables: &Tablebases<English> = Box::leak(Box::new(Tablebases::new(Store::new(None))));
        assert_eq!(tables.probe(6).pieces, 0);
        tables.wait_briefly_for(3, &|| true);
        while tables.work().builder.is_some() {
            thread::sleep(POLL);
        }
        assert_eq!([2, 6].map(|pieces| tables.probe(pieces).pieces), [2, 3]);
    }
}
