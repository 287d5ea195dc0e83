use std::collections::HashSet;
use std::fs;

use predicates::prelude::*;
use predicates::str::contains;
use reverses::{Engine, Position, Rules};

use crate::analyze::answers;
use crate::reverses;

fn stdout_of(command: &str) -> String {
    String::from_utf8(reverses().args(command.split(' ')).assert().success().get_output().stdout.clone()).unwrap()
}

fn transcripts(file: &str) -> Vec<&str> {
    file.lines().filter(|line| !line.starts_with('#')).collect()
}

fn position_after(transcript: &str, rules: Rules) -> Position {
    let moves = (0..transcript.len()).step_by(2).map(|at| transcript[at..at + 2].parse().unwrap());
    moves.fold(Position::start(rules), |position, next| position.play(next).unwrap())
}

/// The least of a board's eight images, worked out from its text.
fn least_image(position: &Position) -> Vec<u8> {
    let cells = position.to_string().into_bytes();
    let image = |symmetry: usize| {
        let source = |at: usize| if symmetry & 4 == 0 { at } else { at % 8 * 8 + at / 8 };
        (0..64).map(|at| cells[source(at) ^ [0, 7, 56, 63][symmetry & 3]]).collect()
    };
    (0..8).map(image).min().unwrap()
}

fn count_distinct(file: &str, rules: Rules) -> usize {
    let positions = transcripts(file).into_iter().map(|transcript| position_after(transcript, rules));
    positions.map(|position| least_image(&position)).collect::<HashSet<_>>().len()
}

#[test]
fn openings_are_distinct_and_level_and_their_heading_makes_them_again() {
    let search = "--depth 4 --eval classic --weight corner=5";
    let file = stdout_of(&format!("book openings --count 40 --plies 6 --margin 1.5 --hash 16 {search}"));
    assert_eq!((transcripts(&file).len(), count_distinct(&file, Rules::Modern)), (40, 40));

    let args: Vec<_> = ["analyze", "-"].into_iter().chain(search.split(' ')).collect();
    let scores = answers(&args, &transcripts(&file).join("\n"));
    assert!(scores.len() == 40 && scores.iter().all(|answer| answer["score"].as_f64().unwrap().abs() <= 1.5));

    let command = file.lines().find_map(|line| line.strip_prefix("# reverses ")).unwrap();
    assert_eq!(stdout_of(command), file);
}

#[test]
fn openings_run_out_with_a_word_and_a_bad_file_is_refused() {
    let run = reverses().args("book openings --plies 2 --margin 64 --depth 1".split(' ')).assert().success();
    run.stdout(contains("# 3 distinct openings")).stderr(contains("Found 3 of 1000"));
    reverses().args(["book", "openings", "--margin", "NaN"]).assert().code(2).stderr(contains("from 0 to 64"));
    reverses().args(["book", "openings", "--out", "no/such/folder"]).assert().code(1).stderr(contains("can't write"));
}

#[test]
fn the_shipped_openings_are_legal_and_distinct_under_symmetry() {
    let (modern, victorian) =
        (include_str!("../../openings/reversi.txt"), include_str!("../../openings/reversi-1887.txt"));
    for (file, rules, fewest) in [(modern, Rules::Modern, 5000), (victorian, Rules::Victorian, 1000)] {
        assert!(transcripts(file).len() >= fewest);
        assert_eq!(count_distinct(file, rules), transcripts(file).len());
    }
    let centres = transcripts(victorian).into_iter().map(|line| position_after(&line[..8], Rules::Victorian));
    let centres: HashSet<_> = centres.map(|centre| least_image(&centre)).collect();
    assert_eq!(centres.len(), 2, "both the diagonal start and the side-by-side one");
}

