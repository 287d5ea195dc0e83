//! The progress bar of a long piece of work.

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::interrupt;
use crate::learning::watch::Watch;

/// Runs `work` under a bar that it may give a message, and that is gone when it ends.
pub(super) fn watched<R>(work: impl FnOnce(&ProgressBar, Watch) -> Result<R>) -> Result<R> {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%, {eta} left")?;
    let bar = ProgressBar::new(1).with_style(style).with_finish(ProgressFinish::AndClear);
    let progress = |done, total| {
        if done < bar.position() {
            bar.reset();
        }
        bar.set_length(total);
        bar.set_position(done);
    };
    work(&bar, Watch { progress: &progress, stop: interrupt::flag() })
}
