//! Following a long step of training.

use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, ensure};

/// What a step says when it is stopped.
pub(crate) const STOPPED: &str = "stopped; run the same command again to go on";

/// How a long step reports and is stopped.
#[derive(Clone, Copy)]
pub(crate) struct Watch<'a> {
    /// Told how much is done, and of how much.
    pub(crate) progress: &'a (dyn Fn(u64, u64) + Sync),
    pub(crate) stop: &'a AtomicBool,
}

impl Watch<'_> {
    pub(crate) fn report(&self, done: u64, total: u64) -> Result<()> {
        (self.progress)(done, total);
        ensure!(!self.stop.load(Ordering::Relaxed), STOPPED);
        Ok(())
    }
}
