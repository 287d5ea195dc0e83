//! Writing a file so that a failure or a crash leaves the old one whole.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{self, Component, Path, PathBuf, Prefix};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use tempfile::TempPath;

/// As many symbolic links as Linux follows.
const MOST_LINKS: usize = 40;

/// What the name of a draft or a lock file begins with.
const PREFIX: &str = ".reverses-";
/// The random letters and digits that follow it in a draft's name.
const RANDOM_LETTERS: usize = 6;
const LOCK_SUFFIX: &str = ".lock";
/// How long a virus scanner, an indexer or a reader is given to close a file that is to be replaced, on Windows.
const LONGEST_VISIT: Duration = Duration::from_secs(1);

/// Every draft on disk, with its target.
static DRAFTS: Mutex<BTreeMap<PathBuf, (TempPath, PathBuf)>> = Mutex::new(BTreeMap::new());

fn drafts() -> MutexGuard<'static, BTreeMap<PathBuf, (TempPath, PathBuf)>> {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes every draft and calls `end`, which ends the program, with the files that they were to become.
/// No other thread can begin or commit a draft meanwhile.
pub(crate) fn abandon_all(end: impl FnOnce(Vec<PathBuf>)) {
    let mut drafts = drafts();
    end(std::mem::take(&mut *drafts).into_values().map(|(_draft, target)| target).collect());
}

/// A file that takes the place of its target only when committed.
pub(crate) struct AtomicFile {
    file: BufWriter<File>,
    /// Its key in `DRAFTS`.
    draft: PathBuf,
}

impl AtomicFile {
    pub(crate) fn create(target: &Path) -> io::Result<Self> {
        let target = behind_links(target)?;
        let old = fs::metadata(&target).ok();
        if is_windows_device(&target) || old.as_ref().is_some_and(|old| !old.is_file()) {
            return Err(io::Error::other("it is a folder or a device; name a file"));
        }
        let atomic = Self::beside(target)?;
        // On Windows, the only permission is the read-only mark, which would keep the draft from being removed.
        if let Some(old) = old.filter(|_| !cfg!(windows)) {
            atomic.file().set_permissions(old.permissions())?;
        }
        Ok(atomic)
    }

    fn beside(target: PathBuf) -> io::Result<Self> {
        let mut drafts = drafts();
        clear_litter(folder_of(&target));
        let mut names = tempfile::Builder::new();
        names.prefix(PREFIX).rand_bytes(RANDOM_LETTERS);
        let (file, path) = names.make_in(folder_of(&target), create_locked)?.into_parts();
        let draft = path.to_path_buf();
        drafts.insert(draft.clone(), (path, target));
        Ok(Self { file: BufWriter::with_capacity(1 << 16, file), draft })
    }

    pub(crate) fn file(&self) -> &File {
        self.file.get_ref()
    }

