use super::*;
use crate::notation::ReadOptions;

#[test]
fn a_table_gives_its_tags() {
    assert!(transcripts("id,moves\n1,f5d6\n2,no moves")[1].starts_with("record 2"));
    let record = only("Games\nBlack;White;Moves;Date\n\"b4; the \"\"Tiger\"\"\";c3;f5d6;2026.01.02\n");
    assert_eq!(record.transcript(), "f5d6");
    assert_eq!(
        ["Black", "White", "Date"].map(|tag| record.tag(tag).unwrap()),
        ["b4; the \"Tiger\"", "c3", "2026.01.02"]
    );
}

#[test]
fn every_row_is_read_whatever_its_other_cells_hold() {
    for text in [
        "Event\tBlack\tMoves\n\tＡｎｎ\tf5d6\n#2\t\tf5f6",
        "Black,Moves,Note\nＡｎｎ,f5d6,\"two\nlines, f5f4\"\n,,\n% Bo,f5f6\nTotal,,2",
        "| Black | Moves |\n|---|---|\n| Ａｎｎ | f5 d6 |\n| Bo | f5, f6 |",
        "Partie,Black,White\nf5d6,Ａｎｎ,Bo\nf5f6,Bo,Cy",
        "Moves,Black\nf5d6,Ａｎｎ\nf5f6,Bo\nTotal,2",
        "Black,moves,game\nＡｎｎ,2,f5d6\nBo,2,f5f6",
        "Black,Moves\nＡｎｎ,f5d6\nBo,f5,f6\nThanks",
    ] {
        assert_eq!(transcripts(text), ["f5d6", "f5f6"], "{text}");
        assert_eq!(entries(text, None).remove(0).unwrap().record.tag("Black"), Some("Ａｎｎ"), "{text}");
    }
    assert_eq!(transcripts("Cup;Ann;f5d6\n;Bo;f5f6\n; a comment on f5f4"), ["f5d6", "f5f6"]);
    assert_refused("moves,note\nf5d6,\"open\nf5f6,x", "never closed");
}

#[test]
fn a_label_is_never_played_and_moves_beside_a_position_always_are() {
    let after_f5 = only("f5").last().to_string();
    for label in ["best_move", "move", "next moves", "answer", "engine"] {
        assert_eq!(transcripts(format!("position,{label}\n{after_f5},d6")), [""], "{label}");
    }
    assert_eq!(transcripts(format!("position,moves\n{after_f5},d6c3\n{after_f5},f5f6")), ["d6c3", "f5f6"]);
    assert_refused(&format!("{},d6,4", after_f5.replace(' ', ",")), "give the columns headings");
    assert!(entries("moves,note\nf5d6,c3d3", None)[0].as_ref().unwrap().notes[0].contains("was not played"));
}

#[test]
fn of_two_columns_that_fit_the_user_chooses() {
    let text = "moves,transcript\nf5d6,f5f6";
    assert_refused(text, "\"moves\" and \"transcript\" both fit; choose one with --column");
    let options = ReadOptions { column: Some("Transcript".into()), ..ReadOptions::default() };
    let read = Reader::<Position>::new(Source::with(text.as_bytes(), options), None).next().unwrap();
    assert_eq!(read.unwrap().record.transcript(), "f5f6");
}
