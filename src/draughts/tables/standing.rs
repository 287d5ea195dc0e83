//! The tables that all of a program's engines share, made ready on first need.

use std::any::Any;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::{Mutex, Once, OnceLock, PoisonError};

use super::material::MOST_PIECES;
use super::probe::Probe;
use super::store::Store;
use crate::draughts::variant::Variant;

/// The tables of up to so many pieces are built unasked.
pub(crate) const BUILT_UNASKED: u32 = 4;

static FOLDER: OnceLock<PathBuf> = OnceLock::new();
static ANNOUNCE: OnceLock<fn(&str)> = OnceLock::new();

/// Has the tables kept in `folder`, and not in memory only. Call it once, before any search.
pub(crate) fn keep_in(folder: PathBuf) {
    FOLDER.get_or_init(|| folder);
}

/// Has `announce` tell the user when a search has to wait for tables to be built.
pub(crate) fn announce_by(announce: fn(&str)) {
    ANNOUNCE.get_or_init(|| announce);
}

/// The most pieces in the tables of a search that doesn't say. Without a folder every run would have to build
/// them again, so it gets only those that take a moment.
pub(crate) fn usual_pieces() -> u32 {
    if FOLDER.get().is_some() { MOST_PIECES } else { BUILT_UNASKED - 1 }
}

pub(crate) struct Standing<V> {
    store: Store<V>,
    /// Held while tables are built.
    building: Mutex<()>,
    /// By the pieces that were asked for: the most that any table had once those were ready.
    ready: [OnceLock<u32>; BUILT_UNASKED as usize + 2],
}

impl<V: Variant> Standing<V> {
    pub(crate) fn shared() -> &'static Self {
        static GAMES: [OnceLock<Box<dyn Any + Send + Sync>>; 2] = [const { OnceLock::new() }; 2];
        let standing = GAMES[usize::from(V::INTERNATIONAL)].get_or_init(|| {
            let store = Store::<V>::new(FOLDER.get().map(PathBuf::as_path));
            Box::new(Self { store, building: Mutex::new(()), ready: Default::default() })
        });
        standing.downcast_ref().expect("each game has its own place")
    }

    /// Makes the tables of up to so many pieces ready. That takes seconds if they have to be built.
    pub(crate) fn prepare(&self, pieces: u32, stop: &AtomicBool) {
        let ready = self.ready(pieces);
        if ready.get().is_some() {
            return;
        }
        let _building = self.building.lock().unwrap_or_else(PoisonError::into_inner);
        let announcement = Once::new();
        // A folder that can't be written costs only time.
        let built = |_saved| {
            if let Some(announce) = ANNOUNCE.get().filter(|_| pieces >= BUILT_UNASKED) {
                announcement.call_once(|| announce("building the endgame tables, which takes some seconds"));
            }
            Ok(())
        };
        let complete = || {
            let pool = rayon::ThreadPoolBuilder::new().build().ok()?;
            pool.install(|| self.store.complete(pieces.min(BUILT_UNASKED), stop, |_, _| {}, built)).ok()
        };
        // A rayon thread would take on other jobs as it waited, and they might want the lock that it holds.
        if std::thread::scope(|scope| scope.spawn(complete).join()).is_ok_and(|done| done.is_some()) {
            ready.get_or_init(|| if pieces > BUILT_UNASKED { self.store.open_all() } else { pieces });
        }
    }

    /// `None` until `prepare` has run to its end with the same `pieces`.
    pub(crate) fn probe(&self, pieces: u32) -> Option<Probe<'_, V>> {
        self.ready(pieces).get().map(|&most| Probe { shelf: &self.store.shelf, pieces: pieces.min(most) })
    }

    fn ready(&self, pieces: u32) -> &OnceLock<u32> {
        &self.ready[pieces.min(BUILT_UNASKED + 1) as usize]
    }
}
