//! An untrusted child process with line-based input and output. Every wait has a timeout, every buffer has a size
//! limit, and the child can't outlive this program.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{self, Path};
use std::process::{Child, ChildStdin, Command, ExitStatus, Stdio};
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::family::Family;
use crate::text::{printable, quoted};
use crate::tournament::player::{Deadline, Fault};
use crate::tournament::program::Program;
use crate::tournament::result::Ending;

/// An engine that exceeds either limit before it answers is flooding its output.
const LONGEST_LINE: usize = 64 << 10;
const MOST_LINES: usize = 100_000;
/// How much of the end of standard error is kept to explain a crash.
const STDERR_TAIL_BYTES: usize = 200;
/// How often a wait checks whether the tournament has been halted.
const POLL_INTERVAL: Duration = Duration::from_millis(50);
/// How long a process is given to exit by itself.
const EXIT_GRACE: Duration = Duration::from_millis(300);

pub(super) struct Process {
    child: Child,
    family: Family,
    /// `None` once closed.
    input: Option<ChildStdin>,
    output: Receiver<Vec<u8>>,
    stderr_tail: Receiver<String>,
    /// The first line of output that begins with "warning" or "error".
    warning: Option<String>,
    lines_since_request: usize,
    /// Whether the process failed to answer, and so would not obey `quit` either.
    broken: bool,
    cpu_at_start: Duration,
}

impl Process {
    pub(super) fn spawn(Program { words, folder, .. }: &Program) -> Result<Self, Fault> {
        let mut command = match folder {
            Some(folder) => command_in(folder, &words[0])?,
            None => Command::new(&words[0]),
        };
        command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let unstartable = |cause: io::Error| {
            let program = printable(&words[0]);
            Fault::crash(format!("can't be run as \"{program}\": {cause}; check the command, or give its full path"))
        };
        let (mut child, family) = Family::spawn(&mut command).map_err(unstartable)?;
        let (stdout, stderr) = child.stdout.take().zip(child.stderr.take()).expect("both were asked for as pipes");
        let ((lines, output), (words, stderr_tail)) = (mpsc::sync_channel(64), mpsc::channel());
        let (input, cpu_at_start) = (child.stdin.take(), Duration::ZERO);
        let process = Self {
            child,
            family,
            input,
            output,
            stderr_tail,
            warning: None,
            lines_since_request: 0,
            broken: false,
            cpu_at_start,
        };
        thread::Builder::new().spawn(move || forward_lines(stdout, &lines)).map_err(unstartable)?;
        thread::Builder::new().spawn(move || words.send(last_line(stderr))).map_err(unstartable)?;
        Ok(process)
    }

    /// Sends one or more lines. It can't block, since a request is far smaller than a pipe and is answered before the next.
    pub(super) fn send(&mut self, lines: &str) -> Result<(), Fault> {
        self.lines_since_request = 0;
        match self.input.as_mut().map(|input| input.write_all(format!("{lines}\n").as_bytes())) {
            Some(Ok(())) => Ok(()),
            _ => Err(self.crash_fault("closed its input")),
        }
    }

    /// The next line, trimmed, of the answer to `request`.
    pub(super) fn receive(&mut self, request: &str, deadline: Deadline) -> Result<String, Fault> {
        let line = self.wait_for_line(request, deadline);
        self.broken |= line.is_err();
        line
    }

