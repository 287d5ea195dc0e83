//! Delays the last line of a reply until the client has read the lines before it.
//!
//! py-draughts waits for its pipe to be readable before each line, but reads through a buffer. So it never sees the
//! last of several lines that arrive together.

use std::io::{self, Stdout, Write};
use std::thread;
use std::time::{Duration, Instant};

/// The prefix of each closing line, and its longest delay. The delay of `done` is short because the clock is running.
const CLOSING_LINES: [(&[u8], Duration); 2] = [(b"wait", Duration::from_secs(1)), (b"done", Duration::from_millis(50))];
const POLL: Duration = Duration::from_micros(100);

/// Standard output, on which a closing line waits until the client has taken the rest.
pub(crate) struct PacedStdout(pub(crate) Stdout);

impl Write for PacedStdout {
    /// Writes one line.
    fn write(&mut self, lines: &[u8]) -> io::Result<usize> {
        let line = lines.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default();
        if let Some(&(_, longest)) = CLOSING_LINES.iter().find(|(start, _)| line.starts_with(start)) {
            let began = Instant::now();
            while is_unread(&self.0) && began.elapsed() < longest {
                thread::sleep(POLL);
            }
        }
        self.0.write_all(line).and_then(|()| self.0.flush()).map(|()| line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Whether `out` is a pipe with unread bytes in it.
#[cfg(target_os = "linux")]
fn is_unread(out: &Stdout) -> bool {
    use rustix::fs::{FileType, fstat};
    let is_pipe = fstat(out).is_ok_and(|file| FileType::from_raw_mode(file.st_mode) == FileType::Fifo);
    is_pipe && rustix::io::ioctl_fionread(out).is_ok_and(|bytes| bytes > 0)
}

/// On other systems, the writer of a pipe can't find this out.
#[cfg(not(target_os = "linux"))]
fn is_unread(_out: &Stdout) -> bool {
    false
}
