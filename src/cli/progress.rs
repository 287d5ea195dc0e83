//! The progress bar for long jobs: training and building endgame tables.

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::interrupt;
use crate::learning::watch::Watch;

/// Runs `work` with a progress bar, which is cleared at the end. `work` may set the bar's message.
pub(super) fn with_progress_bar<R>(work: impl FnOnce(&ProgressBar, Watch) -> Result<R>) -> Result<R> {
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
