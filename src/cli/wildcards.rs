//! Expands `*` and `?` in the arguments, which the shells of Windows leave to each program.

use std::ffi::OsString;

use glob::{MatchOptions, glob_with};

/// The files that `word` matches, in order, or else `word` itself.
///
/// As in `dir`, case is ignored, brackets are plain letters, and quotes don't stop it: a path with a blank needs them.
pub(super) fn expand(word: OsString) -> Vec<OsString> {
    let options = MatchOptions { case_sensitive: false, ..MatchOptions::new() };
    let pattern = word.to_str().filter(|text| text.contains(['*', '?'])).map(|text| text.replace('[', "[[]"));
    let paths = pattern.and_then(|pattern| glob_with(&pattern, options).ok());
    let files: Vec<OsString> = paths.into_iter().flatten().flatten().map(OsString::from).collect();
    if files.is_empty() { vec![word] } else { files }
}
