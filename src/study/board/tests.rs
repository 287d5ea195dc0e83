use std::fs;
use std::path::PathBuf;

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use tempfile::{TempDir, tempdir};

use super::*;
use crate::draughts::{self, English};
use crate::notation::{Format, ReadOptions, Reader};
use crate::reversi::Position;
use crate::study::game_file::written;
use crate::study::library;

const NAMED: &str = "[Black \"Ann\"]\n[White \"Ben\"]\n[Result \"1-0\"]\n\n1. f5 d6 2. c3 d3 1-0\n";

/// A data folder, which holds the user's files too.
struct Home(TempDir);

impl Home {
    fn new() -> Self {
        Self(tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn typed<G: Notation>(&self, transcript: &str) -> StudyBoard<G> {
        let game = Record::from_transcript(G::start(G::Rules::default()), transcript).unwrap();
        StudyBoard::open(game.into(), None, Some(&self.path("studies"))).unwrap()
    }

    /// Writes a file, and studies its game number `pick`.
    fn open(
        &self,
        name: &str,
        bytes: impl AsRef<[u8]>,
        pick: usize,
        encoding: &str,
    ) -> Result<StudyBoard<Position>, String> {
        fs::write(self.path(name), bytes).unwrap();
        let options = ReadOptions { encoding: crate::decode::encoding_named(encoding).ok(), ..ReadOptions::default() };
        let game = Reader::new(library::open_with(&self.path(name), &options).unwrap(), None).nth(pick - 1);
        StudyBoard::open(game.unwrap().unwrap(), Some(&self.path(name)), Some(&self.path("studies")))
    }

    /// As `study NAME --save NAME` does.
    fn edit(&self, name: &str, bytes: impl AsRef<[u8]>, pick: usize, encoding: &str) -> StudyBoard<Position> {
        let mut board = self.open(name, &bytes, pick, encoding).unwrap();
        board.add_file(&self.path(name), false).unwrap();
        assert_eq!(fs::read(self.path(name)).unwrap(), bytes.as_ref(), "opening has written");
        board
    }
}

fn text<G: Notation>(board: &StudyBoard<G>, format: Format) -> String {
    written(&board.study(), format).unwrap().0
}

fn movetext(board: &StudyBoard<Position>) -> String {
    text(board, Format::Pgn).split_once("]\n\n").unwrap().1.trim_end().into()
}

fn play(board: &mut StudyBoard<Position>, ply: usize, moves: &str) {
    board.history.go_to(ply);
    moves.split(' ').for_each(|square| board.play(square.parse().unwrap()).unwrap());
}

#[test]
fn a_variation_is_found_again_with_its_game() {
    let home = Home::new();
    let mut board = home.typed("f5d6c3");
    play(&mut board, 1, "f6");
    board.set_comment("the diagonal").unwrap();
    board.return_to_game();
    assert_eq!((board.history.ply(), board.line().transcript().as_str()), (1, "f5d6c3"));
    assert_eq!(movetext(&home.typed("f5d6c3")), "1. f5 d6 (1... f6 {the diagonal}) 2. c3 *");
    assert_eq!(movetext(&home.typed("f5d6c5")), "1. f5 d6 2. c5 *");
}

#[test]
fn a_study_belongs_to_its_game_and_not_to_another_with_the_same_moves() {
    let home = Home::new();
    play(&mut home.typed("f5d6c3d3"), 4, "c4");
    let mut board = home.edit("b.pgn", NAMED, 1, "");
    assert_eq!((movetext(&board).as_str(), board.close()), ("1. f5 d6 2. c3 d3 1-0", Ok(Vec::new())));
    assert_eq!(home.read("b.pgn"), NAMED);

    play(&mut home.open("b.pgn", NAMED, 1, "").unwrap(), 1, "f4");
    assert!(movetext(&home.open("copy.pgn", format!("[Table \"3\"]\n{NAMED}"), 1, "").unwrap()).contains("f4"));
    let others = [NAMED.replace("Ben", "Cy"), NAMED.replace("1-0", "0-1"), format!("[Event \"Rome\"]\n{NAMED}")];
    for other in others.iter().map(String::as_str).chain(["1. f5 d6 2. c3 d3 *"]) {
        assert!(!movetext(&home.open("c.pgn", other, 1, "").unwrap()).contains("f4"), "{other}");
    }
    // What an editor has added is shown as it is.
    assert_eq!(
        movetext(&home.open("b.pgn", NAMED.replace("d3", "d3 {new}"), 1, "").unwrap()),
        "1. f5 d6 2. c3 d3 {new} 1-0"
    );
}

#[test]
fn playing_on_after_a_resignation_is_a_variation() {
    let home = Home::new();
    let mut board = home.edit("b.pgn", NAMED, 1, "");
    play(&mut board, 4, "c4 f4");
    board.return_to_game();
    play(&mut board, 4, "c4 b3");
    assert!(
        home.read("b.pgn").ends_with("1. f5 d6 2. c3 d3 (2... d3 3. c4 f4 (3... b3)) 1-0\n"),
        "{}",
        home.read("b.pgn")
    );
    let mut again = home.open("b.pgn", home.read("b.pgn"), 1, "").unwrap();
    assert_eq!((again.line().transcript().as_str(), again.moves_here().count()), ("f5d6c3d3", 1));
    play(&mut again, 4, "c4");
    again.promote().unwrap();
    assert_eq!(movetext(&again), "1. f5 d6 2. c3 d3 (2... d3 {Result: 1-0.}) 3. c4 f4 (3... b3) *");
}

#[test]
fn an_edit_changes_its_own_game_and_no_other_byte() {
    let home = Home::new();
    let (before, after) =
        ("Club night\r\n\r\n[Event  \"a\"]\r\n1.F5 a1 *\r\n\r\n", "\r\n\r\n[Event \"c\"] 1. d3 *\r\nThe end");
    let mut board = home.edit("club.pgn", format!("{before}[Event \"b\"]\r\n1. f5 d6 *{after}"), 2, "");
    play(&mut board, 1, "f6");
    let game = "[Event \"b\"]\r\n[Result \"*\"]\r\n\r\n1. f5 d6 (1... f6) *";
    assert_eq!(home.read("club.pgn"), [before, game, after].concat());
}

#[test]
fn a_file_keeps_its_encoding_or_the_study_goes_beside_it() {
    let utf_16 = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>();
    let latin = |text: &str| encoding_rs::WINDOWS_1252.encode(text).0.into_owned();
    let japanese = |text: &str| encoding_rs::SHIFT_JIS.encode(text).0.into_owned();
    let pgn = "[Black \"Hélène\"]\n[Result \"*\"]\n\n1. f5@ *\n";
    let sgf = "(;GM[2]FF[4]CA[SJIS]SZ[8]PB[表]AB[e4][d5]AW[d4][e5]PL[B];B[f5]@)";
    type Encode = fn(&str) -> Vec<u8>;
    let cases: [(_, _, _, _, Encode); 3] = [
        ("a.pgn", pgn, " {x}", "", utf_16),
        ("b.pgn", pgn, " {x}", "latin1", latin),
        ("c.sgf", sgf, "C[x]", "", japanese),
    ];
    for (name, text, comment, encoding, encoded) in cases {
        let home = Home::new();
        home.edit(name, encoded(&text.replace('@', "")), 1, encoding).set_comment("x").unwrap();
        assert_eq!(fs::read(home.path(name)).unwrap(), encoded(&text.replace('@', comment)), "{name}");
    }
    let (home, bytes) = (Home::new(), latin(&pgn.replace('@', "")));
    assert!(home.open("b.pgn", &bytes, 1, "").err().unwrap().contains("--encoding"));
    let mut board = home.edit("b.pgn", &bytes, 1, "latin1");
    board.set_comment("良い").unwrap();
    assert!(board.notebook.take_news().unwrap().contains("b-2.pgn, since"));
    assert_eq!(
        (fs::read(home.path("b.pgn")).unwrap(), home.read("b-2.pgn")),
        (bytes, pgn.replace('@', " {良い}") + "\n")
    );
}

#[test]
fn a_file_that_would_lose_something_stays_and_the_study_goes_beside_it() {
    for (name, old, beside, cause) in [
        ("a.pgn", "[Black \"Ann\"]\nMove 1: f5 d6 *", "a-2.pgn", "would lose the word \"move\""),
        ("a.pgn", "name,moves\nAnn,f5d6\n", "a-2.pgn", "is not in pgn"),
        ("a.ggf", "(;GM[Othello]B[f5/1.5]W[d6];)", "a.pgn", "can't hold its variations"),
    ] {
        let home = Home::new();
        let mut board = home.edit(name, old, 1, "");
        play(&mut board, 1, "f6");
        let last_words = board.close().unwrap().join("\n");
        assert!(last_words.contains(cause) && last_words.ends_with(beside), "{last_words}");
        assert_eq!(home.read(name), old);
        assert!(home.read(beside).contains("d6 (1... f6)"));
    }
}

#[test]
fn what_was_deleted_in_an_earlier_study_is_not_taken_out_of_the_file_unasked() {
    let home = Home::new();
    home.open("b.pgn", NAMED, 1, "").unwrap().delete().unwrap();
    home.edit("b.pgn", NAMED, 1, "").set_comment("new").unwrap();
    assert_eq!(home.read("b.pgn"), NAMED);
    assert!(home.read("b-2.pgn").contains("2. c3 {new}"));
}

#[test]
fn another_file_is_replaced_only_by_force_and_not_by_opening() {
    let home = Home::new();
    fs::write(home.path("other.pgn"), NAMED).unwrap();
    let mut board = home.typed::<Position>("f5");
    assert!(
        board.add_file(&home.path("other.pgn"), false).unwrap_err().to_string().ends_with("exists and is not empty")
    );
    board.add_file(&home.path("other.pgn"), true).unwrap();
    assert_eq!(home.read("other.pgn"), NAMED);
    board.close().unwrap();
    assert!(home.read("other.pgn").contains("1. f5 *"));
}

#[test]
fn a_failed_save_is_an_error_to_the_end_and_hands_over_the_study() {
    let home = Home::new();
    fs::write(home.path("studies"), "in the way").unwrap();
    let mut board = home.typed::<Position>("f5");
    assert!(board.set_comment("precious").unwrap_err().starts_with("Can't save to"));
    assert!(board.close().unwrap_err().contains("1. f5 {precious} *"));
    board.add_file(&home.path("rescued.pgn"), false).unwrap();
    assert!(board.close().unwrap()[0].ends_with("rescued.pgn"));
}

#[test]
fn version_1_opens_whole() {
    let path = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/study-1.pgn"));
    let board = StudyBoard::open(library::only_game(path).unwrap(), None, None).unwrap();
    assert_eq!(movetext(&board), "1. f5 d6 (1... f6 {the diagonal} 2. e6) 2. c3 *");
}

#[test]
fn studies_that_are_named_by_their_moves_alone_are_found_again_by_their_own_games() {
    let home = Home::new();
    fs::create_dir(home.path("studies")).unwrap();
    for stored in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/studies-1")).unwrap().flatten() {
        fs::copy(stored.path(), home.path("studies").join(stored.file_name())).unwrap();
    }
    assert_eq!(movetext(&home.typed("f5d6c3")), "1. f5 {the diagonal} 1... d6 2. c3 *");
    // The study has none of these names, as its own reader did not see them.
    assert!(movetext(&home.open("a.txt", "f5d6c3\nBlack: Ann\n", 1, "").unwrap()).contains("the diagonal"));
    let named = home.open("a.pgn", NAMED, 1, "").unwrap();
    assert_eq!(movetext(&named), "1. f5 d6 2. c3 d3 (2... d3 3. c4 {played on}) 1-0");
    assert!(!home.open("b.pgn", NAMED.replace("Ben", "Cy"), 1, "").unwrap().notebook.is_resumed);
    let sgf = "(;GM[2]GN[Final]PB[Ann];B[f5]C[as\n\never]TR[f5];W[f6](;B[e6]BM[1])(;B[d3]))";
    let text = text(&home.open("c.sgf", sgf, 1, "").unwrap(), Format::Sgf);
    assert!(
        text.contains("GN[Final]")
            && text.ends_with("C[as\n\never]TR[f5];W[f6](;B[e6]BM[1])(;B[d3])(;B[c4]C[mine]))\n"),
        "{text}"
    );
}

fn any_study_is_saved_whole<G: Notation>(name: &str, format: Format) {
    let (mut random, home) = (ChaCha8Rng::seed_from_u64(1887), Home::new());
    let mut board = home.typed::<G>("");
    board.add_file(&home.path(name), false).unwrap();
    for _ in 0..120 {
        match random.random_range(0..12) {
            0 => board.history.go_to(random.random_range(0..=board.history.last_ply())),
            1 => board.switch_variation(random.random()),
            2 => board.promote().unwrap(),
            3 => board.delete().unwrap(),
            4 => board.set_comment("a (comment) with ] and \\ in it,\n\nand a }").unwrap(),
            _ => {
                let next = board.history.position().legal_moves().choose(&mut random).copied();
                next.into_iter().for_each(|next| board.play(next).unwrap());
            }
        }
    }
    let saved = StudyBoard::<G>::open(library::only_game(&home.path(name)).unwrap(), None, None).unwrap();
    assert_eq!(text(&saved, format), text(&board, format));
    assert!(text(&saved, format).matches('(').count() > 5);
}

#[test]
fn any_study_is_saved_whole_in_each_format() {
    any_study_is_saved_whole::<Position>("a.pgn", Format::Pgn);
    any_study_is_saved_whole::<Position>("a.SGF", Format::Sgf);
    any_study_is_saved_whole::<draughts::Position<English>>("a.pdn", Format::Pdn);
}
