//! What people write around the moves, through `convert`.

use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::contains;

use crate::reverses;

const START: &str = "AB[e4][d5]AW[d4][e5]PL[B]";
const BOARD: &str = "BO[8 -------- -------- -------- ---O*--- ---*O--- -------- -------- -------- *]";

fn convert(input: impl Into<Vec<u8>>, flags: &str) -> Assert {
    reverses().args(["convert", "-", "--to"]).args(flags.split(' ')).write_stdin(input).assert()
}

fn output(run: Assert) -> String {
    String::from_utf8(run.success().get_output().stdout.clone()).unwrap()
}

#[test]
fn a_record_comes_back_whole_in_its_own_format() {
    let sgf = format!(
        "(;GM[2]FF[4]CA[UTF-8]SZ[8]AN[Ann]SO[a book]GN[Final]GC[one\n\ntwo]CP[c]US[u]TM[600]BT[b]WT[w]RE[B+Forfeit]{START}\
         ;B[f5]BL[590]N[here]LB[aa:A][bb:B]TR[cc]V[1.5]C[first\n\n  second];W[d6]WL[580];B[c3]\
         (;C[usual];W[d3])(;C[doubtful];W[f4](;B[f6])(;B[a1]C[a slip];W[h8](;B[a2])(;B[a3]))))\n"
    );
    let pgn = "The club's games\n\n[Event \"a\"]\n[Event \"b\"]\n[Game \"3\"]\n[Rules \"WOF 2024\"]\n[Format \"Swiss\"]\n\
               [Result \"1-0\"]\n\n1. f5 $300 ({Better is} 1. d3 {because}) {but} 1... d6!? (1... a1 2. b2)\n; a } b\n\
               2. c3 1-0 {he resigned}\n\nThe end\n\n";
    let pdn = "[Result \"*\"]\n[GameType \"20,W,10,10,N2,0\"]\n[SetUp \"1\"]\n[FEN \"B:W31-35:B1-3,17\"]\n\n\
               23... 17-22(!) 24. 32-28!!! 22-27* 25. 31x22(?) *\n\n";
    let ggf = format!(
        "(;GM[Othello]PB[a]EV[Cup]TY[s8]RE[+4.000:s]KB[1]{BOARD}C[hello]B[f5/-1.39/2.4]C[a; b]W[d6//0.01]XX[y];)\n"
    );
    for (text, format) in [(&*sgf, "sgf"), (pgn, "pgn"), (pdn, "pdn"), (&ggf, "ggf")] {
        assert_eq!(output(convert(text, format).stderr(contains("warning").not())), text);
    }
}

#[test]
fn pgn_holds_the_properties_of_sgf_and_ggf_and_gives_them_back() {
    let sgf = format!("(;GM[2]FF[4]CA[UTF-8]SZ[8]GC[one\ntwo]RE[B+Forfeit]{START};B[f5]LB[aa:A][bb:\\]]GW[1])\n");
    let ggf = format!("(;GM[Othello]TY[s8]RE[?]{BOARD}B[f5/-1.39/2.4]W[d6//0.01];)\n");
    for (text, format, part) in [(sgf, "sgf", "$14"), (ggf, "ggf", "f5 {[%eval -1.39] [%emt 2.4]}")] {
        let pgn = output(convert(&*text, "pgn").stderr("").stdout(contains(part)));
        convert(pgn, format).success().stderr("").stdout(text);
    }
}

