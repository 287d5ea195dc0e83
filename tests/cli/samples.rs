//! Other programs' real files, held against an independent reading of them.

use std::fs;
use std::path::PathBuf;

use reverses::{Colour, Format, Move, Position, Record, Rules, read_games};
use serde_json::Value;

use crate::reverses;

const POSITION_FILES: [(&str, usize); 11] = [
    ("positions/zebra-ffotest.scr", 21),
    ("positions/end40.pos", 1),
    ("positions/ntest-solver12.txt", 112),
    ("positions/flippy-13-14.txt", 50),
    ("positions/edax-diagram.txt", 1),
    ("problems/fforum-1-19.obf", 19),
    ("problems/fforum-20-39.obf", 20),
    ("problems/fforum-40-59.obf", 20),
    ("problems/fforum-60-79.obf", 20),
    ("problems/hard-20.obf", 276),
    ("problems/hard-30.obf", 289),
];

fn sample(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "../shared/samples", name].iter().collect()
}

fn read(bytes: &[u8]) -> Vec<Result<Record, String>> {
    read_games(bytes).map(|game| game.map_err(|error| error.to_string())).collect()
}

fn games(name: &str) -> Vec<Result<Record, String>> {
    read(&fs::read(sample(name)).unwrap())
}

fn expected_rows() -> Vec<Vec<String>> {
    let table = fs::read_to_string(sample("expected.tsv")).unwrap();
    let rows: Vec<_> = table.lines().skip(1).map(|row| row.split('\t').map(String::from).collect()).collect();
    assert!(rows.len() >= 23);
    rows
}

fn as_json(name: &str) -> Vec<Value> {
    let run = reverses().arg("convert").arg(sample(name)).args(["--to", "json"]).assert().success();
    serde_json::Deserializer::from_slice(&run.get_output().stdout).into_iter().map(Result::unwrap).collect()
}

/// The `first_` columns of `expected.tsv`.
fn described(game: &Record) -> [String; 5] {
    let last = game.last();
    let passes = game.moves().windows(2).filter(|pair| pair[0] == Move::Pass).count();
    let is_standard = *game.start() == Position::start(Rules::Modern);
    [
        game.transcript(),
        format!("{}-{}", last.count(Colour::Black), last.count(Colour::White)),
        if last.outcome().is_some() { "yes" } else { "no" }.into(),
        passes.to_string(),
        if is_standard { "standard".into() } else { game.start().to_string() },
    ]
}