    fn wait_for_line(&mut self, request: &str, deadline: Deadline) -> Result<String, Fault> {
        loop {
            let left = deadline.allowed.saturating_sub(deadline.began.elapsed());
            if left.is_zero() || deadline.halt.load(Ordering::Relaxed) {
                let reason = format!("did not answer {} within {:.2?}", quoted(request), deadline.allowed);
                return Err(Fault::new(Ending::Time, reason));
            }
            match self.output.recv_timeout(left.min(POLL_INTERVAL)) {
                Ok(line) if line.len() >= LONGEST_LINE || self.lines_since_request >= MOST_LINES => {
                    return Err(Fault::crash(format!("flooded its output instead of answering {}", quoted(request))));
                }
                Ok(line) => {
                    self.lines_since_request += 1;
                    let line = String::from_utf8_lossy(&line).trim().to_owned();
                    if self.warning.is_none() && is_warning(&line) {
                        self.warning = Some(printable(&line).chars().take(STDERR_TAIL_BYTES).collect());
                    }
                    return Ok(line);
                }
                Err(RecvTimeoutError::Disconnected) => return Err(self.crash_fault("closed its output")),
                // A crash may not close the pipe, since a child of the engine may be holding it open.
                Err(RecvTimeoutError::Timeout)
                    if self.child.try_wait().is_ok_and(|end| end.is_some_and(|end| !end.success())) =>
                {
                    return Err(self.crash_fault("ended"));
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }

    pub(super) fn warning(&self) -> Option<&str> {
        self.warning.as_deref()
    }

    /// A crash fault with the exit status, or with `symptom` if the process is still running.
    fn crash_fault(&mut self, symptom: &str) -> Fault {
        self.broken = true;
        let mut reason = self.wait_briefly().map_or(symptom.into(), |status| format!("crashed or quit ({status})"));
        if let Some(words) = self.stderr_tail.recv_timeout(EXIT_GRACE).ok().filter(|words| !words.is_empty()) {
            reason += &format!(", saying \"{words}\"");
        }
        Fault::crash(reason)
    }

    fn wait_briefly(&mut self) -> Option<ExitStatus> {
        let began = Instant::now();
        loop {
            match self.child.try_wait() {
                Ok(None) if began.elapsed() < EXIT_GRACE => thread::sleep(Duration::from_millis(1)),
                status => return status.ok().flatten(),
            }
        }
    }

    /// Excludes the CPU time used so far from `cpu_time`.
    pub(super) fn mark_ready(&mut self) {
        self.cpu_at_start = self.family.cpu_time().unwrap_or_default();
    }

    pub(super) fn cpu_time(&self) -> Option<Duration> {
        self.family.cpu_time().map(|total| total.saturating_sub(self.cpu_at_start))
    }
}

impl Drop for Process {
    /// Errors here only mean that the process has ended already.
    fn drop(&mut self) {
        if !self.broken && self.send("quit").is_ok() {
            self.input = None;
            self.wait_briefly();
        }
        self.family.end();
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A command that runs in `folder`. A relative program path is resolved from that folder.
fn command_in(folder: &Path, program: &str) -> Result<Command, Fault> {
    let folder = path::absolute(folder).ok().filter(|folder| folder.is_dir()).ok_or_else(|| {
        Fault::crash(format!("can't be run in {}, which is no folder; check dir=", quoted(&folder.to_string_lossy())))
    })?;
    // Systems resolve a relative path differently, so do it here. A bare name is looked up on the PATH.
    let is_path = program.contains(path::is_separator);
    let mut command = Command::new(if is_path { folder.join(program) } else { program.into() });
    command.current_dir(folder);
    Ok(command)
}

/// A warning may come on NBoard's status line. A GTP failure response is not a warning: the caller handles it.
fn is_warning(line: &str) -> bool {
    let text = line.trim_start_matches("status").trim_start().to_lowercase();
    text.starts_with("warning") || text.starts_with("error")
}

fn forward_lines(stdout: impl Read, lines: &SyncSender<Vec<u8>>) {
    let mut stdout = BufReader::new(stdout);
    loop {
        let mut line = Vec::new();
        let length = (&mut stdout).take(LONGEST_LINE as u64).read_until(b'\n', &mut line);
        if !matches!(length, Ok(1..)) || lines.send(line).is_err() {
            return;
        }
    }
}

/// Reads `stderr` to its end, so that the engine never blocks on it.
fn last_line(mut stderr: impl Read) -> String {
    let (mut tail, mut block) = (Vec::new(), [0; 8192]);
    while let Ok(length @ 1..) = stderr.read(&mut block) {
        tail.extend(&block[..length]);
        tail.drain(..tail.len().saturating_sub(STDERR_TAIL_BYTES));
    }
    printable(String::from_utf8_lossy(&tail).trim().lines().last().unwrap_or_default())
}
