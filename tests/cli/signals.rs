//! The rule for signals, in every command that runs for long.

use std::fs;
use std::process::{Command, Stdio};

use tempfile::{TempDir, tempdir};

use crate::running::{Running, wait_until};

const ENGINE: &str = "--threads 1 --hash 1";
/// Each goes on for hours, and has begun when the file `out` has something in it.
const LONG_RUNS: [&str; 4] = [
    "tournament --player depth=1 --player depth=2 --games 100000000 --jobs 1 --out out",
    "train play --games 100000000 --depth 1 --exact-at 0 --eval classic --out out",
    "book build --positions 1000000 --depth 4 --out out",
    "analyze f5 --exact --json 2>out",
];

fn start(folder: &TempDir, preamble: &str, words: &str) -> Running {
    let script = format!("{preamble} exec \"$0\" {words} {ENGINE}");
    let mut command = Command::new("sh");
    command.current_dir(folder).args(["-c", &script, env!("CARGO_BIN_EXE_reverses")]).stdin(Stdio::null());
    let running = Running::start(&mut command);
    wait_until("the work has begun", || fs::metadata(folder.path().join("out")).is_ok_and(|out| out.len() > 0));
    running
}

#[test]
fn interrupted_work_has_one_status() {
    for words in LONG_RUNS {
        let folder = tempdir().unwrap();
        let mut running = start(&folder, "", words);
        running.signal("TERM");
        assert_eq!(running.0.wait().unwrap().code(), Some(130), "{words}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_ignored_signal_stays_ignored() {
    // The kernel lists the ignored signals as a mask, in which HUP and INT are the lowest bits.
    const HUP_AND_INT: u64 = 0b11;
    for words in LONG_RUNS {
        let folder = tempdir().unwrap();
        let running = start(&folder, "trap '' HUP INT;", words);
        let status = fs::read_to_string(format!("/proc/{}/status", running.0.id())).unwrap();
        let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:")).unwrap();
        assert_eq!(u64::from_str_radix(ignored.trim(), 16).unwrap() & HUP_AND_INT, HUP_AND_INT, "{words}");
    }
}
