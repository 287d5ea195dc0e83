use super::*;
use crate::game::variations::MAX_MOVES;
use crate::notation::{Format, Losses, write_whole};

/// The game of `text` with its tree, in `format` and without the tags.
fn rewritten(text: &str, format: Format) -> String {
    let mut out = String::new();
    write_whole(&entries(text, None).remove(0).unwrap(), format, &mut out, &mut Losses::default()).unwrap();
    out
}

fn movetext(text: &str) -> String {
    rewritten(text, Format::Pgn).split_once("\n\n").unwrap().1.trim_end().replace('\n', " ")
}

#[test]
fn comments_marks_and_variations_go_from_pgn_to_sgf_and_back() {
    let moves = "{Before} 1. f5 d6 $2 {良い、a [b] c\\} (1... f6 $1 2. e6 (2. d3 {or this}) 2... f4) (1... f4) 2. c3 *";
    let text = format!("[Black \"a\"]\n{}", moves);
    assert_eq!(movetext(&text), moves);
    let sgf = rewritten(&text, Format::Sgf);
    let nodes = "C[Before];B[f5](;W[d6]BM[1]C[良い、a [b\\] c\\\\];B[c3])(;W[f6]TE[1](;B[e6];W[f4])(;B[d3]C[or this]))(;W[f4]))\n";
    assert!(sgf.ends_with(nodes), "{sgf}");
    assert_eq!(movetext(&sgf), moves);
    assert_eq!(movetext(moves), moves);
    assert!(entries("[Black \"a\"]\n1. f5 d6 *", None)[0].as_ref().unwrap().tree.is_none());
}

#[test]
fn a_comment_stays_with_its_move_over_passes_runs_and_mirrors() {
    let text = format!("[Black \"a\"]\n{BEFORE_PASS} {{one}} c3 {{two}} (g3) *");
    assert!(movetext(&text).ends_with("f8 {one} 9. pass c3 {two} (9... g3) *"), "{}", movetext(&text));
    assert_eq!(movetext("[Black \"a\"]\n1. c5 e6 (c6) *"), "1. f5 d6 (1... f6) *");
    assert_eq!(movetext("(;GM[2];C[first]B[fe];W[df]C[a } b])"), "1. f5 {first} 1... d6 ; a } b *");
}

#[test]
fn a_variation_that_cannot_be_played_spoils_no_game_and_is_told_of() {
    for (text, moves, note) in [
        ("[Black \"a\"]\n1. f5 d6 (a1 b2) *", "1. f5 d6 (a1 b2) *", "kept as text"),
        ("(;GM[2];B[f5](;W[d6])(;W[f6];B[a1];W[f4]))", "1. f5 d6 (1... f6 {(;B[a1];W[f4])}) *", "a1 flips nothing"),
        ("(;GM[2];B[f5](;C[end])(;W[d6]))", "1. f5 {end} {(;W[d6])} *", "after the game's last move"),
    ] {
        assert_eq!(movetext(text), moves);
        assert!(entries(text, None)[0].as_ref().unwrap().notes[0].contains(note), "{text}");
    }
}

#[test]
fn a_tree_has_a_limit() {
    fn branches(position: &Position, depth: usize, out: &mut String) {
        for played in position.legal_moves().into_iter().filter(|_| depth > 0) {
            out.push_str(&format!("(;{}[{played}]", &position.to_move().to_string()[..1]));
            branches(&position.play(played).unwrap(), depth - 1, out);
            out.push(')');
        }
    }
    let mut text = "(;GM[2]".to_owned();
    branches(&Position::start(Rules::Modern), 7, &mut text);
    let error = entries(text + ")", None).remove(0).err().unwrap();
    assert!(error.contains(&format!("limit of {MAX_MOVES} moves")), "{error}");
}
