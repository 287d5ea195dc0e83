//! `--force`, and the check that a command makes before it replaces an output file.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use super::diagnostics::usage;
use crate::output::{Claim, ClaimError, Mode, Output};
use crate::text::printable;

#[derive(clap::Args, Clone, Copy, Debug, Default, PartialEq)]
#[command(about = None, long_about = None)]
pub(super) struct ForceArg {
    /// Replace the output file even if it is not empty, or is read-only
    #[arg(long)]
    pub(super) force: bool,
}

impl ForceArg {
    /// Checks that `path` may be written. Call it before the work begins. `is_input` says whether the command also
    /// reads that file.
    pub(super) fn claim(self, path: &Path, mode: Mode, is_input: bool) -> anyhow::Result<Output> {
        let claim = Claim { path, mode, is_input, force: self.force };
        let outcome = match claim.check() {
            Err(error @ ClaimError::Protected { .. }) if is_confirmed(&error) => Claim { force: true, ..claim }.check(),
            outcome => outcome,
        };
        outcome.map_err(|error| match error {
            ClaimError::Protected { .. } => usage(format!("{error}; name another file, or add --force to replace it")),
            ClaimError::Stream(_) => usage(error),
            ClaimError::Unwritable(cause) => cause.into(),
        })
    }
}

/// Asks whether to replace a protected file. False unless stdin and stderr are a terminal.
fn is_confirmed(objection: &ClaimError) -> bool {
    let mut answer = String::new();
    io::stdin().is_terminal()
        && io::stderr().is_terminal()
        && write!(io::stderr(), "{}. Replace it? [y/N] ", printable(&objection.to_string())).is_ok()
        && io::stdin().read_line(&mut answer).is_ok()
        && ["y", "yes"].iter().any(|yes| answer.trim().eq_ignore_ascii_case(yes))
}

/// Whether `output` is one of `inputs`, under any name.
pub(super) fn is_one_of_files(output: &Path, inputs: impl IntoIterator<Item: AsRef<Path>>) -> bool {
    // Opening a pipe to compare it would wait for its writer.
    let is_output = |input: &Path| input.is_file() && same_file::is_same_file(input, output).unwrap_or(false);
    output.is_file() && inputs.into_iter().any(|input| is_output(input.as_ref()))
}
