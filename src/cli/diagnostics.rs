//! Usage errors, which exit with status 2, and notes on stderr.

use std::io::Write;

use crate::text::printable;

/// An error in how the program was called, rather than in its work. The exit status is 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(super) struct UsageError(String);

/// Refuses the first of `flags` that was given, since it means nothing in `game`.
pub(super) fn refuse_flags(game: &str, flags: &[(&str, bool)]) -> anyhow::Result<()> {
    let given = flags.iter().find(|(_, given)| *given);
    given.map_or(Ok(()), |(flag, _)| Err(usage(format!("{flag} does not apply to {game}; leave it out"))))
}

/// Wraps `cause` as a usage error.
pub(super) fn usage(cause: impl std::fmt::Display) -> anyhow::Error {
    UsageError(format!("{cause:#}")).into()
}

/// Prints a line on stderr. A failed write is ignored: with stderr closed, only the exit status can be reported.
pub(super) fn print_stderr(line: &str) {
    let _ = writeln!(std::io::stderr(), "{}", printable(line));
}

pub(super) fn note(remark: &str) {
    print_stderr(&format!("note: {remark}"));
}
