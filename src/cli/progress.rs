//! Progress bars, which are drawn on stderr if that is a terminal.

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::interrupt;
use crate::learning::watch::Watch;

/// A bar in one of indicatif's templates. It is cleared at the end.
pub(super) fn progress_bar(length: u64, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    ProgressBar::new(length).with_style(style).with_finish(ProgressFinish::AndClear)
}

/// A bar that counts `things`, and estimates the time left.
pub(super) fn counting_bar(length: usize, things: &str) -> ProgressBar {
    progress_bar(length as u64, &format!("{{wide_bar}} {{pos}}/{{len}} {things}, {{eta}} left"))
}

/// Runs a long job, such as training, with a progress bar. `work` may set the bar's message.
pub(super) fn with_progress_bar<R>(work: impl FnOnce(&ProgressBar, Watch) -> Result<R>) -> Result<R> {
    let bar = progress_bar(1, "{msg} {wide_bar} {percent}%, {eta} left");
    let progress = |done, total| {
        if done < bar.position() {
            bar.reset();
        }
        bar.set_length(total);
        bar.set_position(done);
    };
    work(&bar, Watch { progress: &progress, stop: interrupt::flag() })
}
