//! A server's input and output. Commands are read on a thread of their own, so that they can stop a search.

use std::cell::RefCell;
use std::io::{self, Read, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::reader_thread::{self, ReaderThread};

/// The rest of a longer line is dropped.
const LONGEST_LINE: usize = 64 << 10;
const MOST_WAITING: usize = 1000;
/// The grace period after the input ends. The sender may be a script that waits for its answers, or a GUI that has
/// died. So work goes on until one command takes this long; then every search is cut short.
const GRACE: Duration = Duration::from_secs(1);

/// How a command affects the searches that were requested before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Urgency {
    Waits,
    Interrupts,
    /// Treated as the end of the input.
    Ends,
}

#[derive(Default)]
struct InboxSignals {
    /// Set while an interrupting command is queued, and permanently once the grace period has run out.
    stop: AtomicBool,
    /// The number of reasons for `stop`: queued interrupts, and the end of the grace period.
    reasons: Mutex<usize>,
    command_taken: Condvar,
}

impl InboxSignals {
    fn reasons(&self) -> MutexGuard<'_, usize> {
        self.reasons.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn add_reasons(&self, change: isize) {
        let mut reasons = self.reasons();
        *reasons = reasons.saturating_add_signed(change);
        self.stop.store(*reasons > 0, Ordering::Relaxed);
    }

    fn wait_for_slow_command(&self) {
        let mut guard = self.reasons();
        loop {
            match self.command_taken.wait_timeout(guard, GRACE) {
                Ok((again, wait)) if !wait.timed_out() => guard = again,
                _ => return,
            }
        }
    }
}

pub(super) struct Inbox {
    lines: RefCell<ReaderThread<(String, Urgency)>>,
    signals: Arc<InboxSignals>,
}

impl Inbox {
    pub(super) fn open(input: impl Read + Send + 'static, urgency: fn(&str) -> Urgency) -> io::Result<Self> {
        let signals = Arc::<InboxSignals>::default();
        let (on_line, at_end) = (Arc::clone(&signals), Arc::clone(&signals));
        let (mut lines, mut latest) = (reader_thread::lines(input, LONGEST_LINE), Urgency::Waits);
        let commands = std::iter::from_fn(move || {
            let line = if latest == Urgency::Ends { return None } else { lines.next()?.text };
            let line: String = line.replace('\t', " ").chars().filter(|c| !c.is_control()).collect();
            latest = urgency(&line);
            if latest == Urgency::Interrupts {
                on_line.add_reasons(1);
            }
            Some((line, latest))
        });
        let lines = ReaderThread::spawn_then(commands, MOST_WAITING, move || {
            at_end.wait_for_slow_command();
            at_end.add_reasons(1);
        })?;
        Ok(Self { lines: lines.into(), signals })
    }

    /// The next line, without control characters; `None` after the last.
    pub(super) fn next(&self) -> Option<String> {
        let (line, urgency) = self.lines.borrow_mut().take(Duration::MAX).ok()?;
        if urgency == Urgency::Interrupts {
            self.signals.add_reasons(-1);
        }
        self.signals.command_taken.notify_one();
        Some(line)
    }

    pub(super) fn stop(&self) -> &AtomicBool {
        &self.signals.stop
    }
}

/// The output, behind a mutex because a search's threads write to it as well.
pub(super) struct Outbox<'a>(Mutex<&'a mut (dyn Write + Send)>);

impl<'a> Outbox<'a> {
    pub(super) fn new(out: &'a mut (dyn Write + Send)) -> Self {
        Self(Mutex::new(out))
    }

    pub(super) fn send(&self, lines: &str) -> io::Result<()> {
        let mut out = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        out.write_all(format!("{lines}\n").as_bytes()).and_then(|()| out.flush())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_interrupt_stops_only_what_came_before_it() {
        let (input, mut feed) = io::pipe().unwrap();
        io::Write::write_all(&mut feed, b"go\nping\ngo\n").unwrap();
        let inbox =
            Inbox::open(input, |line| if line == "ping" { Urgency::Interrupts } else { Urgency::Waits }).unwrap();
        assert_eq!(inbox.next().unwrap(), "go");
        while !inbox.stop().load(Ordering::Relaxed) {
            std::thread::yield_now();
        }
        assert_eq!([inbox.next().unwrap(), inbox.next().unwrap()], ["ping", "go"]);
        assert!(!inbox.stop().load(Ordering::Relaxed));
    }

    #[test]
    fn lines_are_cleaned_and_an_endless_one_is_cut() {
        let text = format!("\u{feff}play\tb\0 f5\r\n{}\nlast", "x".repeat(200_000));
        let inbox = Inbox::open(io::Cursor::new(text), |_| Urgency::Waits).unwrap();
        let lines: Vec<String> = std::iter::from_fn(|| inbox.next()).collect();
        assert_eq!(lines, ["play b f5", &"x".repeat(LONGEST_LINE), "last"]);
    }
}
