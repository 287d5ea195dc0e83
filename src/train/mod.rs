//! Making the learned evaluation from nothing but the engine's own play.

pub(crate) mod accuracy;
pub(crate) mod calibrate;
pub(crate) mod data;
pub(crate) mod fit;
mod model;
pub(crate) mod recipe;
pub(crate) mod samples;
pub(crate) mod self_play;

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, ensure};

use crate::reversi::eval::weights::Weights;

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
        ensure!(!self.stop.load(Ordering::Relaxed), "stopped; run the same command again to go on");
        Ok(())
    }
}

pub(crate) fn save(weights: &Weights, path: &Path) -> Result<()> {
    crate::atomic_file::write(path, weights.bytes()).with_context(|| format!("can't write {}", path.display()))
}
