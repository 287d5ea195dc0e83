//! Each kind of file that a release has stored opens through the command line.

use std::fs;
use std::path::Path;

use tempfile::{TempDir, tempdir};

use crate::reverses;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");

fn stdout_in(folder: impl AsRef<Path>, words: &str) -> String {
    let done = reverses().current_dir(&folder).args(words.split_whitespace()).assert().success();
    String::from_utf8(done.get_output().stdout.clone()).unwrap()
}

/// Each kind of stored file, a command that opens it, and what shows that it was read.
///
/// The choices are read only on a terminal, so `play::choices` tests their fixture.
const STORED: [(&str, &str, &str); 6] = [
    ("book-1.txt", "book build --out book-1.txt --positions 3 --depth 1", "3 positions"),
    ("game-1.json", "convert game-1.json --to pgn", "[Termination \"resigned\"]"),
    ("journal-1.jsonl", "standings journal-1.jsonl", "4 games"),
    ("saved-game-1.pgn", "play --plain --resume saved-game-1.pgn", "White (287 s)"),
    ("self-play-1.games", "train fit self-play-1.games --epochs 1 --out new", "4,399 positions"),
    ("weights-1.bin", "analyze f5d6c3d3c4f4f6f3e6e7 --depth 1 --eval weights-1.bin --json", "\"score\":1.64"),
];

/// A copy of them, since some commands write to what they open.
fn with_stored_files() -> TempDir {
    let folder = tempdir().unwrap();
    for (name, ..) in STORED {
        fs::copy(Path::new(FIXTURES).join(name), folder.path().join(name)).unwrap();
    }
    folder
}

#[test]
fn every_stored_file_opens() {
    for (name, words, sign) in STORED {
        let said = stdout_in(with_stored_files(), words);
        assert!(said.contains(sign), "{name} gave:\n{said}");
    }
}
