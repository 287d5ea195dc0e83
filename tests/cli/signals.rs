//! The rule for signals, in every command that runs for long.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use tempfile::{TempDir, tempdir};

use crate::outputs::names;
use crate::running::{Running, wait_until};

const PROGRAM: &str = env!("CARGO_BIN_EXE_reverses");
const ENGINE: [&str; 4] = ["--threads", "1", "--hash", "1"];
/// Each goes on for hours, and has begun when the file `out` has something in it. Without `--out`, that is its stderr.
const LONG_RUNS: [&str; 4] = [
    "tournament --player depth=1 --player depth=2 --games 100000000 --jobs 1 --out out",
    "train play --games 100000000 --depth 1 --exact-at 0 --eval classic --out out",
    "book build --positions 1000000 --depth 4 --out out",
    "analyze f5 --exact --json",
];

/// `command` is the program, or something that runs it.
fn start(folder: &TempDir, mut command: Command, words: &str) -> Running {
    let out = folder.path().join("out");
    let stderr = if words.contains("--out") { Stdio::null() } else { fs::File::create(&out).unwrap().into() };
    command.current_dir(folder).args(words.split(' ')).args(ENGINE);
    let running = Running::spawn(command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(stderr));
    wait_until("the work has begun", || fs::metadata(&out).is_ok_and(|out| out.len() > 0));
    running
}

#[test]
fn interrupted_work_has_one_status_and_leaves_no_litter() {
    for words in LONG_RUNS {
        let folder = tempdir().unwrap();
        assert_eq!(start(&folder, Command::new(PROGRAM), words).interrupt(), Some(130), "{words}");
        assert_eq!(names(&folder), ["out"]);
    }
}

#[test]
fn an_interrupted_review_leaves_no_page() {
    let folder = tempdir().unwrap();
    let mut review = Command::new(PROGRAM);
    review.current_dir(&folder).args(["review", "-", "--exact-at", "60", "--html", "page"]).args(ENGINE);
    let mut running = Running::spawn(review.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped()));
    // Its complaint about the first game shows that it has begun.
    running.0.stdin.take().unwrap().write_all(b"f5f5\nf5d6\n").unwrap();
    let mut said = BufReader::new(running.0.stderr.take().unwrap()).lines();
    assert!(said.next().unwrap().unwrap().contains("f5"));
    let status = running.interrupt();
    assert_eq!((status, names(&folder)), (Some(130), Vec::new()));
}

#[test]
fn a_command_with_nothing_to_hand_in_dies_of_the_signal() {
    const STATUS_CONTROL_C_EXIT: i32 = 0xC000_013A_u32.cast_signed();
    let mut gtp =
        Running::spawn(Command::new(PROGRAM).arg("gtp").args(ENGINE).stdin(Stdio::piped()).stdout(Stdio::piped()));
    gtp.0.stdin.as_ref().unwrap().write_all(b"name\n").unwrap();
    let mut answers = BufReader::new(gtp.0.stdout.take().unwrap()).lines();
    assert_eq!(answers.nth(1).unwrap().unwrap(), "");
    assert_eq!(gtp.interrupt(), cfg!(windows).then_some(STATUS_CONTROL_C_EXIT));
}

#[cfg(target_os = "linux")]
#[test]
fn an_ignored_signal_stays_ignored() {
    // The kernel lists the ignored signals as a mask, in which HUP and INT are the lowest bits.
    const HUP_AND_INT: u64 = 0b11;
    for words in LONG_RUNS {
        let folder = tempdir().unwrap();
        let mut shell = Command::new("sh");
        shell.args(["-c", "trap '' HUP INT; exec \"$0\" \"$@\"", PROGRAM]);
        let running = start(&folder, shell, words);
        let status = fs::read_to_string(format!("/proc/{}/status", running.0.id())).unwrap();
        let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:")).unwrap();
        assert_eq!(u64::from_str_radix(ignored.trim(), 16).unwrap() & HUP_AND_INT, HUP_AND_INT, "{words}");
    }
}
