use super::*;
use crate::notation::limits::MAX_BYTES;
use crate::notation::{Format, ReadErrorKind};

const BOARD: &str = "BO[8 -------- -------- -------- ---O*--- ---*O--- -------- -------- -------- *]";

fn tags<const N: usize>(record: &Record, names: [&str; N]) -> [String; N] {
    names.map(|name| record.tag(name).unwrap_or("none").to_owned())
}

#[test]
fn ggf_is_read_on_one_line_on_several_and_in_an_email() {
    let game = format!("(;GM[Othello]PB[one]PW[two]RB[2100]KB[B3/2]{BOARD}B[f5/1.5/0.2]W[D6//3];)");
    assert_eq!(transcripts(format!("2 {game}{game}\n1 {game}")), ["f5d6"; 3]);
    assert_eq!(transcripts(format!("Capabilities (; at this: {game} Bad?")), ["f5d6"]);
    let wrapped: String =
        game.as_bytes().chunks(11).map(|part| format!("> {}\n", String::from_utf8_lossy(part))).collect();
    assert_eq!(only(wrapped).transcript(), "f5d6");
}

#[test]
fn ggf_dates_and_results_become_tags() {
    for (properties, expected) in [
        ("DT[951782400]RE[+6.000]", ["2000.02.29", "35-29", "none"]),
        ("DT[2003.12.15_12:33:18.MST]RE[-64.00:r]", ["2003.12.15", "0-1", "resigned"]),
        ("DT[2000-4-16 11:13 EST]RE[12:t]", ["2000.04.16", "38-26", "time"]),
        ("KM[-3.133]RE[-22.87]", ["none", "19-45", "none"]),
        ("RE[?]", ["none", "none", "none"]),
    ] {
        let record = only(format!("(;GM[Othello]{properties}{BOARD}B[F5];)"));
        assert_eq!(tags(&record, ["Date", "Result", "Termination"]), expected);
    }
}

#[test]
fn what_is_not_supported_is_named_and_the_next_record_is_read() {
    for (bad, cause) in [
        ("(;GM[Othello]BO[4 ---- -O*- -*O- ---- *]B[A2];)", "size \"4\""),
        ("(;GM[Othello]TY[8a]B[F5];)", "fewest discs"),
        ("[Variant \"anti\"]\n1. f5 *", "fewest discs"),
        ("[GameType \"21\"]\n*", "draughts"),
        ("(;GM[Amazons];)", "\"Amazons\""),
        ("(;GM[Othello]W[F5];)", "move 1: f5 is given to White"),
        ("(;GM[Othello]B[F5]W[D", "closing ]"),
        ("(;GM[1]SZ[19];B[dd])", "GM[2]"),
        ("(;GM[2];B[fe];AB[aa])", "move 2: AB changes the board"),
        ("(;GM[Othello]B[F5]OopsW[D6];)", "write B or W"),
        ("(;GM[2];B[f5]);W[d6])", "moves follow the )"),
        ("[Black \"one\"]\n1. f5 d6 * 2. c3 d3", "follows the result"),
        ("[Black \"one]\n1. f5 *", "not closed"),
        ("[Black \"one\"]\n1. f5 Nf6\n2. c3 d3 *", "move 2: \"Nf6\""),
        ("[Format \"reverses 2\"]\n1. f5 *", "upgrade reverses"),
        ("{\"moves\":\"f5d", "JSON"),
        ("{\"format\":2,\"moves\":\"f5\"}", "upgrade reverses"),
    ] {
        let read = transcripts(format!("{bad}\n(;GM[Othello]B[F5];)"));
        assert!(read.len() == 2 && read[0].contains(cause) && read[1] == "f5", "{bad} gave {read:?}");
    }
}

#[test]
fn sgf_follows_the_main_line_in_either_spelling() {
    let record =
        only("(\n;GM[2]FF[4]PB[a\\]b]DT[2026-01-02]RE[W+Resign]C[(b4) \\]]\n;B[fe](;W[d6];B[cc](;W[dc]))(;W[ff]))");
    assert_eq!(record.transcript(), "f5d6c3d3");
    assert_eq!(tags(&record, ["Black", "Date", "Result", "Termination"]), ["a]b", "2026.01.02", "0-1", "resigned"]);
    let set_up = only("(;GM[2]AW[aa:ab]AB[b1];W[c1])");
    assert_eq!(set_up.start().to_string(), format!("{:-<64} O", "OX------O"));
}

#[test]
fn a_result_without_the_empty_squares_gets_them() {
    let moves: String = BLOCKED
        .as_bytes()
        .chunks(2)
        .zip(["B", "W"].iter().cycle())
        .map(|(square, side)| format!(";{side}[{}]", String::from_utf8_lossy(square)))
        .collect();
    assert_eq!(only(format!("(;GM[2]RE[B+13]{moves})")).tag("Result"), Some("63-1"));
}

#[test]
fn pgn_games_need_neither_a_result_nor_a_blank_line_to_end() {
    let text = "[Event \"b4\"]\n[Date \"1\"]\n[Date \"2\"]\n1. F5 {c4 is\nthe same} D6 $1 (1... f6 (1... f4))\n2. C3!? ; d3\n\
                [Event \"no moves\"]\n[Black \"one\"]\n\n[Event \"x\"] [Site \"y\"] 1.f5 f6\n\nWas b2 bad?\nf5f4e3f6d3";
    assert_eq!(transcripts(text), ["f5d6c3", "", "f5f6", "f5f4e3f6d3"]);
}