    pub(crate) fn commit(mut self) -> io::Result<()> {
        self.file.flush()?;
        self.file().sync_all()?;
        let mut drafts = drafts();
        let (mut draft, target) = drafts.remove(&self.draft).ok_or(io::ErrorKind::Interrupted)?;
        if cfg!(windows) { replace_on_windows(&draft, &target) } else { fs::rename(&draft, &target) }?;
        draft.disable_cleanup(true);
        drop(drafts);
        sync_name(&target);
        Ok(())
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Drop for AtomicFile {
    fn drop(&mut self) {
        drafts().remove(&self.draft);
    }
}

/// Windows renames nothing over a file that is marked read-only, or that most other programs have open.
fn replace_on_windows(draft: &Path, target: &Path) -> io::Result<()> {
    let mark = |is_read_only| {
        let mut permissions = fs::metadata(target)?.permissions();
        permissions.set_readonly(is_read_only);
        fs::set_permissions(target, permissions)
    };
    let was_read_only = fs::metadata(target).is_ok_and(|old| old.permissions().readonly());
    if was_read_only {
        mark(false)?;
    }
    let began = Instant::now();
    let renamed = loop {
        match fs::rename(draft, target) {
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied || is_sharing_violation(&error) => {
                if began.elapsed() > LONGEST_VISIT {
                    let message = format!("{error}; close it in any program that has it open, or name another file");
                    break Err(io::Error::new(error.kind(), message));
                }
                thread::sleep(Duration::from_millis(10));
            }
            outcome => break outcome,
        }
    };
    if was_read_only { renamed.and(mark(true)) } else { renamed }
}

/// Whether Windows has refused a file because a program that has it open does not share it.
pub(crate) fn is_sharing_violation(error: &io::Error) -> bool {
    const ERROR_SHARING_VIOLATION: i32 = 32;
    cfg!(windows) && error.raw_os_error() == Some(ERROR_SHARING_VIOLATION)
}

/// Whether Windows takes `path` for a device or a named pipe, as it does `NUL`. Those have no metadata to tell by.
pub(crate) fn is_windows_device(path: &Path) -> bool {
    path::absolute(path).is_ok_and(|path| match path.components().next() {
        // A drive can be named as a device too: `\\.\C:\game.pgn`.
        Some(Component::Prefix(start)) => {
            matches!(start.kind(), Prefix::DeviceNS(name) if !name.as_encoded_bytes().ends_with(b":"))
        }
        _ => false,
    })
}

/// Makes a draft with the usual mode instead of 0600. Its lock shows other runs that it is alive.
fn create_locked(path: &Path) -> io::Result<File> {
    let file = File::create_new(path)?;
    // Another run may have cleared it away before it was locked. This error asks for a new name.
    if file.lock().is_ok() && !path.exists() {
        return Err(io::ErrorKind::AlreadyExists.into());
    }
    Ok(file)
}

/// Removes the drafts and lock files of runs that were killed, the first time that this run writes in `folder`.
fn clear_litter(folder: &Path) {
    static CLEARED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    if !CLEARED.lock().unwrap_or_else(PoisonError::into_inner).insert(folder.into()) {
        return;
    }
    let is_draft = |rest: &str| rest.len() == RANDOM_LETTERS && rest.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let is_ours =
        |name: &str| name.strip_prefix(PREFIX).is_some_and(|rest| is_draft(rest) || rest.ends_with(LOCK_SUFFIX));
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_str().is_some_and(is_ours)
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(file) = File::open(entry.path())
            && file.try_lock().is_ok()
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// The hidden file whose lock stands for `target`. It is named by a hash, since the target's name may be at the limit.
pub(crate) fn lock_path(target: &Path) -> io::Result<PathBuf> {
    let target = behind_links(target)?;
    let hash = crc32fast::hash(target.file_name().unwrap_or_default().as_encoded_bytes());
    Ok(fs::canonicalize(folder_of(&target))?.join(format!("{PREFIX}{hash:08x}{LOCK_SUFFIX}")))
}

/// Replaces `target` with `contents`, or leaves it as it was.
pub(crate) fn write(target: &Path, contents: &[u8]) -> io::Result<()> {
    let mut file = AtomicFile::create(target)?;
    file.write_all(contents)?;
    file.commit()
}

/// Names the file in an error.
pub(crate) fn unwritable(path: &Path) -> impl Fn(io::Error) -> io::Error {
    move |cause| io::Error::new(cause.kind(), format!("can't write {}: {cause}", path.display()))
}

/// Makes a new file's name outlast a power cut, on systems that can sync a folder.
///
/// On macOS, `File::sync_all` waits for the drive to empty its whole cache, which a save has done once already for
/// the file's contents. Plain `fsync` only hands the name to the drive. Elsewhere the two are the same.
#[cfg(unix)]
pub(crate) fn sync_name(path: &Path) {
    let _ = File::open(folder_of(path)).map(rustix::fs::fsync);
}

#[cfg(not(unix))]
pub(crate) fn sync_name(_path: &Path) {}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The file that a shell's `>` would write, which need not exist yet.
fn behind_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(next) = fs::read_link(&path) else { return Ok(path) };
        path = folder_of(&path).join(next);
    }
    Err(io::Error::other("its symbolic links go round in a circle"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_uncommitted_draft_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.pgn");
        write(&path, b"old").unwrap();
        AtomicFile::create(&path).unwrap().write_all(b"half").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn the_drafts_of_dead_runs_are_cleared_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let names = [".reverses-dEad01", ".reverses-0badf00d.lock", ".reverses-alive1", ".reverses-notes"];
        names.iter().for_each(|name| fs::write(folder.path().join(name), "").unwrap());
        let alive = File::options().write(true).open(folder.path().join(names[2])).unwrap();
        alive.lock().unwrap();
        write(&folder.path().join("game.pgn"), b"new").unwrap();
        assert_eq!(names.map(|name| folder.path().join(name).exists()), [false, false, true, true]);
    }
}
