//! Keeping a second run away from a file that is being continued.

use std::fs::{File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use crate::atomic_file::{AtomicFile, sync_name, unwritable};
use crate::text::printable;

/// Opens or makes a file that is this run's alone until it is closed.
pub(crate) fn open_locked(path: &Path) -> io::Result<File> {
    let file = File::options().read(true).write(true).create(true).truncate(false).open(path);
    let file = file.map_err(unwritable(path))?;
    if let Some(warning) = judge(file.try_lock(), path)? {
        let _ = writeln!(io::stderr(), "warning: {}", printable(&warning));
    }
    // The other run may have put a new file in this one's place just before the lock was taken.
    if same_file::Handle::from_file(file.try_clone()?)? != same_file::Handle::from_path(path)? {
        return Err(busy(path));
    }
    sync_name(path);
    Ok(file)
}

/// Some network file systems have no locks, and must still be usable; that earns a warning.
fn judge(attempt: Result<(), TryLockError>, path: &Path) -> io::Result<Option<String>> {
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

/// A file that is read once and then replaced whole, again and again, by this run alone.
pub(crate) struct LockedFile {
    path: PathBuf,
    lock: File,
}

impl LockedFile {
    /// Also returns what the file holds, which is nothing if it is new.
    pub(crate) fn open(path: &Path) -> io::Result<(Self, Vec<u8>)> {
        let (mut lock, mut contents) = (open_locked(path)?, Vec::new());
        lock.read_to_end(&mut contents)?;
        Ok((Self { path: path.to_owned(), lock }, contents))
    }

    pub(crate) fn replace(&mut self, contents: &[u8]) -> io::Result<()> {
        let replace = || {
            let mut draft = AtomicFile::create(&self.path)?;
            draft.write_all(contents)?;
            // Locked before it has the name, so that there is no gap. `open` has warned if locks don't work.
            let lock = draft.file().try_clone()?;
            let _ = lock.try_lock();
            draft.commit().map(|()| lock)
        };
        self.lock = replace().map_err(unwritable(&self.path))?;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lock_outlasts_each_replacement() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("book.txt");
        let (mut file, _) = LockedFile::open(&path).unwrap();
        for contents in [b"one", b"two"] {
            assert_eq!(open_locked(&path).unwrap_err().kind(), io::ErrorKind::ResourceBusy);
            file.replace(contents).unwrap();
        }
        // Unlocked by hand, since a process that another test is starting may share the handle for a moment.
        file.lock.unlock().unwrap();
        assert_eq!(LockedFile::open(&path).unwrap().1, b"two");
    }

    #[cfg(unix)]
    #[test]
    fn a_file_system_without_locks_earns_a_warning() {
        let no_locks = TryLockError::Error(rustix::io::Errno::NOLCK.into());
        assert!(judge(Err(no_locks), Path::new("run")).unwrap().unwrap().starts_with("can't lock run: No locks"));
    }
}
