//! Progress reports and interruption for long training steps.

use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, ensure};

/// The error message of an interrupted step.
pub(crate) const STOPPED: &str = "stopped; run the same command again to go on";

/// A long step's progress callback and stop flag.
#[derive(Clone, Copy)]
pub(crate) struct Watch<'a> {
    /// Called with the work done and the total.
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