#[test]
fn pgn_games_may_share_a_line() {
    assert_eq!(transcripts("[Black \"a\"] 1. f5 d6 * [Black \"b\"] 1. d3 [Black \"c\"] 1. c4"), ["f5d6", "d3", "c4"]);
}

#[test]
fn a_record_keeps_its_own_rules_and_refuses_others() {
    let text = "[Format \"reverses 1\"]\n[Game \"reversi\"]\n[Rules \"1887\"]\n\n1. d4 e4 2. d5 e5 *";
    let record = only(text);
    assert_eq!(record.last().rules(), Rules::Victorian);
    assert!(entries(text, Some(Rules::Modern))[0].as_ref().unwrap_err().contains("leave out --rules modern"));
    for format in [Format::Ggf, Format::Sgf] {
        assert!(record.to_text(format).unwrap_err().to_string().contains("can't hold a game under the 1887 rules"));
    }
    assert_eq!(only(record.to_text(Format::Obf).unwrap()).last(), record.last());
}

#[test]
fn json_comes_as_lines_as_an_array_or_laid_out() {
    let journal = "{\"format\":1,\"rules\":\"1887\"}\n\
                   {\"index\":0,\"black\":\"deep\",\"moves\":\"d4e4\",\"winner\":\"white\",\"ending\":\"time\"}";
    assert_eq!(tags(&only(journal), ["Black", "Result", "Termination"]), ["deep", "0-1", "time"]);
    assert_eq!(transcripts("[\n{\n\"moves\": [\"f5\",\n\"d6\"]\n},\n{\"moves\":[{\"move\":\"d3\"}]}]"), ["f5d6", "d3"]);
    assert_eq!(transcripts("{\"position\":{\"moves\":[{\"m\":\"f5\"},{\"s\":\"LOSE\"}]}}"), ["f5"]);
}

fn wthor(promised: u8, games: &[&[u8]]) -> Vec<u8> {
    let mut bytes = vec![20, 26, 1, 2, promised, 0, 0, 0, 0, 0, 0xea, 7, 8, 0, 24, 0];
    for moves in games {
        bytes.extend([3, 0, 1, 1, 2, 0, 34, 32]);
        bytes.extend(moves.iter().chain(&[0; 60]).take(60));
    }
    bytes
}

#[test]
fn wthor_games_are_read_and_a_short_file_is_noticed() {
    let record = only(wthor(1, &[&[56, 64, 33]]));
    assert_eq!(record.transcript(), "f5d6c3");
    assert_eq!(tags(&record, ["Black", "Date", "Result"]), ["#257", "2026", "34-30"]);
    let expected =
        ["record 1: move 2: the byte 99 is not a square", "f5", "record 3: the file is cut short; games missing: 2"];
    assert_eq!(transcripts(wthor(4, &[&[56, 99], &[56]])), expected);
}

#[test]
fn the_limits_are_stated() {
    assert_refused(&"(;B[fe]".repeat(201), "more than 200 deep");
    assert_refused(&format!("[Event \"x\"]\n1. f5 {}", "(".repeat(201)), "more than 200 deep");
    assert_refused(
        &format!("(;GM[2]C[\n{}", format!("{}\n", "x".repeat(999)).repeat(MAX_BYTES / 999)),
        "limit of 4 MiB",
    );
    assert_refused(&(0..1001).map(|n| format!("[T{n} \"\"]\n")).collect::<String>(), "limit of 1000 tags");
    assert_refused("\u{1}\u{2}\u{3} is no file that we know", "not text");
    assert_eq!(transcripts(b"\x1f\x8b\x08\0"), ["it is compressed; unpack it first"]);
}

#[test]
fn every_format_has_the_same_limit_for_tags_and_what_is_read_can_be_read_again() {
    let json = |count| {
        let tags: Vec<String> = (0..count).map(|n| format!("\"T{n}\":\"x\"")).collect();
        format!("{{\"rules\":\"1887\",\"moves\":\"d4\",\"tags\":{{{}}}}}", tags.join(","))
    };
    let through_pgn = only(only(json(1000)).to_text(Format::Pgn).unwrap());
    assert_eq!(only(through_pgn.to_text(Format::Json).unwrap()).tags.len(), 1001);
    assert_refused(&json(1001), "limit of 1000 tags");
}

#[test]
fn ggf_gains_no_key_that_nboard_does_not_know_and_the_event_is_still_read() {
    assert_eq!(only("(;GM[Othello]EV[Cup]PC[Home]B[F5];)").tag("Event"), Some("Cup"));
    let record = only("[Event \"Cup\"]\n[Site \"Home\"]\n1. f5 *");
    assert!(record.to_text(Format::Ggf).unwrap().starts_with("(;GM[Othello]PC[Home]TY[8]"));
}

#[test]
fn each_fault_has_its_kind() {
    for (bytes, kind) in [
        (&b"f5z9"[..], ReadErrorKind::Malformed),
        (b"(;GM[2];B[aa])", ReadErrorKind::IllegalMove),
        (b"moves,record\nf5,d3", ReadErrorKind::Ambiguous),
        (b"\x89PNG\r\n", ReadErrorKind::Unsupported),
        (&b"(;B[fe]".repeat(201), ReadErrorKind::TooLarge),
        (b"{\"format\":2,\"moves\":\"f5\"}", ReadErrorKind::NewerFormat),
    ] {
        assert_eq!(crate::read_games(bytes).next().unwrap().unwrap_err().kind(), kind);
    }
    let folder = std::fs::File::open(std::env::temp_dir()).into_iter().flat_map(crate::read_games);
    assert!(folder.map(Result::unwrap_err).all(|error| (error.kind(), error.record()) == (ReadErrorKind::Io, None)));
}
