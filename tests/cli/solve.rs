use predicates::prelude::*;
use predicates::str::contains;

use crate::analyze::{FINISHED, answers, endgames};
use crate::reverses;

/// Black's best moves are g7 for +32, then b2 for +28 and e7 for +22.
const PROBLEM: &str = "--OX-OO---OOOO-X-OOOO-OX-OOOOOXXXOOXXOXX-OOOOOOXXOXX-O-XO--XXXXX X";

fn solve(scores: &str, flags: &[&str]) -> assert_cmd::assert::Assert {
    reverses().args(["solve", "-"]).args(flags).write_stdin(format!("{PROBLEM}; {scores}\n")).assert()
}

#[test]
fn right_scores_pass_with_nodes_and_totals() {
    let totals = contains("1 solved, 1 as stated, 0 wrong").and(contains("nodes/s"));
    solve("G7:+32; B2:+28;", &[]).success().stdout(contains("g7      +32").and(totals)).stderr("");
    solve("", &[]).success().stdout(contains("1 solved; "));
    reverses().args(["solve", FINISHED]).assert().success().stdout(contains("-62"));
}

#[test]
fn a_wrong_score_or_best_move_fails_with_its_place() {
    let fault = contains("line 1: g7 is +32, but the file says +30");
    solve("G7:+30;", &[]).code(1).stdout(contains("WRONG")).stderr(fault.clone());
    solve("G7:+30;", &["--json"]).code(1).stdout(predicates::str::starts_with("{")).stderr(fault);
    solve("B2:+32;", &[]).code(1).stderr(contains("b2 is +28, but the file says +32"));
    solve("B2:+28;", &[]).code(1).stderr(contains("the score is +32, but the file says +28"));
}

#[test]
fn the_other_moves_are_checked_when_they_are_asked_for() {
    solve("G7:+32; B2:+26;", &[]).success();
    solve("G7:+32; B2:+26;", &["--moves", "2"]).code(1).stderr(contains("b2 is +28, but the file says +26"));
}

#[test]
fn wld_checks_only_the_sign() {
    solve("G7:+2;", &["--wld"]).success().stdout(contains("win"));
    solve("G7:-2;", &["--wld"]).code(1).stderr(contains("is a win, but the file says -2"));
}

#[test]
fn a_problem_cut_short_is_neither_right_nor_wrong() {
    solve("G7:+32;", &["--nodes", "10"]).code(1).stdout(contains("unsolved")).stderr(contains("1 of 1 unsolved"));
}

#[test]
fn small_positions_come_out_in_order_on_any_number_of_threads() {
    let input: String = endgames().map(|[position, ..]| format!("{position}\n")).collect();
    let expected: Vec<_> = endgames().map(|[_, score, _]| score).collect();
    for (threads, hash) in [("1", "1"), ("8", "1"), ("8", "16")] {
        let found = answers(&["solve", "-", "--threads", threads, "--hash", hash], &input);
        assert_eq!(found.iter().map(|answer| answer["score"].to_string()).collect::<Vec<_>>(), expected);
    }
}

fn problem_file(name: &str) -> String {
    format!("{}/../shared/samples/problems/{name}.obf", env!("CARGO_MANIFEST_DIR"))
}

#[test]
#[ignore = "needs ../shared"]
fn ffo_1_to_39_are_right_on_one_thread_and_on_two() {
    for threads in ["1", "2"] {
        let mut command = reverses();
        command.args(["solve", &problem_file("fforum-1-19"), &problem_file("fforum-20-39"), "--threads", threads]);
        command.assert().success().stdout(contains("39 solved, 39 as stated, 0 wrong"));
    }
}

#[test]
#[ignore = "needs ../shared"]
fn every_move_of_ffo_1_to_19_has_its_stated_score() {
    let run = reverses().args(["solve", &problem_file("fforum-1-19"), "--moves", "all", "--hash", "1"]).assert();
    run.success().stdout(contains("19 as stated, 0 wrong"));
}

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
#[test]
#[ignore = "needs qemu-x86_64"]
fn a_cpu_without_vector_instructions_gives_the_same_answers() {
    let input: String = endgames().take(6).map(|[position, ..]| format!("{position}\n")).collect::<String>() + "f5d6\n";
    let args = ["analyze", "-", "--depth", "5", "--exact-at", "14", "--threads", "1"];
    let mut emulator = assert_cmd::Command::new("qemu-x86_64");
    emulator.args(["-cpu", "qemu64", env!("CARGO_BIN_EXE_reverses")]).args(args).arg("--json");
    let run = emulator.write_stdin(input.clone()).assert().success();
    let emulated = serde_json::Deserializer::from_slice(&run.get_output().stdout).into_iter().map(Result::unwrap);
    let timeless = |mut answer: serde_json::Value| {
        answer["seconds"].take();
        answer
    };
    let native: Vec<_> = answers(&args, &input).into_iter().map(timeless).collect();
    assert_eq!((native.len(), emulated.map(timeless).collect::<Vec<_>>()), (7, native));
}