#[test]
fn a_book_is_continued_and_a_file_that_is_no_book_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("book.txt");
    let build = |positions: &str| {
        let args = ["book", "build", "--depth", "3", "--threads", "1", "--hash", "1", "--positions", positions];
        reverses().args(args).arg("--out").arg(&path).assert()
    };
    build("10").success().stdout("The book has 10 positions.\n");
    let first = fs::read_to_string(&path).unwrap();
    let as_notepad_saves_it = format!("\u{feff}{}", first.replace('\n', "\r\n"));
    fs::write(&path, as_notepad_saves_it.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).unwrap();
    build("25").success().stdout("The book has 25 positions.\n");
    let second = fs::read_to_string(&path).unwrap();
    assert_eq!((transcripts(&second).len(), &transcripts(&second)[..11]), (26, &transcripts(&first)[..]));

    fs::write(&path, "notes").unwrap();
    build("10").code(2).stderr(contains("book.txt").and(contains("exists and is not empty")));
    assert_eq!(fs::read_to_string(&path).unwrap(), "notes");
}

#[test]
fn analyze_answers_from_the_book_only_when_it_is_on_and_the_level_remembers_it() {
    let from_book = |flags: &str| {
        let args: Vec<_> = ["analyze", "f5d6", "--depth", "1"].into_iter().chain(flags.split_whitespace()).collect();
        answers(&args, "")[0]["book"] == true
    };
    assert!(from_book("--book on") && from_book("--book on --level 10"));
    assert!(!from_book("") && !from_book("--book on --level 2"));
    let own = "--book tests/fixtures/book-1.txt";
    assert!(from_book(own) && !from_book(&format!("{own} --moves all")));
}

#[test]
fn games_vary_at_every_level_with_or_without_the_book_and_a_seed_repeats_them() {
    let opening = |spec: &str, rules: Rules, seed: u32| {
        let settings = format!("{spec},depth=2,threads=1,hash=1,seed={seed}").parse().unwrap();
        let mut engine = Engine::new(&settings).unwrap();
        let play = |position: Position, _| position.play(engine.choose_move(&position).unwrap()).unwrap();
        least_image(&(0..12).fold(Position::start(rules), play))
    };
    for (spec, rules) in [
        ("level=1", Rules::Modern),
        ("level=10", Rules::Modern),
        ("level=10,book=on", Rules::Modern),
        ("level=10,book=on", Rules::Victorian),
    ] {
        let openings: HashSet<_> = (0..12).map(|seed| opening(spec, rules, seed)).collect();
        assert!(openings.len() >= 4, "{spec}: {}", openings.len());
        assert_eq!(opening(spec, rules, 3), opening(spec, rules, 3));
    }
}

#[test]
fn only_a_level_gives_away_a_disc_to_vary_its_openings() {
    let folder = tempfile::tempdir().unwrap();
    let book = folder.path().join("book.txt");
    fs::write(&book, "reverses book 1\nstart f5:0\nf5 d6:0 f6:-1 f4:-2\n").unwrap();
    let replies = |setting: &str| {
        let settings = format!("{setting},book={},threads=1,hash=1,seed=1", book.display());
        let (mut engine, position) = (Engine::new(&settings.parse().unwrap()).unwrap(), "f5".parse().unwrap());
        (0..100).map(|_| engine.choose_move(&position).unwrap().to_string()).collect::<HashSet<_>>()
    };
    assert_eq!(replies("level=10"), ["d6", "f6"].map(String::from).into());
    assert_eq!(replies("depth=2"), ["d6"].map(String::from).into());
}

#[test]
fn a_packed_book_grows_on_and_stays_packed() {
    let folder = tempfile::tempdir().unwrap();
    let run = |words: &str| reverses().current_dir(&folder).args(words.split(' ')).assert();
    let build = "book build --depth 3 --threads 1 --hash 1 --positions";
    run(&format!("{build} 10 --out book.txt")).success();
    run("book pack book.txt --out book.bin").success().stderr(contains("Packed 10 positions"));
    run(&format!("{build} 25 --out book.bin")).success().stdout("The book has 25 positions.\n");
    let packed = fs::read(folder.path().join("book.bin")).unwrap();
    assert!(packed.starts_with(b"reverses book 2\n"));
    run("book pack book.bin --out copy.bin").success().stderr(contains("Packed 25 positions"));

    fs::write(folder.path().join("book.bin"), &packed[..packed.len() - 1]).unwrap();
    run(&format!("{build} 30 --out book.bin")).code(1).stderr(contains("damaged or cut short"));
}

