//! Handling of Ctrl-C and the other signals that ask the program to end.
//!
//! A signal that was ignored at startup, as under `nohup`, stays ignored. A command that has called [`flag`] gets to
//! finish cleanly. Otherwise, or on a second signal, the program ends at once and removes its temporary files.

use std::io::{self, Write};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::atomic_file;
use crate::text::printable;

/// The exit status after a signal or Ctrl-C.
pub(super) const INTERRUPTED: u8 = 130;
/// A second signal within this time is ignored, because `timeout` and a closing terminal each send theirs twice.
const DUPLICATE_WINDOW: Duration = Duration::from_millis(200);

static FLAG: AtomicBool = AtomicBool::new(false);
/// Whether the command watches `FLAG`.
static WATCHED: AtomicBool = AtomicBool::new(false);
static CLEANUP_HOOK: OnceLock<fn()> = OnceLock::new();

/// From now on an interrupt sets the returned flag. If it is set when the command returns, the status is 130.
pub(super) fn flag() -> &'static AtomicBool {
    WATCHED.store(true, Ordering::Relaxed);
    &FLAG
}

/// Whether an interrupt has set the flag.
pub(super) fn is_interrupted() -> bool {
    FLAG.load(Ordering::Relaxed)
}

/// Registers `cleanup` to run if a signal ends the program at once.
pub(super) fn set_cleanup_hook(cleanup: fn()) {
    CLEANUP_HOOK.get_or_init(|| cleanup);
}

/// Installs the signal handlers. If that fails, signals keep their default actions.
pub(super) fn install() {
    let _ = listen();
}

/// Sets the flag, or ends the program. `die` ends it as the signal would have if it had not been caught.
fn on_interrupt(die: impl FnOnce()) {
    static FIRST: OnceLock<Instant> = OnceLock::new();
    let is_watched = WATCHED.load(Ordering::Relaxed);
    if is_watched && !FLAG.swap(true, Ordering::Relaxed) {
        FIRST.get_or_init(Instant::now);
    } else if FIRST.get().is_none_or(|first| first.elapsed() > DUPLICATE_WINDOW) {
        // If there is no interrupted work to report, die of the signal itself, so that a calling shell loop ends too.
        exit_now(|has_lost_files| {
            if !has_lost_files && !is_watched {
                die();
            }
        });
    }
}

/// Cleans up, and exits with 130 unless `last` ends the program. `last` is told whether any output was abandoned.
fn exit_now(last: impl FnOnce(bool)) {
    CLEANUP_HOOK.get().inspect(|cleanup| cleanup());
    atomic_file::abandon_all(|unwritten| {
        for path in &unwritten {
            let _ = writeln!(io::stderr(), "interrupted; {} was not written", printable(&path.to_string_lossy()));
        }
        last(!unwritten.is_empty());
        std::process::exit(INTERRUPTED.into())
    });
}

#[cfg(unix)]
fn listen() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};

    use crate::cli::signals::is_ignored;

    let (sender, listening) = std::sync::mpsc::channel();
    // Register the handlers inside the thread: if it failed to start, nothing would act on the caught signals.
    std::thread::Builder::new().spawn(move || {
        let wanted = [SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXFSZ].into_iter().filter(|&signal| !is_ignored(signal));
        let Ok(mut signals) = signal_hook::iterator::Signals::new(wanted) else { return };
        let _ = sender.send(());
        for signal in &mut signals {
            let die = || drop(signal_hook::low_level::emulate_default_handler(signal));
            match signal {
                // With this signal caught, a write beyond `ulimit -f` fails with an ordinary I/O error.
                SIGXFSZ => {}
                SIGQUIT => exit_now(|_| die()),
                _ => on_interrupt(die),
            }
        }
    })?;
    listening.recv().map_err(io::Error::other)
}

/// Listens for Ctrl-C and Ctrl-Break.
#[cfg(windows)]
fn listen() -> io::Result<()> {
    let die = || std::process::exit(windows_sys::Win32::Foundation::STATUS_CONTROL_C_EXIT);
    ctrlc::set_handler(move || on_interrupt(die)).map_err(io::Error::other)
}
