use super::*;
use crate::notation::Format;

const SHEET: &str = "   a  b  c  d  e  f  g  h
1  .  .  .  .  .  .  .  .
2  .  .  .  .  .  .  .  .
3  .  .  3  4  .  .  .  .
4  .  .  5  O  X  .  .  .
5  .  .  .  X  O  1  .  .
6  .  .  .  2  .  .  .  .
7  .  .  .  .  .  .  .  .
8  .  .  .  .  .  .  .  .

";

/// The sheet's rows without their numbers, with `empty` for an empty square.
fn rows(separator: &str, empty: &str) -> Vec<String> {
    let row = |line: &str| line.split_whitespace().skip(1).collect::<Vec<_>>().join(separator).replace('.', empty);
    SHEET.trim_end().lines().skip(1).map(row).collect()
}

#[test]
fn a_score_sheet_is_written_and_read_however_it_is_laid_out() {
    assert_eq!(only("f5d6c3d3c4").to_text(Format::Sheet).unwrap(), SHEET);
    let numbered = |separator: &str, empty| {
        (1..).zip(rows(separator, empty)).map(|(n, row)| format!("{n}{separator}{row}\n")).collect::<String>()
    };
    for text in [
        SHEET.into(),
        SHEET.replace("O  X", "    ").replace("X  O", "    "),
        SHEET.replace('O', "○").replace('X', "●").replace('1', "１"),
        rows(" ", "0").join("\n"),
        rows("\t", "").join("\n"),
        format!(";a;b;c;d;e;f;g;h\n{}", numbered(";", "")),
        rows(" | ", " ").iter().map(|row| format!("+---+---+\n| {row} |\n")).collect(),
        format!("Round 3\n{}Signed", numbered(" ", "-")),
    ] {
        assert_eq!(transcripts(&text), ["f5d6c3d3c4"], "{text}");
    }
}

#[test]
fn a_faulty_score_sheet_is_refused_with_the_cause() {
    assert_refused(&SHEET.replace("3  4", "3  ."), "lacks the number 4");
    assert_refused(&SHEET.replace("3  4", "3  3"), "the number 3 twice");
    assert_refused(&SHEET.replace("3  4", "4  3"), "move 3: d3");
    assert_refused(&SHEET.replace("7  .", "7  X"), "a disc on a7");
    assert_refused(&SHEET.replace("7  .", "7  ?"), "row 7");
    let set_up = only(only("f5d6").to_text(Format::Obf).unwrap());
    assert!(set_up.to_text(Format::Sheet).unwrap_err().to_string().contains("set-up board"));
}

#[test]
fn a_board_may_come_from_a_spreadsheet_or_a_chat() {
    let board = |separator: &str, [black, white, empty]: [&str; 3]| {
        let cell = |c: char| [black, white, empty]["XO-".find(c).unwrap()];
        let row = |row: usize| START[8 * row..][..8].chars().map(cell).collect::<Vec<_>>().join(separator) + "\n";
        (0..8).map(row).collect::<String>()
    };
    for text in [
        board("\t", ["X", "O", ""]) + "Black to move",
        format!("Black to move;;;;;;;\n{}", board(";", ["B", "W", ""])),
        board(",", ["●", "○", ""]) + "Black,,,,,,,",
        board("", ["⚫\u{fe0f}", "⚪\u{fe0f}", "🟩"]) + "黒番",
    ] {
        assert_eq!(only(&text).last().to_string(), START, "{text}");
    }
    let shifted = format!("Black to move\n,,,,,,,\n{}", board(",", ["X", "O", ""]));
    assert_refused(&shifted, "more than 8 rows");
}
