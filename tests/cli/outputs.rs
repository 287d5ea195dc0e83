//! The rule for output files, in every command.

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::{contains, starts_with};
use tempfile::{TempDir, tempdir};

use crate::reverses;
use crate::running::{Running, wait_until};

const PROGRAM: &str = env!("CARGO_BIN_EXE_reverses");
const PGN: &str = "[Event \"One\"]\n\n1. f5 d6 *\n\n[Event \"Two\"]\n\n1. f5 f6 *\n";
const REVIEW: &str = "review --depth 1 --threads 1 --hash 1";
const OPENINGS: &str = "book openings --count 2 --plies 3 --margin 60 --depth 1 --threads 1 --hash 1";

/// Each command that writes a file, to be followed by its name.
const WRITERS: [&str; 9] = [
    "convert f5d6 --to pgn --out",
    "review f5d6 --depth 1 --threads 1 --hash 1 --html",
    "book openings --count 2 --plies 3 --margin 60 --depth 1 --threads 1 --hash 1 --out",
    "book build --positions 2 --depth 1 --threads 1 --hash 1 --out",
    "play --two-players --threads 1 --hash 1 --save",
    "tournament --player depth=1,hash=1 --player depth=2,hash=1 --games 1 --resume --out",
    "train play --games 1 --nodes 1 --exact-at 0 --eval classic --threads 1 --hash 1 --out",
    "train fit 1.games --epochs 1 --out",
    "review f5d6 --depth 1 --threads 1 --hash 1 --annotate",
];

fn folder() -> TempDir {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("1.games"), include_bytes!("../fixtures/self-play-1.games")).unwrap();
    fs::write(folder.path().join("w"), include_bytes!("../fixtures/weights-1.bin")).unwrap();
    fs::write(folder.path().join("a.pgn"), PGN).unwrap();
    folder
}

fn run(folder: &TempDir, words: &str) -> Assert {
    reverses().current_dir(folder).args(words.split(' ')).write_stdin("f5\n").assert()
}

fn read(folder: &TempDir, name: &str) -> Vec<u8> {
    fs::read(folder.path().join(name)).unwrap()
}

pub(crate) fn names(folder: &TempDir) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<_> = entries.collect();
    names.sort();
    names
}

#[test]
fn each_command_replaces_an_empty_file_and_only_what_it_continues_or_its_own_page() {
    let folder = folder();
    for (own, writer) in WRITERS.iter().enumerate() {
        fs::write(folder.path().join(own.to_string()), "").unwrap();
        run(&folder, &format!("{writer} {own}")).success();
    }
    for (own, writer) in WRITERS.iter().enumerate() {
        let takes_its_own = ["--html", "book build", "--resume", "train play"].iter().any(|sign| writer.contains(sign));
        for other in 0..WRITERS.len() {
            let (before, outcome) = (read(&folder, &other.to_string()), run(&folder, &format!("{writer} {other}")));
            if other == own && takes_its_own {
                outcome.success();
            } else {
                outcome.code(2).stdout("").stderr(contains("--force"));
                assert!(!before.is_empty() && read(&folder, &other.to_string()) == before, "{writer} {other}");
            }
        }
    }
}

#[test]
fn on_a_terminal_a_yes_replaces_the_file_and_nothing_else_does() {
    for (answer, status) in [("\r", 2), ("no\r", 2), ("y\r", 0)] {
        let folder = folder();
        let (words, question) =
            ("convert f5 --to transcript --out a.pgn", "a.pgn exists and is not empty. Replace it? [y/N]");
        #[cfg(windows)]
        crate::console::run(folder.path(), words, &[(question, answer)]).code(status);
        #[cfg(unix)]
        {
            let mut pty = crate::play::pty::Pty::start(folder.path(), &words.split(' ').collect::<Vec<_>>(), &[]);
            pty.find(question);
            pty.send(answer);
            assert_eq!(pty.wait(), status);
        }
        assert_eq!(read(&folder, "a.pgn"), if status == 0 { "f5\n" } else { PGN }.as_bytes());
    }
}

#[test]
fn a_slip_of_the_hand_is_refused_and_force_insists() {
    for (slip, file, cause) in [
        (format!("{REVIEW} --html a.pgn f5d6"), "a.pgn", "a.pgn exists and is not empty"),
        (format!("{OPENINGS} --eval w --out w"), "w", "w exists"),
        // A wildcard after --out makes the first file the output.
        ("convert --to pgn --out a.pgn b.pgn".into(), "a.pgn", "a.pgn exists"),
        (format!("{REVIEW} f5d6 --annotate a.pgn"), "a.pgn", "a.pgn exists"),
        ("convert a.pgn --to ggf --out ./a.pgn".into(), "a.pgn", "is also the input"),
        (format!("{} a.pgn", WRITERS[3]), "a.pgn", "a.pgn exists"),
        (format!("{} a.pgn", WRITERS[5]), "a.pgn", "a.pgn exists"),
    ] {
        let folder = folder();
        fs::write(folder.path().join("b.pgn"), "1. d3 *").unwrap();
        let before = read(&folder, file);
        run(&folder, &slip).code(2).stderr(contains(cause));
        assert_eq!(read(&folder, file), before);
        run(&folder, &format!("{slip} --force")).success();
        assert_ne!(read(&folder, file), before);
    }
}

