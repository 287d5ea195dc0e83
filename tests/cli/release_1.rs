//! What scripts and stored files may rely on. `fixtures/release-1` holds what release 1 printed: never edit it.

use std::fs;
use std::path::Path;

use serde_json::Value;
use tempfile::{TempDir, tempdir};

use crate::reverses;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");

fn stdout_in(folder: impl AsRef<Path>, words: &str) -> String {
    let done = reverses().current_dir(&folder).args(words.split_whitespace()).assert().success();
    String::from_utf8(done.get_output().stdout.clone()).unwrap()
}

fn rows(fixture: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    fixture.lines().map(|row| row.split_once('\t').unwrap())
}

#[test]
fn every_command_and_flag_is_still_in_the_help() {
    for row in include_str!("../fixtures/release-1/help.txt").lines() {
        let (command, names) = row.strip_prefix("reverses").unwrap().split_once(':').unwrap();
        let help = stdout_in(FIXTURES, &format!("{command} --help"));
        // An entry's name begins its line, after the short form if it has one.
        let entries = help.lines().map(|line| line.split([' ', ',']).filter(|word| !word.is_empty()));
        let listed: Vec<_> = entries
            .flat_map(|mut words| [words.next(), words.next().filter(|word| word.starts_with("--"))])
            .flatten()
            .collect();
        for name in names.split_whitespace() {
            assert!(listed.contains(&name), "`reverses{command} --help` has lost {name}");
        }
    }
}

#[test]
fn the_other_spellings_are_still_taken() {
    for words in [
        "analyse",
        "play --color black",
        "perft --game checkers",
        "perft --game international",
        "tournament --normalized",
        "bench --game reversi",
        "train --game reversi",
        "book build --game reversi",
    ] {
        stdout_in(FIXTURES, &format!("{words} --help"));
    }
}

#[test]
fn the_developers_commands_have_a_heading_of_their_own() {
    let help = stdout_in(FIXTURES, "--help");
    let (players, developers) = help.split_once("For developers:").unwrap();
    assert!(players.contains("\n  analyze ") && !players.contains("\n  perft "), "{help}");
    assert!(developers.contains("\n  perft ") && !developers.contains("\n  analyze "), "{help}");
    assert!(stdout_in(FIXTURES, "completions fish").contains("-a \"perft\""));
}

/// Panics unless `new` has every field of `old`, with the same type.
fn assert_covers(new: &Value, old: &Value, path: &str) {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => old.iter().for_each(|(key, old)| {
            let path = format!("{path} .{key}");
            assert_covers(new.get(key).unwrap_or_else(|| panic!("{path} is gone")), old, &path);
        }),
        (Value::Array(new), Value::Array(old)) => {
            new.iter().zip(old).for_each(|(new, old)| assert_covers(new, old, &format!("{path}[]")));
        }
        (_, Value::Null) => {}
        _ => assert_eq!(std::mem::discriminant(new), std::mem::discriminant(old), "{path} was {old}, and is {new}"),
    }
}

#[test]
fn every_json_field_is_still_there_with_its_type() {
    for (words, old) in rows(include_str!("../fixtures/release-1/json.tsv")) {
        let new = serde_json::from_str(&stdout_in(FIXTURES, words)).unwrap();
        assert_covers(&new, &serde_json::from_str(old).unwrap(), words);
    }
}

/// The built-in weights and the levels may improve, so these players name their evaluation and their depth, and
/// do without endgame tables.
#[test]
fn seeded_tournaments_give_the_same_games_in_a_journal_with_the_same_fields() {
    let old: Vec<Value> =
        include_str!("../fixtures/journal-1.jsonl").lines().map(|line| line.parse().unwrap()).collect();
    for (row, (players, games)) in rows(include_str!("../fixtures/release-1/tournaments.tsv")).enumerate() {
        let folder = with_stored_files();
        stdout_in(&folder, &format!("tournament --games 2 --seed 1887 --jobs 1 --tables 0 --out new {players}"));
        let journal = fs::read_to_string(folder.path().join("new")).unwrap();
        let new: Vec<Value> = journal.lines().map(|line| line.parse().unwrap()).collect();
        let played: Vec<_> = new[1..].iter().map(|game| game["moves"].as_str().unwrap()).collect();
        // Late in a game of Reversi many moves score the same, and the move ordering, which may improve, picks one.
        let fixed =
            |game: &str| if players.contains("--game") { game.to_owned() } else { game.chars().take(80).collect() };
        assert!(played.iter().copied().map(fixed).eq(games.split('\t').map(fixed)), "{players} gave {played:?}");
        if row == 0 {
            new.iter().zip(&old).for_each(|(new, old)| assert_covers(new, old, "the journal"));
        }
    }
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
