//! Ctrl-Z and `fg`, which raw mode leaves to the program.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

#[derive(Default)]
pub(super) struct JobControl {
    /// False on a platform without job control, or if the parent process left SIGTSTP ignored.
    can_stop: bool,
    asked_to_stop: Arc<AtomicBool>,
    continued: Arc<AtomicBool>,
}

impl JobControl {
    #[cfg(unix)]
    pub(super) fn new() -> io::Result<Self> {
        use signal_hook::consts::{SIGCONT, SIGTSTP};
        let job = Self { can_stop: !crate::cli::signals::is_ignored(SIGTSTP), ..Self::default() };
        if job.can_stop {
            signal_hook::flag::register(SIGTSTP, Arc::clone(&job.asked_to_stop))?;
        }
        signal_hook::flag::register(SIGCONT, Arc::clone(&job.continued))?;
        Ok(job)
    }

    #[cfg(not(unix))]
    pub(super) fn new() -> io::Result<Self> {
        Ok(Self::default())
    }

    /// If Ctrl-Z was `pressed` or SIGTSTP has arrived, calls `before` and suspends until `fg`. Returns whether it did.
    pub(super) fn stop_if_asked(&self, pressed: bool, before: fn()) -> bool {
        let stops = (self.asked_to_stop.swap(false, Ordering::SeqCst) || pressed) && self.can_stop;
        if stops {
            before();
            #[cfg(unix)]
            crate::cli::signals::suspend();
        }
        stops
    }

    /// Whether the job has been continued since the last call.
    pub(super) fn was_continued(&self) -> bool {
        self.continued.swap(false, Ordering::SeqCst)
    }
}
