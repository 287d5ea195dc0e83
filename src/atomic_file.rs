//! Writing a file so that a failure or a crash leaves the old one whole.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempPath;

/// As many symbolic links as Linux follows.
const MOST_LINKS: usize = 40;

/// What the name of a draft or a lock file begins with.
const PREFIX: &str = ".reverses-";
/// The random letters and digits that follow it in a draft's name.
const RANDOM_LETTERS: usize = 6;
const LOCK_SUFFIX: &str = ".lock";

/// Every draft on disk, with its target.
static DRAFTS: Mutex<BTreeMap<PathBuf, (TempPath, PathBuf)>> = Mutex::new(BTreeMap::new());

fn drafts() -> MutexGuard<'static, BTreeMap<PathBuf, (TempPath, PathBuf)>> {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes every draft and calls `end`, which ends the program, with the files that they were to become.
/// No other thread can begin or commit a draft meanwhile.
#[cfg(unix)]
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
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Err(io::Error::other("it is a folder or a device; name a file"));
        }
        let atomic = Self::beside(target)?;
        if let Some(old) = old {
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
        let (draft, target) = drafts.remove(&self.draft).ok_or(io::ErrorKind::Interrupted)?;
        draft.persist(&target)?;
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
pub(crate) fn sync_name(path: &Path) {
    let _ = File::open(folder_of(path)).and_then(|folder| folder.sync_all());
}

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
        let files = names.map(|name| File::create(folder.path().join(name)).unwrap());
        files[2].lock().unwrap();
        write(&folder.path().join("game.pgn"), b"new").unwrap();
        assert_eq!(names.map(|name| folder.path().join(name).exists()), [false, false, true, true]);
    }
}