#[test]
fn what_another_format_cannot_hold_is_named_in_one_warning() {
    let pgn = "Notes\n\n[Annotator \"Ann\"]\n[Table \"3\"]\n[Site \"?\"]\n1. f5 $14 $300 {good} (1. d3) d6 *\n\n";
    let warning = "warning: left out of the sgf in 2 of the games: marks ($300), tags (Table) and text around the games; \
                   pgn holds the most\n";
    convert(pgn.repeat(2), "sgf").success().stdout(contains("AN[Ann]").and(contains("GW[1]C[good]"))).stderr(warning);
    convert(pgn, "ggf")
        .success()
        .stderr(contains("comments, marks ($14, $300), tags (Annotator, Table), text around the games and variations"));
    convert("moves,table\nf5d6,3\n", "pgn").success().stderr(contains("columns (table)"));
    convert(r#"{"moves":"f5d6","rating":3}"#, "pgn").success().stderr(contains("fields (rating)"));
}

#[test]
fn a_game_that_is_cut_short_keeps_the_notes_before_the_cut() {
    let run = convert("[Black \"a\"]\n1. f5 {one} d6 (1... f6) 2. c3 {two} *", "pgn --move 2");
    run.success().stdout(contains("1. f5 {one} 1... d6 (1... f6) *"));
}

#[test]
fn a_tag_in_lower_case_is_written_as_the_grammar_asks() {
    convert("[white \"x\"]\n[table \"3\"]\n1. 32-28 *", "pdn")
        .success()
        .stdout(contains("[White \"x\"]\n[Table \"3\"]"));
}

#[test]
fn a_problems_scores_stay_with_it() {
    let problem = "---------------------------OX------XO--------------------------- X; f5:+0; d3:+0;\n";
    convert(problem, "obf").success().stdout(problem).stderr("");
}

#[test]
fn no_encoding_is_guessed_and_a_damaged_name_is_never_written() {
    for name in ["Hélène", "Loïc", "Benoît"] {
        let pgn = encoding_rs::WINDOWS_1252.encode(&format!("[Black \"{name}\"]\n1. f5 d6 *\n")).0.into_owned();
        convert(&*pgn, "pgn").code(1).stdout("").stderr(contains(format!("windows-1252 (which gives \"{name}\")")));
        convert(&*pgn, "transcript").success().stdout("f5d6\n").stderr(contains("--encoding"));
        convert(&*pgn, "pgn --encoding windows-1252").success().stdout(contains(name)).stderr("");
    }
    let unmarked: Vec<u8> = "[Black \"é\"]\n1. f5 *".encode_utf16().flat_map(u16::to_le_bytes).collect();
    convert(&*unmarked, "pgn").code(1).stdout("").stderr(contains("--encoding utf-16le"));
    convert(unmarked, "pgn --encoding utf-16le").success().stdout(contains("é"));
    convert("[Black \"a\u{fffd}\"]\n1. f5 *", "pgn").success().stderr("");
}

#[test]
fn each_sgf_record_is_read_in_the_encoding_that_it_declares() {
    let japanese = |text: &str| encoding_rs::SHIFT_JIS.encode(text).0.into_owned();
    let file = [
        japanese("(;GM[2]CA[Shift_JIS]PB[表]PW[x];B[f5])\n"),
        "(;GM[2]PB[表]PW[x];B[f5])\n".into(),
        japanese("(;GM[2]\nPB[表]PW[x]\nCA[Shift_JIS]\n;B[f5])\n"),
    ];
    convert(file.concat(), "pgn").success().stdout(contains("[Black \"表\"]\n[White \"x\"]").count(3));
}

#[test]
fn fields_go_with_their_own_game_and_are_never_moves() {
    let after = "f5d6\nBlack: c3\nWhite: Bo\nNotes: c3d3c4f4\nTable: d3\n\nf5f6\nBlack: Cy\n";
    let before = "Black: c3\nWhite: Bo\nNotes: c3d3c4f4\nf5d6\nBlack: Cy\nf5f6\n";
    for text in [after, before] {
        convert(text, "transcript").success().stdout("f5d6\nf5f6\n");
        let pgn = output(convert(text, "pgn"));
        let (first, second) = pgn.split_once("1. f5 d6").unwrap();
        assert!(
            first.contains("[Black \"c3\"]\n[White \"Bo\"]\n[Notes \"c3d3c4f4\"]") && second.contains("Cy"),
            "{pgn}"
        );
    }
    convert("32-28 18-23\nWhite: Ann\nScore: 33-29\n", "transcript").success().stdout("32-28 18-23\n");
    convert("Black: f5\nWhite: d6\nBlack: c3\nResult: 1-0\n", "transcript").success().stdout("f5d6c3\n");
}

#[test]
fn a_result_in_points_is_no_move_and_a_move_is_no_result() {
    let moves = "1. 32-28 17-22 2. 28x17 11x22 3. 37-32 7-11 4. 41-37";
    for (tag, end, result, last) in [
        ("1-7", "1-7 *", "1-7", "1-7 *"),
        ("4-6", "4-6", "4-6", "41-37 *"),
        ("*", "5-5", "5-5", "41-37 *"),
        ("1+ - 1-", "1+ - 1-", "1+ - 1-", "41-37 *"),
    ] {
        let pdn = output(convert(format!("[Result \"{tag}\"]\n{moves} {end}\n"), "pdn"));
        assert!(
            pdn.starts_with(&format!("[Result \"{result}\"]\n[GameType")) && pdn.trim_end().ends_with(last),
            "{pdn}"
        );
    }
}

#[test]
fn an_id_is_repeated_with_escapes_for_what_could_act_on_a_terminal() {
    let table = "id,moves\na\u{9b}b\u{202e}c,f5\nd\u{9b},a1\n";
    let mut analyze = reverses();
    analyze.args(["analyze", "-", "--json", "--error-rows", "--depth", "1", "--hash", "1"]).write_stdin(table);
    analyze.assert().stdout(contains(r#""id":"a\u009bb\u202ec""#).and(contains(r#""id":"d\u009b""#)));
}

#[test]
fn moves_after_a_label_are_told_of_and_make_no_game() {
    convert("f5d6c3d3c4\nMidgame: f4f6\n", "transcript")
        .success()
        .stdout("f5d6c3d3c4\n")
        .stderr(contains("not played"));
    convert("Black: f5d6c3\n", "transcript").code(1).stderr(contains("was taken for the Black and not played"));
    let run = convert("f5d6c3d3c4\nOpening: f5d6c3 Tiger\nBlack: Ann\n", "pgn").success();
    run.stdout(contains("[Black \"Ann\"]").and(contains("1. f5").count(1)));
    convert("f5d6c3\nWhite: d3\nBlack: c4\n", "transcript").success().stdout("f5d6c3d3c4\n");
}

#[test]
fn a_table_is_known_by_a_first_row_of_several_lines() {
    let table = "Seat,Dark,Play\nA1,\"Una\nBell\",f5d6c3\nB2,Zoe,d3c5f6\n";
    convert(table, "transcript").success().stdout("f5d6c3\nd3c5f6\n");
}

#[test]
fn an_input_with_a_bad_record_is_not_replaced_even_by_force() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let games = "[Black \"A\"]\n1. f5 d6 *\n\n[Black \"B\"]\n1. f5 a1 {notes} *\n";
    std::fs::write(&file, games).unwrap();
    let run = reverses().args(["convert", "--force", "--to", "pgn", "--out"]).args([file.path(); 2]).assert();
    run.code(1).stderr(contains("stays as it is"));
    assert_eq!(std::fs::read_to_string(&file).unwrap(), games);
}
