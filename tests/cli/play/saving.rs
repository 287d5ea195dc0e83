//! The files that the user names for a game.

use std::fs;
use std::path::Path;

use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::contains;
use tempfile::tempdir;

use super::QUICK;
use crate::reverses;

fn play(folder: &Path, words: &str, input: &str) -> Assert {
    let mut command = reverses();
    command.current_dir(folder).env("REVERSES_HOME", folder).args(words.split(' ')).args(QUICK);
    command.write_stdin(input).assert()
}

fn read(folder: &Path, name: &str) -> String {
    fs::read_to_string(folder.join(name)).unwrap()
}

#[test]
fn a_file_of_games_is_replaced_only_by_force() {
    let home = tempdir().unwrap();
    play(home.path(), "--two-players --save one.pgn", "f5\n").success();
    let games = read(home.path(), "one.pgn").repeat(40);
    fs::write(home.path().join("db.pgn"), &games).unwrap();
    play(home.path(), "--colour white --save db.pgn", "").code(2).stderr(contains("--force"));
    play(home.path(), "--two-players", "save db.pgn\n").success().stderr(contains("save --force"));
    assert_eq!(read(home.path(), "db.pgn"), games);
    play(home.path(), "--two-players", "d3\nsave --force db.pgn\n").success().stderr("");
    assert!(read(home.path(), "db.pgn").ends_with("1. d3 *\n"));
}

#[test]
fn a_saved_game_that_was_added_to_is_kept_and_play_goes_on_beside_it() {
    for (old, new) in
        [("d6", "d6 (1... f6)"), ("d6", "d6 ; a slip\n"), ("[Date", "[Site \"é\"]\n[Date"), ("one", "oné")]
    {
        let home = tempdir().unwrap();
        play(home.path(), "--two-players --save g.pgn", "f5\nd6\n").success();
        let edited = read(home.path(), "g.pgn").replace(old, new);
        fs::write(home.path().join("g.pgn"), &edited).unwrap();
        play(home.path(), "--two-players --save g.pgn", "d3\n").code(2).stderr(contains("--force"));
        let resumed = play(home.path(), "--resume g.pgn --save g.pgn", "c3\n").success();
        if old == "one" {
            assert!(["oné", "c3"].iter().all(|part| read(home.path(), "g.pgn").contains(part)));
        } else {
            resumed.stderr(contains("g-2.pgn"));
            assert_eq!(read(home.path(), "g.pgn"), edited);
            assert!(read(home.path(), "g-2.pgn").contains("2. c3"));
        }
    }
}

#[test]
fn dominoes_are_saved_by_the_same_rule() {
    let home = tempdir().unwrap();
    fs::write(home.path().join("db.pgn"), "1. f5 *").unwrap();
    let play = |file: &str| {
        let words = format!("--game whist --level 1 --threads 1 --seed 1 --save {file}");
        reverses().current_dir(&home).env("REVERSES_HOME", home.path()).args(words.split(' ')).write_stdin("").assert()
    };
    play("db.pgn").code(2);
    play("own.pgn").success();
    assert!(read(home.path(), "own.pgn").contains("whist"));
    play("own.pgn").code(2);
    play("own.pgn --force").success();
}

#[test]
fn a_read_only_game_is_resumed_and_left_alone() {
    let home = tempdir().unwrap();
    play(home.path(), "--two-players --save one.pgn", "f5\n").success();
    let (file, saved) = (home.path().join("one.pgn"), read(home.path(), "one.pgn"));
    let mut permissions = file.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&file, permissions).unwrap();
    play(home.path(), "--resume one.pgn", "d6\n").success().stdout(contains("f5d6"));
    assert_eq!(read(home.path(), "one.pgn"), saved);
}

#[test]
fn a_name_chooses_the_format_and_the_file_is_saved_to_again() {
    for (name, start) in [("x.GGF", "(;GM[Othello]"), ("x.sgf", "(;"), ("x.json", "{"), ("x.txt", "[Format")] {
        let home = tempdir().unwrap();
        play(home.path(), "--two-players", &format!("save {name}\nf5\nsave {name}\n")).success().stderr("");
        assert!(read(home.path(), name).starts_with(start), "{name}");
        play(home.path(), &format!("--two-players --resume {name} --save {name}"), "d6\n").success().stderr("");
        assert!(read(home.path(), name).starts_with(start), "{name}");
        reverses().args(["convert", "--to", "transcript"]).arg(home.path().join(name)).assert().stdout("f5d6\n");
    }
}

#[test]
fn draughts_from_a_set_up_is_saved_as_other_programs_read_it() {
    let home = tempdir().unwrap();
    let played =
        play(home.path(), "--game polish --two-players --from W:W31,32:B19,20", "32-28\nsave z.pdn\nsave z.ggf\n");
    played.success().stderr(contains("ggf can't hold"));
    let is_pdn = contains("[GameType \"20\"]").and(contains("[FEN \"W:W31,32:B19,20\"]"));
    assert!(is_pdn.eval(&read(home.path(), "z.pdn")), "{}", read(home.path(), "z.pdn"));
    play(home.path(), "--resume z.pdn", "20-25\n").success().stderr("");
    assert!(read(home.path(), "z.pdn").contains("20-25"));
}

#[test]
fn a_game_with_its_own_weights_is_resumed_from_any_folder() {
    let (home, elsewhere) = (tempdir().unwrap(), tempdir().unwrap());
    fs::write(home.path().join("a,b.weights"), include_bytes!("../../fixtures/weights-1.bin")).unwrap();
    play(home.path(), "--colour black --eval a,b.weights --save one.pgn", "f5\n").success();
    let saved = read(home.path(), "one.pgn");
    fs::write(elsewhere.path().join("copy.pgn"), &saved).unwrap();
    play(elsewhere.path(), "--resume copy.pgn", "").success();

    // The program sees its working folder through any links, but on Windows not in the canonical form.
    let folder = if cfg!(windows) { home.path().into() } else { home.path().canonicalize().unwrap() };
    let folder = format!("{}{}", folder.display(), std::path::MAIN_SEPARATOR);
    // A PGN tag doubles each backslash.
    let as_release_1_saved_it = saved.replace(&folder.replace('\\', r"\\"), "");
    assert!(as_release_1_saved_it.contains("eval=a,b.weights,"));
    fs::write(home.path().join("one.pgn"), as_release_1_saved_it).unwrap();
    play(elsewhere.path(), &format!("--resume {folder}one.pgn"), "").success();
}
