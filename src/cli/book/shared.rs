//! What the two `book` commands share.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::cli::engine_args::EngineArgs;
use crate::engine::Settings;
use crate::text::printable;

/// The settings from the flags. The default limit is a depth, not the usual time, so that runs are reproducible.
pub(super) fn settings(args: &EngineArgs, default_depth: u32) -> anyhow::Result<Settings> {
    let mut settings = args.settings()?;
    if !settings.has_limit() && settings.level.is_none() {
        settings.depth = Some(default_depth);
    }
    Ok(settings)
}

/// The settings as flags, each after a space.
pub(super) fn flags(settings: &Settings) -> String {
    let flag = |pair: &str| match pair.split_once('=') {
        Some((key, value)) if !settings.weights.contains_key(key) => format!(" --{key} {value}"),
        _ => format!(" --weight {pair}"),
    };
    printable(&settings.to_string().split(',').map(flag).collect::<String>())
}

pub(super) fn progress_bar(length: usize, things: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(&format!("{{wide_bar}} {{pos}}/{{len}} {things}, {{eta}} left"));
    let bar = ProgressBar::new(length as u64).with_style(style.expect("the template is valid"));
    bar.with_finish(ProgressFinish::AndClear)
}