#[test]
fn a_book_grows_from_a_position_or_along_games_and_books_merge() {
    let folder = tempfile::tempdir().unwrap();
    let run = |words: &str| reverses().current_dir(&folder).args(words.split(' ')).assert();
    let build = |flags: &str| run(&format!("book build --depth 2 --threads 1 --hash 1 {flags}"));
    let is_in = |book: &str, line: &str| {
        answers(&["analyze", line, "--depth", "1", "--book", folder.path().join(book).to_str().unwrap()], "")[0]["book"]
            == true
    };
    fs::write(folder.path().join("games.txt"), "f5f6c4g5\nf5d6c7f3\nc4e3f2c6\n").unwrap();
    build("--out along.txt --along games.txt --positions 5").success();
    assert!(is_in("along.txt", "f5d6c7f3") && !is_in("along.txt", "f5f6"));
    build("--out from.txt --from c4c5f6 --positions 12").success();
    assert!(is_in("from.txt", "f5f4c3") && !is_in("from.txt", "f5d6"));
    run("book merge along.txt from.txt --out both.txt").success().stderr(contains("Merged 15 positions"));
    run("book pack both.txt --out both.bin").success();
    run("book merge both.bin from.txt --out again.bin").success().stderr(contains("Merged 15 positions"));
    assert!(is_in("again.bin", "f5d6c7f3") && is_in("again.bin", "f5f4c3"));

    build("--out none.txt --from e6f4e3f6g5d6e7f5c5").code(2).stderr(contains("--from needs the moves"));
    build("--out none.txt --from f5f4 --along games.txt").code(2).stderr(contains("through any --from"));
    build("--out none.txt --shard 3/2").code(2).stderr(contains("is no shard"));
    assert!(!folder.path().join("none.txt").exists());
}

const OWN_BOOK: [&str; 2] = ["tests/fixtures/book-1.txt", "tests/fixtures/book-2.bin"];

#[test]
fn a_book_of_either_format_gives_its_scores_and_lines_and_a_search_gives_the_rest() {
    for book in OWN_BOOK {
        let best = &answers(&["analyze", "f5", "--book", book, "--moves", "2"], "")[0];
        assert_eq!((&best["book"], &best["nodes"], &best["score"]), (&true.into(), &0.into(), &(-0.5).into()));
        assert_eq!(best["moves"][1]["pv"], serde_json::json!(["d6", "c3"]));

        let all = &answers(&["analyze", "f5d6", "--book", book, "--moves", "all", "--depth", "2"], "")[0];
        let moves = all["moves"].as_array().unwrap();
        let known = moves.iter().filter(|scored| scored["book"] == true);
        let known: Vec<_> = known.map(|scored| format!("{} {}", scored["move"], scored["score"])).collect();
        assert_eq!((known.join(" "), moves.len(), &all["book"]), (r#""c3" 2 "c5" -1"#.into(), 5, &false.into()));
    }
}

#[test]
fn a_damaged_foreign_or_newer_book_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let mut damaged = fs::read(OWN_BOOK[1]).unwrap();
    *damaged.last_mut().unwrap() ^= 1;
    for (bytes, cause) in [
        (&damaged[..], "damaged or cut short"),
        (b"XADEKOOB\x04\x04", "opening book of Edax's"),
        (b"reverses book 3\n", "update reverses"),
        (b"f5d6c3\n", "this is not a book"),
    ] {
        let path = folder.path().join("mine.book");
        fs::write(&path, bytes).unwrap();
        for command in ["analyze", "review"] {
            let run = reverses().args([command, "f5", "--book"]).arg(&path).assert();
            run.code(2).stderr(contains("mine.book").and(contains(cause)));
        }
    }
    reverses().args(["analyze", "--book", "yes"]).assert().code(2).stderr(contains("give on, off or the path"));
    let draughts = reverses().args(["analyze", "--game", "english", "--book", OWN_BOOK[0]]).assert();
    draughts.code(2).stderr(contains("the book is for the game \"reversi\", not english"));
}
