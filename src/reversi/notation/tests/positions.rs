use super::*;
use crate::game::Colour;

/// After f5 d6 c3, with White to move.
const CELLS: &str = "------------------X--------XX------OXX-----O--------------------";

fn spelt(black: &str, white: &str, empty: &str) -> String {
    CELLS.chars().map(|cell| [black, white, empty]["XO-".find(cell).unwrap()]).collect()
}

fn rows(cells: &str) -> impl Iterator<Item = (&str, usize)> {
    (0..8).map(move |row| (&cells[row * cells.len() / 8..][..cells.len() / 8], row + 1))
}

#[test]
fn every_spelling_of_a_board_gives_the_same_position() {
    let groups = rows(CELLS).map(|(row, _)| row).collect::<Vec<_>>();
    for text in [
        format!("{CELLS} O"),
        format!("{CELLS}O"),
        format!("{CELLS}\tWhite to move"),
        format!("{CELLS} O; % a comment"),
        format!("{CELLS}\r\nWhite\r\nProblem 7\r\n\r\n{}", "01".repeat(32)),
        format!("10 {CELLS} O"),
        format!("1. {CELLS} O"),
        format!("Try this one: \"{CELLS} O\""),
        format!("board,side\n{CELLS},O"),
        format!("{} O", groups.join(" ")),
        format!("{} w", groups.join("/")),
        format!("{} o", spelt("x", "o", ".")),
        format!("{} O", spelt("* ", "O ", "- ")),
        format!("{} W", spelt("B", "W", "_")),
        format!("{} 1", spelt("0", "1", "-")),
        format!("{} 0", spelt("X", "0", "-")),
        format!("{} -6", spelt("b", "w", ".")),
        format!("{}\u{3000}Ｏ", spelt("Ｘ", "Ｏ", "－")),
        format!("{} ○", spelt("●", "○", "·")),
        "8/8/3P4/3Ppp2/3pp3/2p5/8/8 w - - 0 1".into(),
        format!("{{\"position\":\"{CELLS} O\",\"moves\":[{{\"move\":\"d3\"}}]}}"),
    ] {
        assert_eq!(only(&text).last().to_string(), format!("{CELLS} O"), "{text}");
    }
}

#[test]
fn diagrams_are_read_with_their_side_above_beside_or_below() {
    let spaced = spelt(" *", " O", " -");
    let draw =
        |row: &dyn Fn(&str, usize) -> String| rows(&spaced).map(|(cells, n)| row(cells, n) + "\n").collect::<String>();
    let edax = draw(&|cells, n| format!("{n}{cells} {n} {}", ["O: discs = 2", "O to move"][usize::from(n == 2)]));
    let numbered = draw(&|cells, n| format!("{n}{cells}"));
    let ruled = draw(&|cells, n| format!("{n}{}|\n +-+-+-+-+", cells.replace(' ', "|")));
    for text in [
        format!("  A B C D E F G H\n{edax}  A B C D E F G H"),
        format!("Next move: White\n  a b c d e f g h\n{numbered}"),
        format!("{ruled}White's turn"),
        format!("{}\nWhite to play", numbered.lines().rev().collect::<Vec<_>>().join("\n")),
        format!("{}O", rows(CELLS).map(|(row, _)| format!("{row}\n")).collect::<String>()),
    ] {
        assert_eq!(only(&text).last().to_string(), format!("{CELLS} O"), "{text}");
    }
    assert_refused(&numbered, "does not say who is to move");
    assert_refused(&numbered.replace("7 -", "7 ?"), "row 7");
    assert_refused(&numbered.replace(['*', 'O'], "●"), "lost its colours");
}

#[test]
fn a_faulty_or_ambiguous_board_is_refused_with_the_cause() {
    assert_refused(CELLS, "does not say who is to move");
    assert_refused(&format!("{} O", &CELLS[1..]), "63 cells");
    assert_refused(&format!("{} O; D3:+2;", &CELLS[1..]), "63 cells");
    assert_refused(&format!("{CELLS}X O"), "65 cells");
    assert_refused(&format!("{CELLS}-- O"), "66 cells");
    assert_refused(&format!("{}?- O", &CELLS[..62]), "\"?\" on g8");
    assert_refused(&format!("-?{} O", &CELLS[2..]), "\"?\" on b1");
    assert_refused(&format!("{} White", spelt("0", "O", "-")), "0 on c3 is black to some programs");
    assert_refused(&format!("*{} O", &CELLS[1..]), "both * and, on c3, X");
    assert_refused("8/8/8/3pP3/3Pp3/8/8/7 b", "row \"7\"");
}

#[test]
fn rules_and_ornaments_are_not_boards() {
    let text = ["-".repeat(64), "*".repeat(72), "-----Original Message-----".into(), "--------\n--".into()].join("\n");
    assert_eq!(transcripts(format!("{text}\nf5d6\n{text}")), ["f5d6"]);
}

#[test]
fn stated_scores_come_with_their_moves() {
    let stated = |scores: &str| {
        let entry = entries(format!("{CELLS} {scores}"), None).remove(0).unwrap();
        entry
            .stated
            .iter()
            .map(|stated| format!("{:?} {}", stated.after.map(|m| m.to_string()), stated.score))
            .collect::<Vec<_>>()
    };
    assert_eq!(stated("O; D3:+2; g5:-4; --:-127; % note"), ["Some(\"d3\") 2", "Some(\"g5\") -4"]);
    assert_eq!(stated("O; +18;"), ["None 18"]);
    assert_eq!(stated("White 19 -34"), [""; 0]);
    assert_refused(&format!("{CELLS} O; A1:+2;"), "a1 flips nothing");
    assert_refused(&format!("{CELLS} O; D3:+66;"), "from -64 to 64");
}

#[test]
fn moves_may_follow_a_board() {
    for text in ["O;D3C4", "Od3c4", "O d3 c4", "O\n1... d3 2. c4", "O\nf4f6"] {
        let record = only(format!("{CELLS} {text}"));
        assert_eq!((record.start().to_move(), record.moves().len()), (Colour::White, 2), "{text}");
    }
    assert_eq!(transcripts(format!("{CELLS} O\nf5d6\n{START}")), ["", "f5d6", ""]);
}
