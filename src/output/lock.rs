//! File locks, which stop a second run from writing the same file.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::{Duration, Instant};

use crate::atomic_file::{lock_path, sync_name, unwritable};
use crate::text::printable;

/// How long to wait for another run's save before reporting the file as busy.
const LONGEST_SAVE: Duration = Duration::from_secs(10);

/// Opens or creates a file that grows in place, and locks it until it is closed.
pub(crate) fn open_locked(path: &Path) -> io::Result<File> {
    let file = File::options().read(true).write(true).create(true).truncate(false).open(path);
    let file = file.map_err(unwritable(path))?;
    if let Some(warning) = check_lock_result(file.try_lock(), path)? {
        let _ = writeln!(io::stderr(), "warning: {}", printable(&warning));
    }
    if !is_still_named(&file, path) {
        return Err(busy(path));
    }
    sync_name(path);
    Ok(file)
}

/// Some network file systems have no locks but must still be usable, so that error becomes a warning.
fn check_lock_result(attempt: Result<(), TryLockError>, path: &Path) -> io::Result<Option<String>> {
    match attempt {
        Ok(()) => Ok(None),
        Err(TryLockError::WouldBlock) => Err(busy(path)),
        Err(TryLockError::Error(cause)) => {
            Ok(Some(format!("can't lock {}: {cause}; see that no other run writes to it", path.display())))
        }
    }
}

fn busy(path: &Path) -> io::Error {
    let message = format!("another run is writing to {}; wait for it, or name another file", path.display());
    io::Error::new(io::ErrorKind::ResourceBusy, message)
}

/// Whether `path` still names `file`. Another run may have removed or replaced it just before the lock was taken.
fn is_still_named(file: &File, path: &Path) -> bool {
    let open = file.try_clone().and_then(same_file::Handle::from_file);
    open.is_ok_and(|open| same_file::Handle::from_path(path).is_ok_and(|named| named == open))
}

/// An exclusive right to replace a file. It excludes other runs, but is shared within one run.
///
/// The lock is on a hidden file beside the target: one on the target would be lost with each
/// replacement, and on Windows would prevent it.
pub(crate) struct Lock {
    _file: Arc<LockFile>,
}

struct LockFile {
    path: PathBuf,
    _file: File,
}

impl Lock {
    /// Fails with `ResourceBusy` if another run has it.
    pub(crate) fn take(target: &Path) -> io::Result<Self> {
        static HELD: Mutex<BTreeMap<PathBuf, Weak<LockFile>>> = Mutex::new(BTreeMap::new());
        let path = lock_path(target)?;
        let mut held = HELD.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(shared) = held.get(&path).and_then(Weak::upgrade) {
            return Ok(Self { _file: shared });
        }
        loop {
            let file = File::options().write(true).create(true).truncate(false).open(&path)?;
            // On a file system without locks, `Autosave` still checks a file's contents before it replaces the file.
            check_lock_result(file.try_lock(), target)?;
            if is_still_named(&file, &path) {
                let shared = Arc::new(LockFile { path: path.clone(), _file: file });
                held.retain(|_, lock| lock.strong_count() > 0);
                held.insert(path, Arc::downgrade(&shared));
                return Ok(Self { _file: shared });
            }
        }
    }

    /// As `take`, but waits for another run to finish a save.
    pub(super) fn wait_for(target: &Path) -> io::Result<Self> {
        let began = Instant::now();
        loop {
            match Self::take(target) {
                Err(error) if error.kind() == io::ErrorKind::ResourceBusy && began.elapsed() < LONGEST_SAVE => {
                    std::thread::sleep(Duration::from_millis(1));
                }
                outcome => return outcome,
            }
        }
    }
}

impl Drop for LockFile {
    fn drop(&mut self) {
        // Remove the file while it is still locked. A leftover lock file is cleared along with stale temporary files.
        let _ = fs::remove_file(&self.path);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lock_is_shared_within_a_run_outlasts_a_replacement_and_leaves_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("book.txt");
        let is_held = || File::open(lock_path(&path).unwrap()).is_ok_and(|other| other.try_lock().is_err());
        let (first, second) = (Lock::take(&path).unwrap(), Lock::take(&path).unwrap());
        drop(first);
        crate::atomic_file::write(&path, b"one").unwrap();
        assert!(is_held());
        drop(second);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn a_file_system_without_locks_earns_a_warning() {
        let no_locks = TryLockError::Error(rustix::io::Errno::NOLCK.into());
        assert!(
            check_lock_result(Err(no_locks), Path::new("run"))
                .unwrap()
                .unwrap()
                .starts_with("can't lock run: No locks")
        );
    }
}
