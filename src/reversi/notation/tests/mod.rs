mod grids;
mod positions;
mod properties;
mod records;
mod tables;
mod transcripts;
mod trees;

use crate::notation::{Reader, Reading, Source};
use crate::reversi::Record;
use crate::reversi::{Position, Rules};

const START: &str = "---------------------------OX------XO--------------------------- X";
/// Black must pass after it, and White has c3, g3 and b4.
const BEFORE_PASS: &str = "e6f6c4c5c6d6g7f4g4g6e7h8h6g5g8f8";
/// Over at once, 14 discs to 1.
const BLOCKED: &str = "f5f4c3e6f7g6g4e8g8g5h5";

fn entries(bytes: impl AsRef<[u8]>, rules: Option<Rules>) -> Vec<Result<Reading<Position>, String>> {
    let reader = Reader::new(Source::new(bytes.as_ref(), None), rules);
    reader.map(|entry| entry.map_err(|error| error.to_string())).collect()
}

/// Each record's moves, or its error.
fn transcripts(text: impl AsRef<[u8]>) -> Vec<String> {
    entries(text, None)
        .into_iter()
        .map(|entry| entry.map_or_else(|error| error, |entry| entry.record.transcript()))
        .collect()
}

#[track_caller]
fn only(text: impl AsRef<[u8]>) -> Record {
    match &entries(&text, None)[..] {
        [Ok(entry)] => entry.record.clone(),
        other => panic!("{} gave {other:?}", String::from_utf8_lossy(text.as_ref())),
    }
}

#[track_caller]
fn assert_refused(text: &str, cause: &str) {
    match &entries(text, None)[..] {
        [Err(error)] => assert!(error.contains(cause), "{text} gave {error}"),
        other => panic!("{text} gave {other:?}"),
    }
}
