//! Keeping a file up to date with work in progress: a game, a study, or a drill's results.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::lock::Lock;
use crate::atomic_file;

/// A file that is replaced whole after each change, but only while it holds what this run expects. If the file has
/// changed on disk, saving moves to the next file of its series: `game-2.pgn` after `game.pgn`.
pub(crate) struct Autosave {
    /// The first file of the series.
    first: PathBuf,
    path: PathBuf,
    /// The contents last read or written. Only these may be overwritten.
    expected: Vec<u8>,
    /// Whether the latest attempt to save succeeded.
    is_saved: bool,
}

impl Autosave {
    /// For a file that should be missing or empty.
    pub(crate) fn new(path: PathBuf) -> Self {
        Self::replacing(path, Vec::new())
    }

    /// For a file whose `contents` may be overwritten.
    pub(crate) fn replacing(path: PathBuf, contents: Vec<u8>) -> Self {
        Self { first: path.clone(), path, expected: contents, is_saved: false }
    }

    /// For a file whose `contents` are the work so far.
    pub(crate) fn continuing(path: PathBuf, contents: Vec<u8>) -> Self {
        Self { is_saved: true, ..Self::replacing(path, contents) }
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// False before the first save, and after one that failed.
    pub(crate) fn is_saved(&self) -> bool {
        self.is_saved
    }

    /// Stops other runs from saving during a read-modify-write that begins with `reread`.
    pub(crate) fn lock(&self) -> io::Result<Lock> {
        Lock::wait_for(&self.path)
    }

    /// Parses the file if it has changed on disk. The new contents may be overwritten only if `parse` accepts them.
    pub(crate) fn reread<T>(&mut self, parse: impl FnOnce(&[u8]) -> anyhow::Result<T>) -> anyhow::Result<Option<T>> {
        let found = read_file(&self.path)?;
        if found == self.expected {
            return Ok(None);
        }
        let parsed = parse(&found)?;
        self.expected = found;
        Ok(Some(parsed))
    }

    /// Returns a sentence for the user if the work has had to move to another file.
    pub(crate) fn save(&mut self, contents: &[u8]) -> io::Result<Option<String>> {
        self.is_saved = false;
        let wanted = self.path.clone();
        loop {
            let _lock = self.lock()?;
            let found = read_file(&self.path)?;
            if found.is_empty() || found == self.expected {
                atomic_file::write(&self.path, contents)?;
                break;
            }
            self.turn_to_next();
        }
        (self.expected, self.is_saved) = (contents.into(), true);
        Ok((self.path != wanted).then(|| {
            format!(
                "{} has been changed or added to, and stays as it is; saving to {}.",
                wanted.display(),
                self.path.display()
            )
        }))
    }

    /// Switches to the first file of the series that doesn't exist.
    pub(crate) fn turn_to_next(&mut self) {
        let numbered = |number: u64| {
            let mut name = self.first.file_stem().unwrap_or_default().to_owned();
            name.push(format!("-{number}"));
            self.first.extension().into_iter().for_each(|extension| name.extend([".".as_ref(), extension]));
            self.first.with_file_name(name)
        };
        self.path = (2..).map(numbered).find(|path| !path.exists()).expect("the numbers don't run out");
        (self.expected, self.is_saved) = (Vec::new(), false);
    }
}

/// The contents of a file, empty if it is missing. A pipe is refused, since opening it would wait for its writer.
pub(crate) fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    match fs::metadata(path) {
        Ok(found) if found.is_file() => fs::read(path),
        Ok(_) => Err(io::Error::other("it is a folder or a device; name a file")),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
        Err(error) => Err(error),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_something_else_wrote_stays_and_the_work_goes_on_beside_it() {
        let folder = tempfile::tempdir().unwrap();
        let [first, second] = ["a.b.pgn", "a.b-2.pgn"].map(|name| folder.path().join(name));
        let mut file = Autosave::new(first.clone());
        assert_eq!([file.save(b"one").unwrap(), file.save(b"two").unwrap()], [None, None]);
        fs::write(&first, "edited").unwrap();
        assert!(file.save(b"three").unwrap().unwrap().ends_with("a.b-2.pgn."));
        assert_eq!(file.save(b"four").unwrap(), None);
        assert_eq!([first, second].map(|path| fs::read_to_string(path).unwrap()), ["edited", "four"]);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
    }

    #[test]
    fn a_failed_save_does_not_count_as_done() {
        let folder = tempfile::tempdir().unwrap();
        let mut file = Autosave::new(folder.path().join("game.pgn"));
        assert!(file.save(b"one").is_ok() && file.is_saved());
        drop(folder);
        assert!(file.save(b"two").is_err() && !file.is_saved());
    }
}
