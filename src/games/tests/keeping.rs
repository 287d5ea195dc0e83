//! Written games with tags, properties, marks and comments added at random. Each must be kept, or warned of.

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::draughts::{self, English, Polish};
use crate::game::Record;
use crate::notation::{self, Format, Losses, Notation, Reader, Source};
use crate::reversi;

/// Where a thing may be added.
#[derive(Clone, Copy, PartialEq)]
enum Spot {
    BetweenGames,
    AmongTags,
    AfterMove,
    AfterResult,
}

/// What to add, with `@` for a number that stands nowhere else; the part that must be found again; and the kinds
/// of loss that may name it in another format.
type Addition = (Spot, &'static str, &'static str, &'static [&'static str]);

const TEXT: &[&str] = &[Losses::TEXT];
const COMMENT: &[&str] = &["comments"];
/// A comment that follows a blank line is text between the games.
const EITHER: &[&str] = &["comments", Losses::TEXT];
const PGN: [Addition; 20] = [
    (Spot::BetweenGames, "\n\nRound w@ of the club's year\n\n", "w@", TEXT),
    (Spot::BetweenGames, "\n\n% 注w@、！\n\n", "注w@、！", TEXT),
    (Spot::AmongTags, "[Tag@ \"w@\"]\n", "w@", &["tags"]),
    (Spot::AmongTags, "[Black \"w@\"]\n", "w@", &["tags"]),
    (Spot::AmongTags, "[Game \"w@\"]\n", "w@", &["tags"]),
    (Spot::AmongTags, "[Rules \"w@\"]\n", "w@", &["tags"]),
    (Spot::AmongTags, "[Format \"w@\"]\n", "w@", &["tags"]),
    (Spot::AmongTags, "; w@\n", "w@", COMMENT),
    (Spot::AmongTags, "{w@\nmore}\n", "w@\nmore", COMMENT),
    (Spot::AfterMove, " {w@ https://example.org/a%20b}", "w@ https://example.org/a%20b", COMMENT),
    (Spot::AfterMove, " {w@\n\n> ｗ、}", "w@\n\n> ｗ、", COMMENT),
    (Spot::AfterMove, " ; a } w@ ｗ\n", "a } w@ ｗ", COMMENT),
    (Spot::AfterMove, " {[%clk @]}", "@", &["times"]),
    (Spot::AfterMove, " $@", "$@", &["marks"]),
    (Spot::AfterMove, " !!!", "!!!", &["marks"]),
    (Spot::AfterMove, " +=", "+=", &["marks"]),
    (Spot::AfterMove, " (?)", "(?)", &["marks"]),
    (Spot::AfterMove, " (w@ was better)", "(w@ was better)", &["variations"]),
    (Spot::AfterResult, " {w@}", "w@", EITHER),
    (Spot::AfterResult, "\n; w@ }\n", "w@ }", EITHER),
];
const PROPERTIES: [Addition; 8] = [
    (Spot::BetweenGames, "\nRound w@ of the club's year\n", "w@", TEXT),
    (Spot::AmongTags, "GN[w@]", "w@", &["tags"]),
    (Spot::AmongTags, "PB[w@]", "w@", &["tags"]),
    (Spot::AmongTags, "LONGKEY[w@][second@]", "second@", &["tags"]),
    (Spot::AmongTags, "C[w@]", "w@", COMMENT),
    (Spot::AfterMove, "C[w@ } 、]", "w@ } 、", COMMENT),
    (Spot::AfterMove, "LB[aa:w@]", "aa:w@", &["properties", "comments"]),
    (Spot::AfterMove, "XY[w@]", "w@", &["properties", "comments"]),
];