#[test]
fn a_read_only_file_and_a_missing_folder_are_found_out_before_the_work() {
    let folder = folder();
    let kept = folder.path().join("kept");
    fs::write(&kept, "").unwrap();
    let mut permissions = kept.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&kept, permissions).unwrap();
    for writer in WRITERS {
        run(&folder, &format!("{writer} kept")).code(2).stderr(contains("kept is read-only"));
    }
    run(&folder, &format!("{} kept --force", WRITERS[0])).success();
    assert!(kept.metadata().unwrap().permissions().readonly() && read(&folder, "kept").starts_with(b"[Result"));
    assert_eq!(names(&folder), ["1.games", "a.pgn", "kept", "w"]);
    // The games are not even read.
    run(&folder, "train fit a.pgn --out no/w").code(1).stderr(contains("can't write no/w"));
}

#[test]
fn the_manual_replaces_a_file_only_by_force() {
    let folder = folder();
    run(&folder, "man --out .").success();
    run(&folder, "man --out .").code(2);
    run(&folder, "man --out . --force").success();
}

/// On Windows, only an administrator may make a link.
#[cfg(unix)]
#[test]
fn a_links_target_is_written() {
    let folder = folder();
    std::os::unix::fs::symlink("new.txt", folder.path().join("link")).unwrap();
    run(&folder, "convert f5 --to transcript --out link").success();
    assert!(folder.path().join("link").is_symlink() && read(&folder, "new.txt") == b"f5\n");
}

#[test]
fn streams_are_written_as_a_shell_writes_them() {
    let folder = folder();
    for stdout in ["-", "/dev/stdout"] {
        run(&folder, &format!("convert f5 --to transcript --out {stdout}")).success().stdout("f5\n");
        let page = starts_with("<!doctype html>").and(predicate::str::ends_with("</html>\n"));
        run(&folder, &format!("{REVIEW} a.pgn --html {stdout}")).success().stdout(page);
        run(&folder, &format!("{} {stdout}", WRITERS[3])).code(2).stderr(contains("name a file"));
    }
    for null in if cfg!(windows) { &["NUL", "nul", r"\\.\NUL"][..] } else { &["/dev/null"] } {
        run(&folder, &format!("convert a.pgn --to transcript --out {null}")).success().stdout("");
        run(&folder, &format!("{} {null}", WRITERS[3])).code(2).stderr(contains("name a file"));
    }
    assert_eq!(names(&folder), ["1.games", "a.pgn", "w"]);
}

#[cfg(unix)]
#[test]
fn a_size_limit_leaves_no_draft() {
    let folder = folder();
    fs::write(folder.path().join("long.txt"), "f5d6\n".repeat(200)).unwrap();
    let before = names(&folder);
    let mut limited = assert_cmd::Command::new("sh");
    limited.current_dir(&folder).args([
        "-c",
        "ulimit -f 1; exec \"$0\" convert long.txt --to ggf --out a.pgn --force",
        PROGRAM,
    ]);
    limited.assert().code(1).stderr(contains("can't write a.pgn"));
    assert_eq!(names(&folder), before);
}

/// How many drafts have something in them.
fn drafts(folder: &TempDir) -> usize {
    let is_filling = |name: &&String| {
        name.starts_with('.') && fs::metadata(folder.path().join(name)).is_ok_and(|draft| draft.len() > 0)
    };
    names(folder).iter().filter(is_filling).count()
}

/// A run that has written part of `out`, and waits for more input.
fn half_way(folder: &TempDir, out: &str) -> Running {
    let mut convert = Command::new(PROGRAM);
    convert.current_dir(folder).args(["convert", "-", "--to", "ggf", "--force", "--out", out]);
    let running = Running::start(convert.stdin(Stdio::piped()));
    running.0.stdin.as_ref().unwrap().write_all("f5d6\n".repeat(4000).as_bytes()).unwrap();
    wait_until("a draft fills", || drafts(folder) == 1);
    running
}

#[test]
fn an_interrupt_leaves_no_draft() {
    let folder = folder();
    let before = names(&folder);
    assert_eq!(half_way(&folder, "a.pgn").interrupt(), Some(130));
    assert_eq!((names(&folder), read(&folder, "a.pgn")), (before, PGN.into()));
}

#[test]
fn the_draft_of_a_killed_run_is_cleared_by_the_next() {
    let folder = folder();
    let running = half_way(&folder, "b");
    run(&folder, &format!("{} c", WRITERS[0])).success();
    assert_eq!(drafts(&folder), 1);
    drop(running);
    run(&folder, &format!("{} d", WRITERS[0])).success();
    assert_eq!(drafts(&folder), 0);
}

#[test]
fn a_second_run_on_a_book_is_refused() {
    let folder = folder();
    let build = "book build --positions 1000000 --depth 4 --threads 1 --hash 1 --out book";
    let _first = Running::start(Command::new(PROGRAM).current_dir(&folder).args(build.split(' ')));
    wait_until("the book is begun", || fs::metadata(folder.path().join("book")).is_ok_and(|book| book.len() > 0));
    run(&folder, build).code(1).stderr(contains("another run is writing to book"));
}

/// Windows allows no control character in a name.
#[cfg(unix)]
#[test]
fn a_pages_name_is_shown_as_text() {
    run(&folder(), &format!("{REVIEW} f5 --html a\x1b[2J.html")).success().stderr("Wrote a?[2J.html\n");
}