#[test]
#[ignore = "needs ../shared"]
fn every_file_of_games_reads_as_expected() {
    for row in expected_rows() {
        let (name, games) = (&row[0], games(&row[0]));
        let is_small_board = row[6].len() == 16 + " X".len();
        match &games[0] {
            Ok(first) => assert_eq!(described(first), row[2..7], "{name}"),
            Err(error) => assert!(is_small_board && error.contains("size \"4\""), "{name}: {error}"),
        }
        assert!(games[1..].iter().all(Result::is_ok), "{name}: {games:?}");
        let unfinished = games.iter().flatten().filter(|game| game.last().outcome().is_none()).count();
        assert_eq!([&games.len().to_string(), &unfinished.to_string()], [&row[1], &row[7]], "{name}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn every_file_of_positions_reads_as_its_source_says() {
    for (name, count) in POSITION_FILES {
        let games = games(name);
        assert_eq!(games.len(), count, "{name}");
        assert!(games.iter().all(|game| game.as_ref().is_ok_and(|game| game.moves().is_empty())), "{name}: {games:?}");
    }
    let first = |name| games(name).remove(0).unwrap().last().to_string();
    assert_eq!(
        first("positions/edax-diagram.txt"),
        "-----------XOO----XXOOO--OXXOOO--XXXXXX-----XX-X----OX---------- O"
    );
    assert_eq!(first("positions/end40.pos"), first("problems/fforum-40-59.obf"));
    assert_eq!(first("positions/ntest-solver12.txt"), format!("{}-- O", "O".repeat(62)));
    assert!(games("positions/flippy-13-14.txt")[1].as_ref().is_ok_and(|game| game.last().to_move() == Colour::White));
}

#[test]
#[ignore = "needs ../shared"]
fn wthor_agrees_with_its_conversions_and_keeps_its_oddities() {
    // One player of 1983 has another name in the conversion.
    for (archive, conversion, keys) in [
        ("WTH_1977.wtb", "wthor-1977.pgn", &["black", "white", "date", "result", "moves"][..]),
        ("WTH_1983.wtb", "wthor-1983.pgn", &["date", "result", "moves"]),
    ] {
        let facts = |name: String| -> Vec<_> {
            as_json(&name).iter().map(|game| keys.iter().map(|&key| game[key].clone()).collect::<Vec<_>>()).collect()
        };
        assert_eq!(facts(format!("wthor/{archive}")), facts(format!("pgn/{conversion}")));
    }
    for (name, number, discs, result) in [
        ("wthor/WTH_1980.wtb", 75, [0, 48], "0-64"),
        ("wthor/WTH_1983.wtb", 20, [24, 27], "41-23"),
        ("wthor/WTH_2020.wtb", 343, [31, 31], "32-32"),
    ] {
        let game = &as_json(name)[number - 1];
        assert_eq!((&game["discs"], &game["result"]), (&discs.into(), &result.into()));
    }
}

#[test]
#[ignore = "needs ../shared"]
fn every_text_file_reads_the_same_however_it_is_saved() {
    let names =
        expected_rows().into_iter().map(|mut row| row.remove(0)).chain(POSITION_FILES.map(|(name, _)| name.into()));
    for name in names.filter(|name| !name.starts_with("wthor")) {
        let text = fs::read_to_string(sample(&name)).unwrap().replace('\r', "");
        let wide = |c: char| if c.is_ascii_graphic() { char::from_u32(c as u32 + 0xfee0).unwrap() } else { c };
        let utf16 = |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect();
        let latin = [b"R\xe9sultats\n", text.as_bytes()].concat();
        let email = format!("Subject: b2?\n\nHello,\n\n> {}\n\nThanks\n-- \nBlack\n", text.replace('\n', "\n> "));
        let texts = [
            format!("\u{feff}{}", text.replace('\n', "\r\n")),
            text.replace('\n', "\r"),
            text.replace('\n', "\n\n"),
            text.chars().map(wide).collect(),
            format!("Club games, 2026\n{text}"),
            email,
        ];
        let sound = |bytes: &[u8]| read(bytes).into_iter().map(Result::ok).collect::<Vec<_>>();
        let saved =
            texts.map(String::into_bytes).into_iter().chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), latin]);
        for (way, bytes) in saved.enumerate() {
            assert!(sound(&bytes) == sound(text.as_bytes()), "{name}, saved in way {way}");
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn every_game_survives_each_format() {
    for row in expected_rows() {
        let games: Vec<Record> = games(&row[0]).into_iter().flatten().collect();
        for format in [Format::Transcript, Format::Ggf, Format::Pgn, Format::Sgf, Format::Json] {
            let text: String = games.iter().map(|game| game.to_text(format).unwrap()).collect();
            let again = read(text.as_bytes());
            assert_eq!(again.len(), games.len(), "{} as {format:?}", row[0]);
            for (again, game) in again.into_iter().map(Result::unwrap).zip(&games) {
                assert_eq!(described(&again), described(game), "{} as {format:?}", row[0]);
                for tag in ["Black", "White"].into_iter().filter(|_| format != Format::Transcript) {
                    assert_eq!(again.tag(tag), game.tag(tag), "{} as {format:?}", row[0]);
                }
            }
        }
    }
}

#[test]
#[ignore = "needs ../shared/samples"]
fn every_name_of_an_opening_is_in_zebras_list_for_the_same_position() {
    let list = fs::read_to_string(sample("transcripts/zebra-openings.txt")).unwrap().to_lowercase();
    let mut agreed = 0;
    for (moves, names) in list.lines().filter_map(|line| line.split_once(' ')) {
        let name_after = |moves: &str| {
            let run = reverses().args(["analyze", moves, "--depth", "0", "--json"]).assert().success();
            let answer: Value = serde_json::from_slice(&run.get_output().stdout).unwrap();
            answer["opening"].as_str().map(str::to_lowercase)
        };
        // A line keeps its last name, so only a new name is this position's own.
        if let Some(ours) =
            name_after(moves).filter(|ours| name_after(&moves[..moves.len() - 2]).as_ref() != Some(ours))
        {
            assert!(
                names.split('/').any(|name| name.trim().replace(" opening", "").replace(" variation", "") == ours),
                "{moves}: {ours}"
            );
            agreed += 1;
        }
    }
    assert_eq!(agreed, include_str!("../../openings/names.txt").lines().filter(|line| !line.starts_with('#')).count());
}
