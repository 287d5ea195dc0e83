//! The files that a study offers to open.

use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use crate::play::folders::{Folders, files_by_age};
use crate::text::{joined, printable};

/// The most files listed of each kind: saved games, studies, and files in the current folder.
const MAX_LISTED: usize = 500;
/// How many bytes at the start of a file are searched for tags.
const HEAD_BYTES: u64 = 2048;
const SUFFIXES: [&str; 11] = ["pgn", "pdn", "sgf", "ggf", "wtb", "obf", "txt", "csv", "tsv", "json", "jsonl"];

/// The user's saved games and studies, the latest first, and then the files in the present folder that may hold games.
pub(super) fn list_files(folders: Option<&Folders>) -> Vec<(String, PathBuf)> {
    let mut listed = Vec::new();
    for (kind, folder) in folders.iter().flat_map(|folders| [("game ", &folders.games), ("study", &folders.studies)]) {
        listed.extend(
            files_by_age(folder)
                .into_iter()
                .take(MAX_LISTED)
                .filter_map(|path| Some((format!("{kind}  {}", summary(&path)?), path))),
        );
    }
    listed.sort_by_cached_key(|(_, path)| std::cmp::Reverse(path.metadata().and_then(|file| file.modified()).ok()));
    let may_hold_games = |path: &PathBuf| {
        path.extension().is_some_and(|end| SUFFIXES.iter().any(|known| end.eq_ignore_ascii_case(known)))
    };
    let here = files_by_age(Path::new(".")).into_iter().filter(may_hold_games).take(MAX_LISTED);
    listed.extend(here.map(|path| (format!("file   {}", path.file_name().unwrap_or_default().display()), path)));
    listed.into_iter().map(|(label, path)| (printable(&label), path)).collect()
}

/// The date, players, result and name of a file that this program wrote. `None` unless it holds a board game.
fn summary(path: &Path) -> Option<String> {
    let head = std::fs::File::open(path)
        .map(|file| BufReader::new(file.take(HEAD_BYTES)).lines().map_while(Result::ok).collect());
    let lines: Vec<String> = head.unwrap_or_default();
    let tag = |name: &str| lines.iter().find_map(|line| line.strip_prefix(&format!("[{name} \""))?.strip_suffix("\"]"));
    // A saved game has a tag for each seat, and in a board game the seats are colours. No `Black` tag means dominoes.
    if tag("Human").is_some() && tag("Black").is_none() {
        return None;
    }
    let players = joined(["Black", "White"].into_iter().filter_map(tag), " v ");
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let parts = [tag("Date"), Some(&players), tag("Result"), Some(&name)];
    Some(joined(parts.into_iter().flatten().filter(|part| !part.is_empty()), "  "))
}
