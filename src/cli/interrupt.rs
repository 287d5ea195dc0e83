//! Handling of Ctrl-C and the other signals that ask the program to end.
//!
//! A signal that was ignored at startup, as under `nohup`, stays ignored. A command that has called [`flag`] gets to
//! finish cleanly. Otherwise, or on a second signal, the program ends at once and removes its temporary files.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, OnceLock};

/// The exit status after a signal or Ctrl-C.
pub(super) const INTERRUPTED: u8 = 130;

static FLAG: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
/// Whether the command watches `FLAG`.
static WATCHED: AtomicBool = AtomicBool::new(false);
static CLEANUP_HOOK: OnceLock<fn()> = OnceLock::new();

/// From now on an interrupt sets the returned flag. If it is set when the command returns, the status is 130.
pub(super) fn flag() -> &'static AtomicBool {
    if !WATCHED.swap(true, Ordering::Relaxed) && cfg!(not(unix)) {
        // On Windows no thread can wait for signals. If this fails, Ctrl-C ends the program as it usually does.
        let signal = signal_hook::consts::SIGINT;
        let _ = signal_hook::flag::register_conditional_shutdown(signal, INTERRUPTED.into(), Arc::clone(&FLAG));
        let _ = signal_hook::flag::register(signal, Arc::clone(&FLAG));
    }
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
    #[cfg(unix)]
    let _ = unix::listen();
}

#[cfg(unix)]
mod unix {
    use std::io::{self, Write};
    use std::sync::atomic::Ordering;
    use std::sync::mpsc;
    use std::time::{Duration, Instant};

    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
    use signal_hook::iterator::Signals;

    use crate::atomic_file;
    use crate::cli::interrupt::{CLEANUP_HOOK, FLAG, INTERRUPTED, WATCHED};
    use crate::cli::signals::is_ignored;
    use crate::text::printable;

    /// A second signal within this time is ignored, because `timeout` and a closing terminal each send theirs twice.
    const DUPLICATE_WINDOW: Duration = Duration::from_millis(200);

    pub(super) fn listen() -> io::Result<()> {
        let (sender, listening) = mpsc::channel();
        // Register the handlers inside the thread: if it failed to start, nothing would act on the caught signals.
        std::thread::Builder::new().spawn(move || {
            let wanted = [SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXFSZ].into_iter().filter(|&signal| !is_ignored(signal));
            if let Ok(signals) = Signals::new(wanted) {
                let _ = sender.send(());
                handle_signals(signals);
            }
        })?;
        listening.recv().map_err(io::Error::other)
    }

    fn handle_signals(mut signals: Signals) {
        let mut asked_at = Instant::now();
        for signal in &mut signals {
            match signal {
                // With this signal caught, a write beyond `ulimit -f` fails with an ordinary I/O error.
                SIGXFSZ => {}
                _ if signal == SIGQUIT || !WATCHED.load(Ordering::Relaxed) => exit_now(signal),
                _ if !FLAG.swap(true, Ordering::Relaxed) => asked_at = Instant::now(),
                _ if asked_at.elapsed() > DUPLICATE_WINDOW => exit_now(signal),
                _ => {}
            }
        }
    }

    fn exit_now(signal: i32) {
        CLEANUP_HOOK.get().inspect(|cleanup| cleanup());
        atomic_file::abandon_all(|unwritten| {
            for path in &unwritten {
                let _ = writeln!(io::stderr(), "interrupted; {} was not written", printable(&path.to_string_lossy()));
            }
            // If there is no interrupted work to report, die of the signal itself, so that a calling shell loop ends
            // too.
            if signal == SIGQUIT || unwritten.is_empty() && !WATCHED.load(Ordering::Relaxed) {
                let _ = signal_hook::low_level::emulate_default_handler(signal);
            }
            std::process::exit(INTERRUPTED.into())
        });
    }
}
