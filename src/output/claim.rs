//! Checking an output before the work begins, and writing it.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use super::lock::open_locked;
use crate::atomic_file::{AtomicFile, unwritable};
use crate::decode::own_text;

const STDOUT_NAMES: [&str; 4] = ["-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"];
/// How much of a file is read to check its signature: enough in any encoding.
const HEAD_BYTES: u64 = 2048;

/// How a command writes its file. A signature is the text that the command's own files begin with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    /// Written once, as a whole.
    Once,
    /// As `Once`, but a file with this signature is replaced without force.
    Refresh(&'static str),
    /// Appended to in place. A file with this signature is continued.
    Continue(&'static str),
    /// Rewritten whole after every change.
    Autosave,
}

/// A request to write a file.
#[derive(Clone, Copy)]
pub(crate) struct Claim<'a> {
    pub(crate) path: &'a Path,
    pub(crate) mode: Mode,
    /// Whether the command reads this very file.
    pub(crate) is_input: bool,
    /// Whether the user has allowed overwriting.
    pub(crate) force: bool,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum ClaimError {
    /// Writing would destroy something. Force overrules this.
    #[error("{} {reason}", .path.display())]
    Protected { path: PathBuf, reason: &'static str },
    #[error("{} can't take work that is saved bit by bit; name a file", .0.display())]
    Stream(PathBuf),
    #[error(transparent)]
    Unwritable(#[from] io::Error),
}

impl Claim<'_> {
    /// Changes nothing on disk.
    pub(crate) fn check(self) -> Result<Output, ClaimError> {
        let Self { path, mode, .. } = self;
        let target = match () {
            _ if Output::names_stdout(path) => Target::Stdout,
            _ if is_stream(path) => Target::Stream,
            _ => match fs::metadata(path) {
                Ok(found) if found.is_file() => self.check_old_file(&found)?,
                _ => Target::File { foreign: false },
            },
        };
        let output = Output { path: path.to_owned(), target };
        match (target, mode) {
            (Target::Stdout | Target::Stream, Mode::Continue(_) | Mode::Autosave) => {
                return Err(ClaimError::Stream(output.path));
            }
            (Target::Stdout | Target::Stream, _) => {}
            // A journal and self-play games grow in place, even in a folder that takes no new file.
            (Target::File { .. }, Mode::Continue(_)) if path.is_file() => {}
            (Target::File { .. }, _) => drop(output.create()?),
        }
        Ok(output)
    }

    fn check_old_file(self, found: &fs::Metadata) -> Result<Target, ClaimError> {
        let Self { path, mode, is_input, force } = self;
        let is_own = matches!(mode, Mode::Refresh(signature) | Mode::Continue(signature) if is_signed(path, signature));
        let foreign = found.len() > 0 && !is_own;
        let objection = match () {
            _ if force => None,
            _ if is_input => Some("is also the input"),
            _ if is_read_only(path) => Some("is read-only"),
            _ => foreign.then_some("exists and is not empty"),
        };
        objection
            .map_or(Ok(Target::File { foreign }), |reason| Err(ClaimError::Protected { path: path.into(), reason }))
    }
}

/// Whether the file is marked read-only, or this user lacks permission to write it.
pub(crate) fn is_read_only(path: &Path) -> bool {
    let is_denied = |error: io::Error| error.kind() == io::ErrorKind::PermissionDenied;
    fs::metadata(path).is_ok_and(|found| found.permissions().readonly())
        || File::options().append(true).open(path).is_err_and(is_denied)
}

fn is_signed(path: &Path, signature: &str) -> bool {
    let mut head = Vec::new();
    let read = File::open(path).and_then(|file| file.take(HEAD_BYTES).read_to_end(&mut head));
    read.is_ok() && own_text(&head).starts_with(signature)
}

#[cfg(unix)]
fn is_stream(path: &Path) -> bool {
    use std::os::unix::fs::FileTypeExt;
    fs::metadata(path).is_ok_and(|found| found.file_type().is_fifo() || found.file_type().is_char_device())
}

#[cfg(not(unix))]
fn is_stream(path: &Path) -> bool {
    crate::atomic_file::is_windows_device(path)
}

/// An output that has passed its check. Its errors include its path.
#[derive(Debug)]
pub(crate) struct Output {
    path: PathBuf,
    target: Target,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Target {
    Stdout,
    /// A pipe or a device.
    Stream,
    File {
        /// Whether the file holds contents that are not the command's own, which the user has allowed it to overwrite.
        foreign: bool,
    },
}

impl Output {
    pub(crate) fn stdout() -> Self {
        Self { path: "stdout".into(), target: Target::Stdout }
    }

    pub(crate) fn names_stdout(path: &Path) -> bool {
        STDOUT_NAMES.iter().any(|name| path == Path::new(name))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Whether the output is stdout. If so, the command must print its other messages elsewhere.
    pub(crate) fn is_stdout(&self) -> bool {
        self.target == Target::Stdout
    }

    /// An old file stays as it is until the writer is committed.
    pub(crate) fn create(&self) -> io::Result<Writer> {
        let stream = |stream: Box<dyn Write>| Sink::Stream(BufWriter::with_capacity(1 << 16, stream));
        let sink = match self.target {
            Target::Stdout => Ok(stream(Box::new(io::stdout()))),
            Target::Stream => File::options().write(true).open(&self.path).map(|file| stream(Box::new(file))),
            Target::File { .. } => AtomicFile::create(&self.path).map(Sink::Draft),
        };
        Ok(Writer { sink: sink.map_err(unwritable(&self.path))?, path: self.path.clone() })
    }

    pub(crate) fn write(&self, contents: &[u8]) -> io::Result<()> {
        let mut writer = self.create()?;
        writer.write_all(contents)?;
        writer.commit()
    }

    /// The path of a file to append to. The file is emptied first if it holds foreign contents, or if `afresh` is set.
    pub(crate) fn continued(&self, afresh: bool) -> io::Result<&Path> {
        if afresh || self.target == (Target::File { foreign: true }) {
            open_locked(&self.path)?.set_len(0).map_err(unwritable(&self.path))?;
        }
        Ok(&self.path)
    }
}

pub(crate) struct Writer {
    sink: Sink,
    path: PathBuf,
}

enum Sink {
    Stream(BufWriter<Box<dyn Write>>),
    Draft(AtomicFile),
}

impl Writer {
    pub(crate) fn commit(self) -> io::Result<()> {
        let committed = match self.sink {
            Sink::Stream(mut stream) => stream.flush(),
            Sink::Draft(draft) => draft.commit(),
        };
        committed.map_err(unwritable(&self.path))
    }

    fn attempt<T>(&mut self, action: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> io::Result<T> {
        let outcome = match &mut self.sink {
            Sink::Stream(stream) => action(stream),
            Sink::Draft(draft) => action(draft),
        };
        outcome.map_err(unwritable(&self.path))
    }
}

impl Write for Writer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.attempt(|sink| sink.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt(|sink| sink.flush())
    }
}
