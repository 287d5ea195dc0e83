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
    run("f5", "out.txt").code(2).stderr(contains("--force"));
    reverses().current_dir(&folder).args(["convert", "f5f5", "--to=obf", "--out=out.txt", "--force"]).assert().code(2);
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

#[test]
fn moves_after_a_stray_word_are_never_dropped_in_silence() {
    for spoilt in [
        "1. f5 d6 2. c3 dB 3. c4 f4",
        "1. f5 d6 2. c3 d3 oops 3. c4",
        "f5 d6 c3 d3 my mistake c4 f4 c5 b3",
        "f5 d6 \u{441}3 d3 c4 f4",
        "f5 d6 c3 (good d3 c4 f4 c5 b3",
    ] {
        convert(spoilt, "transcript").code(1).stdout("").stderr(contains("stands among the moves"));
    }
    for sound in ["f5 d6 :( c3 d3", "f5 d6 c3 d3 and now c4 or c5?", "f5 d6 (or f6 e6) c3 d3"] {
        convert(sound, "transcript").success().stdout("f5d6c3d3\n");
    }
}

#[test]
fn another_game_is_never_read_as_an_empty_one() {
    for moves in ["1. 11-15 23-19 2. 8-11 1-0", "1. 56 64 2. 33 34 1-0"] {
        let run = reverses()
            .args(["convert", "-", "--game", "reversi", "--to", "json"])
            .write_stdin(format!("[Black \"Al\"]\n{moves}\n"))
            .assert();
        run.code(1).stdout("").stderr(contains("is not a square"));
    }
    let folder = tempfile::tempdir().unwrap();
    for (name, moves) in [("a", "f5d6"), ("b", "1. 11-15 23-19")] {
        std::fs::write(folder.path().join(name), moves).unwrap();
    }
    let run = reverses().current_dir(&folder).args(["convert", "a", "b", "--to", "transcript"]).assert();
    run.code(1).stdout("f5d6\n").stderr(contains("b holds english games"));
}

#[test]
fn draughts_moves_are_read_over_several_lines_and_among_prose() {
    for pasted in [
        "11-15 23-19 8-11\n22-17 9-14\n",
        "11-15\n23-19\n8-11\n22-17\n9-14\n",
        "My game\n\n1. 11-15 23-19 2. 8-11 22-17 3. 9-14\n\nThanks\n",
        "Here is my game: 11-15 23-19 8-11 22-17 9-14\n",
    ] {
        convert(pasted, "transcript").success().stdout("11-15 23-19 8-11 22-17 9-14\n");
    }
    convert("11-15 23-19\n9-14 22-17\n", "transcript").success().stdout("11-15 23-19\n9-14 22-17\n");
    convert("Score: 34-30\nf5d6c3\n", "transcript").success().stdout("f5d6c3\n");
}

#[test]
fn a_saved_resignation_stays_one() {
    let saved = "[Format \"reverses 1\"]\n[Result \"0-1\"]\n[Resigned \"black\"]\n\n1. f5 d6 0-1\n";
    convert(saved, "sgf").success().stdout(contains("RE[W+Resign]"));
}

#[test]
fn strokes_without_cells_are_no_board() {
    convert("(|| |\n|| |\nf5d6\n", "transcript").success().stdout("f5d6\n");
}

#[test]
fn comments_and_variations_are_kept_or_their_loss_is_told() {
    let pdn =
        "[Result \"*\"]\n[GameType \"21\"]\n\n1. 11-15 $1 {Old Faithful} (1. 9-14 22-18 (1... 22-17)) 1... 23-19 *\n\n";
    convert(pdn, "pdn").success().stdout(pdn).stderr("");
    let warning =
        "warning: left out of the json in 2 of the games: comments, marks ($1) and variations; pdn holds the most\n";
    convert(pdn.repeat(2), "json").success().stderr(warning);
}
