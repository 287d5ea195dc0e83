//! File locks, which stop a second run from writing the same file.

use std::collections::BTreeMap;
use std::convert::identity;
use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::{Duration, Instant};

use crate::atomic_file::{is_sharing_violation, lock_path, sync_name, unwritable};
use crate::text::printable;

/// How long to wait for another run's save before reporting the file as busy.
const LONGEST_SAVE: Duration = Duration::from_secs(10);

/// Opens or creates a file that grows in place, and locks it until it is closed. Others may still read it.
pub(crate) fn open_locked(path: &Path) -> io::Result<File> {
    let (file, attempt) = system::open_shared(path).map_err(|cause| busy_or(cause, path, unwritable(path)))?;
    if let Some(warning) = check_lock_result(attempt, path)? {
        let _ = writeln!(io::stderr(), "warning: {}", printable(&warning));
    }
    if !system::is_still_named(&file, path) {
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
    let other_cause = if cfg!(windows) { ", or another program has it open" } else { "" };
    let path = path.display();
    let message = format!("another run is writing to {path}{other_cause}; wait for it, or name another file");
    io::Error::new(io::ErrorKind::ResourceBusy, message)
}

fn busy_or(cause: io::Error, path: &Path, otherwise: impl Fn(io::Error) -> io::Error) -> io::Error {
    if is_sharing_violation(&cause) { busy(path) } else { otherwise(cause) }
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
            let (file, attempt) = system::open_private(&path).map_err(|cause| busy_or(cause, target, identity))?;
            // On a file system without locks, `Autosave` still checks a file's contents before it replaces the file.
            check_lock_result(attempt, target)?;
            if system::is_still_named(&file, &path) {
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

/// An open file, and the outcome of the attempt to lock it.
type Opened = (File, Result<(), TryLockError>);

fn options() -> OpenOptions {
    let mut options = File::options();
    options.read(true).write(true).create(true).truncate(false);
    options
}

#[cfg(not(windows))]
mod system {
    use super::*;

    pub(super) fn open_shared(path: &Path) -> io::Result<Opened> {
        let file = options().open(path)?;
        let attempt = file.try_lock();
        Ok((file, attempt))
    }

    pub(super) use self::open_shared as open_private;

    /// Whether `path` still names `file`. Another run may have removed or replaced it just before the lock was taken.
    pub(super) fn is_still_named(file: &File, path: &Path) -> bool {
        let open = file.try_clone().and_then(same_file::Handle::from_file);
        open.is_ok_and(|open| same_file::Handle::from_path(path).is_ok_and(|named| named == open))
    }
}

/// On Windows, `File::lock` shuts out readers too, such as `standings` during a tournament. So the lock is the mode in
/// which the file is shared, and a second run fails to open it.
#[cfg(windows)]
mod system {
    use std::os::windows::fs::OpenOptionsExt;

    use windows_sys::Win32::Storage::FileSystem::{FILE_ATTRIBUTE_HIDDEN, FILE_FLAG_DELETE_ON_CLOSE, FILE_SHARE_READ};

    use super::*;

    pub(super) fn open_shared(path: &Path) -> io::Result<Opened> {
        Ok((options().share_mode(FILE_SHARE_READ).open(path)?, Ok(())))
    }

    /// The system removes this file when it is closed, even if the run is killed.
    pub(super) fn open_private(path: &Path) -> io::Result<Opened> {
        const RETRIES: usize = 3;
        let mut options = options();
        options.share_mode(0).attributes(FILE_ATTRIBUTE_HIDDEN).custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
        // Access is denied for the moment in which another run's lock file is being removed.
        for _ in 0..RETRIES {
            match options.open(path) {
                Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {
                    std::thread::sleep(Duration::from_millis(10));
                }
                outcome => return Ok((outcome?, Ok(()))),
            }
        }
        Ok((options.open(path)?, Ok(())))
    }

    /// Nothing else can remove or replace a file that is open in either way.
    pub(super) fn is_still_named(_file: &File, _path: &Path) -> bool {
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lock_is_shared_within_a_run_outlasts_a_replacement_and_leaves_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("book.txt");
        let is_held = || match system::open_private(&lock_path(&path).unwrap()) {
            Ok((_other, attempt)) => attempt.is_err(),
            Err(error) => is_sharing_violation(&error),
        };
        let (first, second) = (Lock::take(&path).unwrap(), Lock::take(&path).unwrap());
        drop(first);
        crate::atomic_file::write(&path, b"one").unwrap();
        assert!(is_held());
        drop(second);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }

    #[test]
    fn a_growing_file_has_one_writer_and_any_readers() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("run.jsonl");
        let mut file = open_locked(&path).unwrap();
        file.write_all(b"one").unwrap();
        assert_eq!(open_locked(&path).unwrap_err().kind(), io::ErrorKind::ResourceBusy);
        assert_eq!(fs::read(&path).unwrap(), b"one");
    }

    #[test]
    fn a_file_system_without_locks_earns_a_warning() {
        let no_locks = TryLockError::Error(io::Error::other("No locks available"));
        assert!(
            check_lock_result(Err(no_locks), Path::new("run"))
                .unwrap()
                .unwrap()
                .starts_with("can't lock run: No locks")
        );
    }
}