/// A random game in `format`, cut at each spot.
fn pieces<G: Notation>(format: Format, random: &mut ChaCha8Rng) -> Vec<(String, Spot)> {
    let mut record = Record::new(G::start(G::Rules::default()));
    for _ in 0..random.random_range(1..12) {
        record.last().legal_moves().choose(random).into_iter().for_each(|&played| record.push(played));
    }
    record.tags = [("Black", "Ann"), ("Site", "Here")].map(|(name, value)| (name.into(), value.into())).into();
    let mut text = String::new();
    notation::write(&record, format, &mut text).unwrap();
    let is_pgn = matches!(format, Format::Pgn | Format::Pdn);
    let (tag_end, move_end) = if is_pgn { ("\"]\n", "") } else { ("]", "]") };
    let tags = ["Ann", "Here"].map(|value| (format!("{value}{tag_end}"), Spot::AmongTags));
    let mut ends: Vec<_> = tags.into();
    ends.sort_by_key(|(end, _)| text.find(end));
    let moves = record.steps().map(|(position, played)| (position.format_move(played) + move_end, Spot::AfterMove));
    ends.extend(moves.chain(is_pgn.then(|| ("*".into(), Spot::AfterResult))));
    let mut rest = text.as_str();
    let mut pieces = vec![(String::new(), Spot::BetweenGames)];
    for (end, spot) in ends {
        let set_up = if spot == Spot::AfterMove {
            rest.find("PL[").or(rest.find("\n\n").filter(|&at| at + 2 < rest.len()))
        } else {
            None
        };
        let from = set_up.unwrap_or(0);
        let piece;
        (piece, rest) = rest.split_at(from + rest[from..].find(&end).unwrap() + end.len());
        pieces.push((piece.into(), spot));
    }
    pieces.push((rest.into(), Spot::BetweenGames));
    pieces
}

/// The games of `text` in `format`, their moves, and what was left out.
fn converted<G: Notation>(text: &str, format: Format) -> (String, Vec<String>, Losses) {
    let (mut out, mut games, mut losses) = (String::new(), Vec::new(), Losses::default());
    let mut reader = Reader::<G>::new(Source::new(text.as_bytes(), None), None);
    for reading in reader.by_ref() {
        let reading = reading.unwrap_or_else(|error| panic!("{error} in\n{text}"));
        notation::write_whole(&reading, format, &mut out, &mut losses).unwrap();
        games.push(reading.record.transcript());
    }
    let (after, from) = reader.take_text_after();
    notation::write_text(&after, from, format, &mut out, &mut losses);
    (out, games, losses)
}

fn check<G: Notation>(format: Format, additions: &[Addition]) {
    for seed in 0..150 {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let (mut plain, mut text, mut added) = (String::new(), String::new(), Vec::new());
        for (piece, spot) in [pieces::<G>(format, &mut random), pieces::<G>(format, &mut random)].concat() {
            plain += &piece;
            text += &piece;
            let fitting: Vec<_> = additions.iter().filter(|addition| addition.0 == spot).collect();
            while random.random_bool(0.3) {
                let (&&(_, written, wanted, kinds), number) =
                    (fitting.choose(&mut random).unwrap(), (7000 + added.len()).to_string());
                text += &written.replace('@', &number);
                added.push((wanted.replace('@', &number), kinds));
            }
        }
        let (same, games, losses) = converted::<G>(&text, format);
        assert_eq!(games, converted::<G>(&plain, format).1, "{text}");
        assert!(
            losses.is_empty() && added.iter().all(|(wanted, _)| same.contains(wanted)),
            "{text}\ngave\n{same}\n{losses}"
        );
        assert_eq!(converted::<G>(&same, format).0, same, "{text}");
        for &other in G::FORMATS.iter().chain([&Format::Json]) {
            let (out, _, losses) = converted::<G>(&text, other);
            // PGN puts a `;` before each line of some comments.
            let (out, warning) = (out.replace("\n; ", "\n").replace("\n;\n", "\n\n"), losses.to_string());
            for (wanted, kinds) in &added {
                assert!(
                    out.contains(wanted) || kinds.iter().any(|kind| warning.contains(kind)),
                    "{wanted}: {text}\ngave\n{out}"
                );
            }
        }
    }
}

#[test]
fn pgn_keeps_all_that_is_added_and_other_formats_keep_it_or_warn() {
    check::<reversi::Position>(Format::Pgn, &PGN);
}

#[test]
fn pdn_does_too() {
    check::<draughts::Position<English>>(Format::Pdn, &PGN);
    check::<draughts::Position<Polish>>(Format::Pdn, &PGN);
}

#[test]
fn sgf_and_ggf_do_too() {
    check::<reversi::Position>(Format::Sgf, &PROPERTIES);
    check::<reversi::Position>(Format::Ggf, &PROPERTIES);
}
