//! Decides whether an argument is a file, stdin or literal text, and opens it.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf, is_separator};

use super::ReadArgs;
use crate::cli::diagnostics::{print_stderr, usage};
use crate::cli::interrupt;
use crate::notation::{ReadOptions, Source};
use crate::text::{joined, quoted};

#[derive(Clone)]
pub(super) enum Origin {
    /// With `live`, a record is answered without waiting to see whether more lines belong to it.
    Stdin {
        live: bool,
    },
    File(PathBuf),
    Text(String),
}

/// If the first argument is a file, all are. Otherwise they are joined into one text, such as an unquoted transcript.
pub(super) fn origins(words: &[OsString], live: bool) -> anyhow::Result<Vec<Origin>> {
    let is_file = |word: &OsString| word == "-" || word != "start" && Path::new(word).exists() || looks_like_path(word);
    if !words.first().is_some_and(is_file) {
        let text = joined(words.iter().map(|word| word.to_string_lossy()), " ");
        return Ok(vec![Origin::Text(if words.is_empty() { "start".into() } else { text })]);
    }
    let origin = |word: &OsString| match std::fs::metadata(word) {
        _ if word == "-" => Ok(Origin::Stdin { live }),
        Ok(found) if found.is_dir() => Err(usage(format!("{} is a folder; name the files in it", word.display()))),
        Ok(_) => Ok(Origin::File(word.into())),
        Err(cause) => Err(usage(format!("can't read {}: {cause}", word.display()))),
    };
    words.iter().map(origin).collect()
}

/// A missing `games/f5d6.txt` must not be taken for the moves in its name.
fn looks_like_path(word: &OsString) -> bool {
    let suffix = Path::new(word).extension().and_then(|suffix| suffix.to_str()).unwrap_or_default();
    let has_suffix = (2..=5).contains(&suffix.len()) && suffix.bytes().all(|letter| letter.is_ascii_alphabetic());
    let text = word.to_string_lossy();
    let is_long = text.len() >= 64 && !text.contains(['/', '\\']);
    has_suffix && suffix != "pass" && !is_long && !text.contains('\n')
        || Path::new(word).has_root()
        || [".", "..", "~"]
            .iter()
            .any(|start| text.strip_prefix(start).is_some_and(|rest| rest.starts_with(is_separator)))
}

impl Origin {
    pub(super) fn open(&self, flags: &ReadArgs) -> Result<Source<'static>, String> {
        let options = ReadOptions { encoding: flags.encoding, column: flags.column.clone(), path: None };
        Ok(match self {
            Self::Stdin { live } => {
                if io::stdin().is_terminal() {
                    let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
                    print_stderr(&format!("Type or paste games or positions; {end} ends the input."));
                }
                if *live {
                    Source::live(io::stdin(), interrupt::is_interrupted, options)
                } else {
                    Source::with(io::stdin(), options)
                }
            }
            Self::File(path) => {
                let file = File::open(path).map_err(|cause| format!("can't read {}: {cause}", path.display()))?;
                Source::with(file, ReadOptions { path: Some(path.clone()), ..options })
            }
            Self::Text(text) => Source::of_text(text.clone(), options),
        })
    }

    pub(super) fn name(&self) -> String {
        match self {
            Self::Stdin { .. } => "stdin".into(),
            Self::File(path) => path.display().to_string(),
            Self::Text(text) => quoted(text.trim()),
        }
    }

    pub(super) fn empty_input_message(&self, to_type: &str) -> String {
        match self {
            Self::Text(_) => format!("{} is not a file, a board or a game; give {to_type}", self.name()),
            _ => format!("{} holds no game or position", self.name()),
        }
    }
}
