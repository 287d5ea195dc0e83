use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::*;
use crate::notation::Format;
use crate::reversi::Move;

const WHOLE_GAME_FORMATS: [Format; 5] = [Format::Transcript, Format::Ggf, Format::Pgn, Format::Sgf, Format::Json];

/// A random game that is recorded from a random point, with names that try to break out of their fields.
fn game() -> impl Strategy<Value = Record> {
    let name = r#"[a-cé]([\]\[\\"%;(){} b4]|5D|;\)|B\[f5\]){0,6}[zé\]\\]"#;
    let choices = prop::collection::vec(any::<Index>(), 1..80);
    (choices, select(vec![0, 0, 5, 12]), name, name).prop_map(|(choices, unrecorded, black, white)| {
        let mut record = Record::new(Position::start(Rules::Modern));
        for (ply, choice) in choices.iter().enumerate() {
            if ply == unrecorded {
                record = Record::new(*record.last());
            }
            if let legal @ [_, ..] = &record.last().legal_moves()[..] {
                record.push(*choice.get(legal));
            }
        }
        // A transcript can't end on a pass.
        if record.moves().last() == Some(&Move::Pass) {
            record.push(record.last().legal_moves()[0]);
        }
        for (tag, value) in [("Black", &*black), ("White", &white), ("Date", "2026.01.02"), ("Result", "40-24")] {
            record.set_tag(tag, value);
        }
        record
    })
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

proptest! {
    #![proptest_config(crate::notation::seeded())]

    #[test]
    fn games_survive_every_format_that_can_hold_them(games in prop::collection::vec(game(), 1..4)) {
        for format in WHOLE_GAME_FORMATS {
            let text: String = games.iter().map(|game| game.to_text(format).unwrap()).collect();
            let read = entries(&text, None);
            prop_assert_eq!(read.len(), games.len(), "{}", text);
            for (read, game) in read.into_iter().zip(&games) {
                let read = read.unwrap().record;
                prop_assert_eq!((read.start(), read.moves()), (game.start(), game.moves()), "{}", text);
                for tag in ["Black", "White", "Date", "Result"].into_iter().filter(|_| format != Format::Transcript) {
                    prop_assert_eq!(read.tag(tag), game.tag(tag), "{}", text);
                }
            }
        }
        prop_assert_eq!(*only(games[0].to_text(Format::Obf).unwrap()).last(), *games[0].last());
    }

    #[test]
    fn a_file_reads_the_same_however_it_was_saved(mut game in game(), format in select(&WHOLE_GAME_FORMATS[..])) {
        game.set_tag("Black", "Frédéric Müller");
        game.set_tag("White", "José");
        let text = game.to_text(format).unwrap();
        let email = format!("From: Black\n\nHello, see move 3:\n> {}\nThanks\n", text.replace('\n', "\n> "));
        for saved in [
            format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes(),
            text.replace('\n', "\r").into_bytes(),
            text.replace('\n', " \n\n").into_bytes(),
            utf16(&format!("\u{feff}{text}"), u16::to_le_bytes),
            utf16(&format!("\u{feff}{text}"), u16::to_be_bytes),
            email.into_bytes(),
        ] {
            prop_assert_eq!(only(saved), only(&text));
        }
        let latin = encoding_rs::WINDOWS_1252.encode(&text).0.into_owned();
        for (saved, name) in [(utf16(&text, u16::to_le_bytes), "utf-16le"), (latin, "latin1")] {
            let options = crate::notation::ReadOptions { encoding: crate::decode::encoding_named(name).ok(), ..Default::default() };
            let read = Reader::new(Source::with(&saved[..], options), None).next().unwrap();
            prop_assert_eq!(read.unwrap().record, only(&text));
        }
    }

    #[test]
    fn whatever_is_read_from_a_damaged_file_is_a_legal_game(
        game in game(),
        format in select(&WHOLE_GAME_FORMATS[..]),
        damage in prop::collection::vec((any::<Index>(), any::<u8>()), 1..8),
        noise in prop::collection::vec(any::<u8>(), 0..200),
    ) {
        let mut bytes = game.to_text(format).unwrap().into_bytes();
        for (place, byte) in damage {
            *place.get_mut(&mut bytes) = byte;
        }
        for entry in entries(bytes, None).into_iter().chain(entries(noise, None)).flatten() {
            prop_assert!(entry.record.steps().all(|(position, played)| position.play(played).is_ok()));
        }
    }
}
