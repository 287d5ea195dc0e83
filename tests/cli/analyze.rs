use predicates::prelude::*;
use predicates::str::contains;
use reverses::{Colour, Position, Rules};
use serde_json::{Value, json};

use crate::reverses;

pub const SPOILT_BOUNDS: &str = "--OX-OO---OOOO-X-OOOO-OX-OOOOOXXXOOXXOXX-OOOOOOXXOXX-O-XO--XXXXXX";
pub const STORED_MOVE: &str = "----------XXX--OOOXOXOOOOOOOXOOOO-OOXOOOOOOOOXOO---XXXX---XXXXX- X";
pub const FINISHED: &str = "f5f4c3e6f7g6g4e8g8g5h5";

/// Each endgame with its modern score and its score under the 1887 rules.
pub fn endgames() -> impl Iterator<Item = [&'static str; 3]> {
    let rows = include_str!("../fixtures/endgames.tsv").lines().skip(1);
    rows.map(|row| row.split('\t').collect::<Vec<_>>().try_into().unwrap())
}

/// The JSON lines of a successful run.
pub fn answers(args: &[&str], input: &str) -> Vec<Value> {
    let run = reverses().args(args).arg("--json").write_stdin(input).assert().success();
    let text = String::from_utf8_lossy(&run.get_output().stdout);
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn analyze(args: &[&str]) -> Value {
    let [answer] = answers(&[&["analyze"], args].concat(), "").try_into().unwrap();
    answer
}

fn scored_moves(answer: &Value) -> Vec<(&str, i64)> {
    let moves = answer["moves"].as_array().unwrap().iter();
    moves.map(|scored| (scored["move"].as_str().unwrap(), scored["score"].as_i64().unwrap())).collect()
}

fn move_names(answer: &Value) -> Vec<&str> {
    let mut names: Vec<_> = answer["moves"].as_array().unwrap().iter().map(|m| m["move"].as_str().unwrap()).collect();
    names.sort_unstable();
    names
}

fn assert_line_ends_in_its_score(answer: &Value, scored: &Value, rules: Rules) {
    let start = answer["position"].as_str().unwrap().parse::<Position>().unwrap().with_rules(rules);
    let line = scored["pv"].as_array().unwrap().iter().map(|name| name.as_str().unwrap().parse().unwrap());
    let end = line.fold(start, |position, next| position.play(next).unwrap());
    let margin = end.outcome().unwrap_or_else(|| panic!("the line stops short in {answer}")).margin;
    assert_eq!(scored["score"], if start.to_move() == Colour::Black { margin } else { -margin }, "{answer}");
}

#[test]
fn every_endgame_is_right_under_both_rule_sets_and_each_line_ends_in_its_score() {
    let input: String = endgames().map(|[position, ..]| format!("{position}\n")).collect();
    for (column, rules) in [(1, Rules::Modern), (2, Rules::Victorian)] {
        for moves in ["1", "all"] {
            let found = answers(&["analyze", "-", "--exact", "--moves", moves, "--rules", &rules.to_string()], &input);
            assert_eq!(found.len(), endgames().count());
            for (answer, case) in found.iter().zip(endgames()) {
                assert_eq!(answer["position"], case[0]);
                assert_eq!((answer["score"].to_string(), &answer["exact"]), (case[column].into(), &json!(true)));
                assert_line_ends_in_its_score(answer, answer, rules);
                for scored in answer["moves"].as_array().unwrap() {
                    assert_line_ends_in_its_score(answer, scored, rules);
                }
            }
        }
    }
}

#[test]
fn wld_proves_the_sign_and_claims_no_more() {
    let input: String = endgames().map(|[position, ..]| format!("{position}\n")).collect();
    for (column, rules) in [(1, "modern"), (2, "1887")] {
        for (answer, case) in answers(&["analyze", "-", "--wld", "--rules", rules], &input).iter().zip(endgames()) {
            let score: i64 = case[column].parse().unwrap();
            assert_eq!(answer["result"], ["loss", "draw", "win"][(score.signum() + 1) as usize], "{answer}");
            assert!(answer["exact"] == false || answer["score"] == score, "{answer}");
        }
    }
    let run = reverses().args(["analyze", "--wld", STORED_MOVE]).assert().success();
    run.stdout(contains("it is a win for Black").and(contains("result proven")));
}

#[test]
fn earlier_passes_spoil_no_exact_score() {
    for threads in ["1", "2"] {
        let answer = analyze(&[SPOILT_BOUNDS, "--exact", "--moves", "4", "--threads", threads]);
        assert_eq!(scored_moves(&answer), [("g7", 32), ("b2", 28), ("e7", 22), ("e1", 20)]);
        let answer = analyze(&[STORED_MOVE, "--exact", "--moves", "3", "--threads", threads]);
        assert_eq!(scored_moves(&answer), [("f2", 8), ("b5", 0), ("b7", -2)]);
    }
}

#[test]
fn thirty_three_moves_are_all_scored() {
    let answer = analyze(&["f5f6e6f4g7c6g3e7d6f3e3d3b7d7c2g2g1c3b2b3b4f7g5c4c7c8e2", "--depth", "3", "--moves", "all"]);
    assert_eq!(move_names(&answer).len(), 33);
    let scores = answer["moves"].as_array().unwrap().iter().map(|scored| -scored["score"].as_f64().unwrap());
    assert!(scores.is_sorted());
    assert_eq!((&answer["exact"], &answer["result"], &answer["depth"]), (&json!(false), &Value::Null, &json!(3)));
}

#[test]
fn a_pass_is_one_move_and_the_game_goes_on() {
    let answer = analyze(&["e6f6c4c5c6d6g7f4g4g6e7h8h6g5g8f8", "--depth", "3"]);
    assert_eq!(answer["best"], "pass");
    assert!(["c3", "g3", "b4"].contains(&answer["pv"][1].as_str().unwrap()), "{answer}");
}

#[test]
fn a_wipe_out_hides_no_other_move() {
    let answer = analyze(&["e6f4e3f6g5d6e7f5", "--depth", "3", "--moves", "all"]);
    assert_eq!(move_names(&answer), ["c3", "c4", "c5", "c6", "c7", "g4", "g6"]);
    assert_eq!((&answer["best"], &answer["score"], &answer["exact"]), (&json!("c5"), &json!(64), &json!(true)));

    let board = answer["position"].as_str().unwrap();
    let victorian = analyze(&[board, "--depth", "3", "--moves", "all", "--rules", "1887"]);
    let blocking = victorian["moves"].as_array().unwrap().iter().find(|scored| scored["move"] == "c5").unwrap();
    assert_eq!(blocking["score"], 0);
}

#[test]
fn the_line_of_an_early_wipe_out_goes_to_the_end() {
    // Black takes every disc in three plies, and has a choice at the third.
    let board = "--------------------------X-XO----XX-------O-X------------------ X";
    for limit in [&["--exact"][..], &["--depth", "7"]] {
        let answer = analyze(&[&[board, "--selective", "off"], limit].concat());
        assert_eq!((&answer["score"], &answer["exact"]), (&json!(64), &json!(true)));
        assert_line_ends_in_its_score(&answer, &answer, Rules::Modern);
    }
}

#[test]
fn a_finished_game_has_a_margin_and_no_move() {
    let answer = analyze(&[FINISHED]);
    assert_eq!((&answer["best"], &answer["score"], &answer["exact"]), (&Value::Null, &json!(-62), &json!(true)));
    assert_eq!((&answer["pv"], &answer["moves"]), (&json!([]), &json!([])));
    reverses().args(["analyse", FINISHED, "--explain"]).assert().success().stdout(contains("Black has won by 62"));
}

#[test]
fn a_board_that_begins_with_dashes_is_read_wherever_it_stands() {
    let (cells, side) = STORED_MOVE.split_once(' ').unwrap();
    for args in [
        &[STORED_MOVE, "--depth", "1"][..],
        &["--depth", "1", STORED_MOVE],
        &[cells, side, "--depth", "1"],
        &["--explain", "--depth", "1", cells, side],
    ] {
        assert_eq!(analyze(args)["position"], STORED_MOVE);
    }
}

#[test]
fn odd_input_gets_a_legal_answer_or_a_clear_error() {
    let bad_cell = STORED_MOVE.replace("XXXXX- X", "XXXX%- X");
    reverses().args(["analyze", &bad_cell]).assert().code(2).stdout("").stderr(contains("g8"));
    reverses().args(["analyze", "f5f5"]).assert().code(2).stderr(contains("f5 is taken"));
    reverses().args(["analyze", "no-such-file.obf"]).assert().code(2).stderr(contains("no-such-file.obf"));
    let empty = tempfile::NamedTempFile::new().unwrap();
    reverses().arg("analyze").arg(empty.path()).assert().code(2).stderr(contains("holds no game or position"));
    reverses().args(["analyze", "--depth", "65"]).assert().code(2).stderr(contains("to 64"));
    reverses().args(["analyze", "--moves", "0"]).assert().code(2).stderr(contains("or all"));

    let two_discs = analyze(&[&format!("{:-<64} X", "XO"), "--exact"]);
    assert_eq!((&two_discs["pv"], &two_discs["score"]), (&json!(["c1"]), &json!(64)));
    assert_eq!(analyze(&[&format!("{:-<64} X", ""), "--exact"])["best"], Value::Null);
}

#[test]
fn an_answer_depends_on_neither_its_neighbours_nor_the_kernel() {
    let last_answer = |input: &str, kernel: &str| {
        let mut command = reverses();
        command.args(["analyze", "-", "--depth", "6", "--threads", "1", "--json"]).env("REVERSES_CPU", kernel);
        let output = String::from_utf8(command.write_stdin(input).output().unwrap().stdout).unwrap();
        let mut answer: Value = serde_json::from_str(output.lines().last().unwrap()).unwrap();
        answer["seconds"].take();
        answer["record"].take();
        answer
    };
    assert_eq!(last_answer("f5d6c3\n", "portable"), last_answer("f5d6\nf5d6c3d3\nf5d6c3\n", ""));
}

#[test]
fn explain_gives_the_terms_and_plain_words() {
    let board = format!("{:-<54}O--------- X", "------------------O--------X-----------------X");
    let args = [board.as_str(), "--explain", "--eval", "classic", "--depth", "1", "--weight", "corner=9,edge=0"];
    let explanation = &analyze(&args)["explanation"];
    assert_eq!(explanation["terms"][0], json!({"name": "corner", "now": 0, "after": 9}));
    assert!(explanation["terms"].as_array().unwrap().iter().all(|term| term["name"] != "edge"));
    let words = contains("takes the corner h8").and(contains("b2 is an X-square")).and(contains("\x1b").not());
    reverses().arg("analyze").args(args).assert().success().stdout(words).stderr("");
}

#[test]
fn draughts_is_analyzed_but_not_solved() {
    let answer = analyze(&["--game", "english", "W:WK8,K12:B1", "--depth", "10", "--threads", "1"]);
    assert_eq!((&answer["result"], &answer["exact"]), (&json!("win"), &json!(true)));
    reverses().args(["analyze", "W:W:B1"]).assert().success().stdout(contains("Black has won."));
    reverses().args(["solve", "--game", "english", "start"]).assert().code(2).stderr(contains("use analyze"));
}

#[test]
fn the_program_works_alone_in_a_folder_with_a_foreign_name() {
    let temporary = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let folder = temporary.path().join("тест オセロ");
    let program = folder.join(format!("reverses{}", std::env::consts::EXE_SUFFIX));
    std::fs::create_dir(&folder).unwrap();
    // A copy could still be open for writing in a child that another test is starting.
    std::fs::hard_link(env!("CARGO_BIN_EXE_reverses"), &program).unwrap();
    std::fs::write(folder.join("局面 1.txt"), "f5d6\n").unwrap();
    let mut command = assert_cmd::Command::new(program);
    command.current_dir(temporary.path()).args(["analyze", "тест オセロ/局面 1.txt", "--depth", "2"]);
    command.assert().success().stdout(contains("Best move"));
}

#[test]
fn an_interrupt_prints_the_best_found_so_far() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    let mut command = Command::new(env!("CARGO_BIN_EXE_reverses"));
    command.args(["analyze", "f5d6", "--exact", "--json", "--threads", "1", "--hash", "4"]);
    let mut running = crate::running::Running::spawn(command.stdout(Stdio::piped()).stderr(Stdio::piped()));
    let mut passes = BufReader::new(running.0.stderr.take().unwrap()).lines();
    assert!(passes.next().unwrap().unwrap().contains("depth"));
    assert_eq!(running.interrupt(), Some(130));
    let answer: Value = serde_json::from_reader(running.0.stdout.take().unwrap()).unwrap();
    assert!(answer["best"].is_string() && answer["exact"] == false, "{answer}");
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let positions = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&positions, "f5d6\n".repeat(500)).unwrap();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_reverses"));
    let output = command.args(["analyze", "--depth", "1"]).arg(positions.path()).stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn depth_0_gives_the_evaluation_that_a_search_of_one_ply_would_meet() {
    for (game, before) in [("reversi", "f5d6"), ("english", "11-15 23-19"), ("polish", "32-28 17-21")] {
        let answer = |moves: &str, depth| {
            let mut command = reverses();
            command.args(["analyze", moves, "--game", game, "--depth", depth, "--hash", "1", "--json"]);
            serde_json::from_slice::<Value>(&command.assert().success().get_output().stdout).unwrap()
        };
        let searched = answer(before, "1");
        let unsearched = answer(&format!("{before} {}", searched["best"].as_str().unwrap()), "0");
        assert_eq!(unsearched["score"].as_f64(), searched["score"].as_f64().map(|score| -score), "{game}");
        assert_eq!((&unsearched["exact"], &unsearched["best"]), (&false.into(), &Value::Null));
    }
    reverses().args(["analyze", "--depth", "0"]).assert().success().stdout(contains("Without a search"));
    reverses().args(["play", "--depth", "0"]).assert().code(2);
}

