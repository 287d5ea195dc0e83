//! Checking an output before the work begins, and writing it.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::kind::Kind;
use super::lock::open_locked;
use crate::atomic_file::{AtomicFile, unwritable};

const STDOUT_NAMES: [&str; 4] = ["-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"];

/// A wish to write a file.
#[derive(Clone, Copy)]
pub(crate) struct Claim<'a> {
    pub(crate) path: &'a Path,
    pub(crate) kind: Kind,
    /// Whether the command reads this very file.
    pub(crate) is_input: bool,
    /// Whether the user insists.
    pub(crate) force: bool,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum ClaimError {
    /// Writing would destroy something. Force overrules this.
    #[error("{} {reason}", .path.display())]
    Protected { path: PathBuf, reason: String },
    #[error("{} can't hold {kind}, which is written bit by bit; name a file", .path.display())]
    Stream { path: PathBuf, kind: Kind },
    #[error(transparent)]
    Unwritable(#[from] io::Error),
}

impl Claim<'_> {
    /// Changes nothing on disk.
    pub(crate) fn check(self) -> Result<Output, ClaimError> {
        let Self { path, kind, .. } = self;
        let target = match fs::metadata(path) {
            _ if Output::names_stdout(path) => Target::Stdout,
            Ok(found) if found.is_file() => self.check_old_file(found.permissions().readonly())?,
            Ok(found) if is_stream(found.file_type()) => Target::Stream,
            _ => Target::File { foreign: false },
        };
        let output = Output { path: path.to_owned(), target };
        match target {
            Target::Stdout | Target::Stream if kind.is_continued() => {
                return Err(ClaimError::Stream { path: output.path, kind });
            }
            // A journal and self-play games grow in place, even in a folder that takes no new file.
            Target::File { .. } if matches!(kind, Kind::Journal | Kind::SelfPlay) && path.is_file() => {}
            Target::File { .. } => drop(output.create()?),
            Target::Stdout | Target::Stream => {}
        }
        Ok(output)
    }

    fn check_old_file(self, is_marked_read_only: bool) -> Result<Target, ClaimError> {
        let Self { path, kind, is_input, force } = self;
        let other_kind = match Kind::of_file(path) {
            Ok(old) => old.filter(|&old| !kind.replaces(old)).map(|old| format!("holds {old}, not {kind}")),
            Err(cause) => Some(format!("can't be read to see what it holds ({cause})")),
        };
        let foreign = other_kind.is_some();
        let is_denied = |error: io::Error| error.kind() == io::ErrorKind::PermissionDenied;
        let objection = match () {
            _ if force => None,
            _ if is_input => Some("is also the input".into()),
            _ if is_marked_read_only || File::options().append(true).open(path).is_err_and(is_denied) => {
                Some("is read-only".into())
            }
            _ => other_kind,
        };
        objection
            .map_or(Ok(Target::File { foreign }), |reason| Err(ClaimError::Protected { path: path.into(), reason }))
    }
}

#[cfg(unix)]
fn is_stream(file_type: fs::FileType) -> bool {
    use std::os::unix::fs::FileTypeExt;
    file_type.is_fifo() || file_type.is_char_device()
}

#[cfg(not(unix))]
fn is_stream(file_type: fs::FileType) -> bool {
    !file_type.is_dir()
}

/// A place that may be written. Its errors name it.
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
        /// Whether it holds something of another kind, which the user has given up.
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

    /// If so, what the command would print there must go elsewhere.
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

    /// The path of a file to go on with. It is emptied first if it is of another kind, or to begin `afresh`.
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
