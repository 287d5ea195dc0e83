//! What only Windows needs: its wildcards, devices, open files, paths and console.

use std::fs::{self, File};
use std::os::windows::fs::OpenOptionsExt;

use assert_cmd::assert::Assert;
use predicates::str::contains;
use tempfile::{TempDir, tempdir};
use windows_sys::Win32::Storage::FileSystem::FILE_SHARE_READ;

use crate::console::{self, END};
use crate::outputs::names;
use crate::reverses;

fn run(folder: &TempDir, words: &[&str]) -> Assert {
    reverses().current_dir(folder).args(words).assert()
}

fn convert(folder: &TempDir, words: &[&str]) -> Assert {
    run(folder, &[&["convert", "--to", "transcript"], words].concat())
}

#[test]
fn wildcards_name_files_as_they_do_for_dir() {
    let folder = tempdir().unwrap();
    fs::create_dir(folder.path().join("my games")).unwrap();
    for (name, game) in
        [("b.PGN", "d3"), ("a.pgn", "f5"), ("a1.txt", "c4"), ("a[1].txt", "e6"), (r"my games\c.pgn", "f5d6")]
    {
        fs::write(folder.path().join(name), game).unwrap();
    }
    for (pattern, games) in [
        ("*.pgn", "f5\nd3\n"),
        ("a?.txt", "c4\n"),
        ("a[1].txt", "e6\n"),
        ("a[1].*", "e6\n"),
        (r"my games\*", "f5d6\n"),
        (&format!(r"{}\*\?.pgn", folder.path().display()), "f5d6\n"),
    ] {
        convert(&folder, &[pattern]).success().stdout(games);
    }
    convert(&folder, &["*.ggf"]).code(2).stderr(contains("can't read *.ggf"));
}

#[test]
fn a_star_that_is_the_side_to_move_is_no_wildcard() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("a.pgn"), "f5").unwrap();
    let board = "---------------------------O*------*O---------------------------";
    run(&folder, &["analyze", board, "*", "--depth", "1", "--hash", "1"]).success().stdout(contains("for Black"));
}

#[test]
fn standings_takes_its_shards_by_a_wildcard() {
    let folder = tempdir().unwrap();
    for shard in [1, 2] {
        let words =
            format!("tournament --hash 1 --player depth=1 --player depth=2 --games 4 --shard {shard}/2 --out j{shard}");
        run(&folder, &words.split(' ').collect::<Vec<_>>()).success();
    }
    run(&folder, &["standings", "j*"]).success().stdout(contains("4 games")).stderr("");
}

#[test]
fn a_missing_path_is_not_taken_for_the_moves_in_its_name() {
    for path in [r".\f5d6", r"..\f5d6", r"C:\f5d6"] {
        convert(&tempdir().unwrap(), &[path]).code(2).stderr(contains(format!("can't read {path}")));
    }
}

#[test]
fn an_open_file_is_replaced_only_once_it_is_closed() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("a.txt");
    fs::write(&path, "d3").unwrap();
    let open = File::options().read(true).share_mode(FILE_SHARE_READ).open(&path).unwrap();
    let replace = || convert(&folder, &["f5", "--out", "a.txt", "--force"]);
    replace().code(1).stderr(contains("can't write a.txt")).stderr(contains("any program that has it open"));
    assert_eq!((names(&folder), fs::read(&path).unwrap()), (vec!["a.txt".into()], b"d3".into()));
    drop(open);
    replace().success();
    assert_eq!(fs::read(&path).unwrap(), b"f5\n");
}

#[test]
fn an_engine_is_named_with_backslashes() {
    let folder = tempdir().unwrap();
    fs::create_dir(folder.path().join("my engines")).unwrap();
    for name in ["n.exe", r"my engines\n.exe"] {
        fs::copy(env!("CARGO_BIN_EXE_reverses"), folder.path().join(name)).unwrap();
    }
    for (program, shown) in [(r".\n.exe", r"'.\n.exe'"), (r#""my engines\n.exe""#, r"'my engines\n.exe'")] {
        let spec = format!("gtp={program} gtp --depth 1 --threads 1 --hash 1");
        let words = ["tournament", "--games", "1", "--json", "--player", "depth=1,hash=1", "--player", &spec];
        run(&folder, &words).success().stdout(contains(shown.replace('\\', r"\\"))).stdout(contains("\"name\":\"n\""));
    }
}

/// Its letters would save and quit, among other things.
const PGN: &str = "[Black \"Quentin s. q\"]\r[White \"Hélène\"]\r\r1. f5 d6 2. c3 *\r";

/// Opens `study`, gives it `keys`, and checks that they opened `PGN`.
fn study_opens_the_game_with(keys: &str) {
    let home = tempdir().unwrap();
    // A study is saved once it has changed.
    let steps = [("paste", keys), ("Quentin", &format!("{END}d3\x04"))];
    console::run(home.path(), "study --depth 1 --threads 1 --hash 1", &steps).success();
    let files = fs::read_dir(home.path().join("studies")).unwrap().map(|entry| entry.unwrap().path());
    let studies: Vec<_> = files.map(|path| fs::read_to_string(path).unwrap()).collect();
    let is_whole = |study: &str| ["Quentin s. q", "Hélène", "f5 d6 2. c3 d3"].iter().all(|part| study.contains(part));
    assert!(studies.len() == 1 && is_whole(&studies[0]), "{studies:?}");
}

#[test]
fn a_pasted_game_is_opened_and_not_run_as_commands() {
    study_opens_the_game_with(PGN);
}

#[test]
fn ctrl_v_reads_the_clipboard() {
    let before = clipboard_win::get_clipboard_string();
    clipboard_win::set_clipboard_string(&PGN.replace('\r', "\r\n")).unwrap();
    study_opens_the_game_with("\x16");
    clipboard_win::set_clipboard_string(&before.unwrap_or_default()).unwrap();
}
