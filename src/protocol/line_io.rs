//! A server's input and output. Commands are read on a thread of their own, so that they can stop a search.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use crate::decode::decoded_live;

/// The rest of a longer line is dropped.
const LONGEST_LINE: u64 = 64 << 10;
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
    lines: Receiver<(String, Urgency)>,
    signals: Arc<InboxSignals>,
}

impl Inbox {
    pub(super) fn open(input: impl Read + Send + 'static, urgency: fn(&str) -> Urgency) -> io::Result<Self> {
        let (sender, lines) = mpsc::sync_channel(MOST_WAITING);
        let signals = Arc::<InboxSignals>::default();
        let shared = Arc::clone(&signals);
        thread::Builder::new().name("input".into()).spawn(move || {
            forward(BufReader::new(decoded_live(input)), sender, urgency, &shared);
            shared.wait_for_slow_command();
            shared.add_reasons(1);
        })?;
        Ok(Self { lines, signals })
    }

    /// The next line, without control characters; `None` after the last.
    pub(super) fn next(&self) -> Option<String> {
        let (line, urgency) = self.lines.recv().ok()?;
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

fn forward(
    mut input: impl BufRead,
    lines: SyncSender<(String, Urgency)>,
    urgency: fn(&str) -> Urgency,
    signals: &InboxSignals,
) {
    while let Some(line) = read_line(&mut input) {
        let urgency = urgency(&line);
        if urgency == Urgency::Interrupts {
            signals.add_reasons(1);
        }
        if lines.send((line, urgency)).is_err() || urgency == Urgency::Ends {
            return;
        }
    }
}

fn read_line(input: &mut impl BufRead) -> Option<String> {
    let mut bytes = Vec::new();
    input.take(LONGEST_LINE).read_until(b'\n', &mut bytes).ok().filter(|&length| length > 0)?;
    if bytes.len() as u64 == LONGEST_LINE && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n').ok()?;
    }
    Some(String::from_utf8_lossy(&bytes).replace('\t', " ").chars().filter(|c| !c.is_control()).collect())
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
            thread::yield_now();
        }
        assert_eq!([inbox.next().unwrap(), inbox.next().unwrap()], ["ping", "go"]);
        assert!(!inbox.stop().load(Ordering::Relaxed));
    }

    #[test]
    fn lines_are_cleaned_and_an_endless_one_is_cut() {
        let text = format!("\u{feff}play\tb\0 f5\r\n{}\nlast", "x".repeat(200_000));
        let mut input = BufReader::new(decoded_live(text.as_bytes()));
        let lines: Vec<String> = std::iter::from_fn(|| read_line(&mut input)).collect();
        assert_eq!(lines, ["play b f5", &"x".repeat(LONGEST_LINE as usize), "last"]);
    }
}
