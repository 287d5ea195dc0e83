//! `--force`, and the rule for output files as a command meets it.

use std::path::Path;

use super::usage::usage;
use crate::output::{Claim, ClaimError, Kind, Output};

#[derive(clap::Args, Clone, Copy, Debug, Default, PartialEq)]
#[command(about = None, long_about = None)]
pub(super) struct ForceArg {
    /// Replace the output file even if it is read-only, an input, or of another kind
    #[arg(long)]
    pub(super) force: bool,
}

impl ForceArg {
    /// To be called before the work begins. `is_input` says whether the command reads that file.
    pub(super) fn claim(self, path: &Path, kind: Kind, is_input: bool) -> anyhow::Result<Output> {
        Claim { path, kind, is_input, force: self.force }.check().map_err(|error| match error {
            ClaimError::Protected { .. } => usage(format!("{error}; name another file, or add --force to replace it")),
            ClaimError::Stream { .. } => usage(error),
            ClaimError::Unwritable(cause) => cause.into(),
        })
    }
}

/// Whether `output` is one of `inputs`, under any name.
pub(super) fn is_among(output: &Path, inputs: impl IntoIterator<Item: AsRef<Path>>) -> bool {
    // Opening a pipe to compare it would wait for its writer.
    let is_output = |input: &Path| input.is_file() && same_file::is_same_file(input, output).unwrap_or(false);
    output.is_file() && inputs.into_iter().any(|input| is_output(input.as_ref()))
}