#[test]
fn a_shot_is_explained_as_the_win_that_the_search_finds() {
    let answer = analyze(&["--game", "polish", "32-28 18-23 37-32", "--depth", "5", "--threads", "1", "--explain"]);
    assert_eq!((&answer["best"], answer["moves"].as_array().unwrap().len()), (&json!("23-29"), 1));
    assert_eq!(answer["explanation"]["merits"][0], "is a shot that wins 2 pieces");
    assert_eq!(answer["explanation"]["risks"], json!([]));
}

#[test]
fn mirror_images_score_alike_and_have_lines_of_their_own() {
    for count in ["2", "all"] {
        let answer = analyze(&["start", "--moves", count, "--nodes", "3000", "--threads", "1"]);
        for line in answer["moves"].as_array().unwrap() {
            assert_eq!((&line["score"], &line["pv"][0]), (&answer["score"], &line["move"]));
        }
    }
}

#[test]
fn the_opening_is_the_last_that_the_moves_pass_through() {
    let opening = |moves| analyze(&[moves, "--depth", "1"])["opening"].clone();
    assert_eq!([opening("c4e3f6e6f5g6g7"), opening("f5")], [json!("Aubrey"), Value::Null]);
    reverses().args(["analyze", "f5d6c3d3c4", "--depth", "1"]).assert().stdout(contains("Opening: Tiger."));
}

#[test]
fn a_setting_in_a_line_of_json_is_refused_but_an_answer_can_be_asked_again() {
    let ask =
        |line: String| reverses().args(["analyze", "-", "--json", "--depth", "1"]).write_stdin(line + "\n").assert();
    let refusal = "a line can't set \"depth\"; leave it out, and give --depth to the command";
    ask(json!({"position": "f5d6", "depth": 9}).to_string()).failure().stdout("").stderr(contains(refusal));
    ask(json!({"moves": "f5d6", "nodes": 9}).to_string()).failure().stderr(contains("give --nodes"));
    ask(analyze(&["f5d6", "--depth", "2"]).to_string()).success().stdout(contains("\"depth\":1,"));
}
