use std::fs;

use predicates::prelude::*;
use predicates::str::contains;

use crate::reverses;

const GAME: &str = "[Black \"Player one\"]\n[White \"Player two\"]\n[Date \"2026.01.02\"]\n[Result \"0-1\"]\n\
                    [Termination \"resigned\"]\n\n1. f5 d6 2. c3 0-1\n\n";

fn convert(input: impl Into<Vec<u8>>, format: &str) -> assert_cmd::assert::Assert {
    reverses().args(["convert", "-", "--to", format]).write_stdin(input).assert()
}

#[test]
fn each_format_keeps_names_dates_and_results() {
    let ggf = "(;GM[Othello]PB[Player one]PW[Player two]DT[2026.01.02]TY[8]RE[-64.000:r]\
               BO[8 -------- -------- -------- ---O*--- ---*O--- -------- -------- -------- *]B[f5]W[d6]B[c3];)\n";
    let sgf = "(;GM[2]FF[4]CA[UTF-8]SZ[8]PB[Player one]PW[Player two]DT[2026-01-02]RE[W+Resign]\
               AB[e4][d5]AW[d4][e5]PL[B];B[f5];W[d6];B[c3])\n";
    for (format, text) in [("ggf", ggf), ("sgf", sgf), ("json", include_str!("../fixtures/game-1.json"))] {
        convert(GAME, format).success().stdout(text);
        convert(text, "pgn").success().stdout(GAME);
    }
    convert(GAME, "transcript").success().stdout("f5d6c3\n");
}

#[test]
fn a_bad_record_is_reported_and_the_rest_is_converted() {
    convert("f5d6\nf5a1\nf5f6\n", "transcript").code(1).stdout("f5d6\nf5f6\n").stderr(contains("record 2"));
    convert("", "pgn").code(1).stderr(contains("holds no game"));
}

#[test]
fn a_format_that_cannot_hold_a_game_says_so() {
    let old = "[Rules \"1887\"]\n1. d4 e4 *\nf5d6";
    convert(old, "ggf").code(1).stdout(contains("B[f5]")).stderr(contains("record 1, line 1: ggf can't hold"));
    convert("f5", "pdn").code(1).stderr(contains("pdn can't hold a game of reversi"));
}

#[test]
fn the_output_never_destroys_the_input_or_a_good_file() {
    let folder = tempfile::tempdir().unwrap();
    let run = |input: &str, out: &str| {
        reverses().current_dir(&folder).args(["convert", input, "--to", "transcript", "--out", out]).assert()
    };
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    fs::write(folder.path().join("игра 1.pgn"), GAME).unwrap();
    fs::hard_link(folder.path().join("игра 1.pgn"), folder.path().join("link")).unwrap();
    for out in ["./игра 1.pgn", "link"] {
        run("игра 1.pgn", out).code(2).stderr(contains("is also the input"));
    }
    run("игра 1.pgn", "out.txt").success().stdout("");
    run("f5f5", "out.txt").code(2);
    assert_eq!([read("игра 1.pgn"), read("out.txt")], [GAME, "f5d6c3\n"]);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
}

#[test]
fn a_name_cannot_act_on_the_terminal() {
    for format in ["ggf", "pgn", "sgf", "json"] {
        let run = convert("[Black \"a\x1b[2J\u{9b}b\"]\n1. f5 *", format).success();
        run.stdout(contains("2J?b").and(contains("\x1b").not()));
    }
    convert("(;GM[\x1b[2J];)", "pgn").code(1).stderr(contains("\x1b").not());
}

#[test]
fn wthor_names_come_from_the_files_beside_the_games() {
    let folder = tempfile::tempdir().unwrap();
    let header = |games: u8, names: u8| vec![20, 26, 1, 2, games, 0, 0, 0, names, 0, 0xea, 7, 8, 0, 24, 0];
    let padded = |bytes: &[u8], width: usize| [bytes, &vec![0; width - bytes.len()]].concat();
    let games = [header(1, 0), padded(&[0, 0, 1, 0, 2, 0, 40, 40, 56, 64], 68)].concat();
    fs::write(folder.path().join("a.wtb"), games).unwrap();
    fs::write(folder.path().join("wth.jou"), [header(0, 2), padded(b"???", 20), padded(b"Pr\xe9", 20)].concat())
        .unwrap();
    let run = |file: &str| reverses().arg("convert").arg(folder.path().join(file)).args(["--to", "pgn"]).assert();
    run("a.wtb").success().stdout(contains("[Black \"Pré\"]\n[White \"#2\"]\n[Result \"40-24\"]"));
    run("wth.jou").code(1).stderr(contains("give the .wtb file"));
}

#[test]
fn saved_games_and_journals_are_read() {
    let folder = tempfile::tempdir().unwrap();
    let journal = folder.path().join("run.jsonl");
    let players = ["--player", "name=one,depth=1,hash=1", "--player", "name=two,depth=2,hash=1"];
    reverses()
        .args(["tournament", "--games", "2", "--rules", "1887", "--out"])
        .arg(&journal)
        .args(players)
        .assert()
        .success();
    let run = convert(fs::read(journal).unwrap(), "pgn").success();
    run.stdout(contains("[Rules \"1887\"]").count(2).and(contains("[Black \"two\"]").count(1)));
}
