//! Written games of every kind, damaged as people damage them. None may come out shorter without a word.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::draughts::{self, English, Polish};
use crate::game::Record;
use crate::notation::{self, Format, Notation, Reader, Source};
use crate::reversi;

#[derive(Clone, Debug)]
enum Damage {
    StrayWord(&'static str),
    OtherSeparator(&'static str),
    SplitLine,
    DroppedMove,
}

fn damage() -> impl Strategy<Value = Damage> {
    prop_oneof![
        select(&["oops", "then", "OOPS", "Black", "so", "ふむ", "my mistake"][..]).prop_map(Damage::StrayWord),
        select(&[";", "; ", " ; ", ",", ", ", "\t", "|", "/", "-", ":", "."][..]).prop_map(Damage::OtherSeparator),
        Just(Damage::SplitLine),
        Just(Damage::DroppedMove),
    ]
}

fn random_game<G: Notation>(choices: &[Index]) -> Record<G> {
    let mut record = Record::new(G::start(G::Rules::default()));
    for choice in choices {
        if let legal @ [_, ..] = &record.last().legal_moves()[..] {
            record.push(*choice.get(legal));
        }
    }
    record
}

fn spelt<G: Notation>(record: &Record<G>) -> Vec<String> {
    let played = record.steps().filter(|(position, _)| position.forced_pass().is_none());
    played.map(|(position, played)| position.format_move(played)).collect()
}

/// The game in each format that holds its moves, and as people type it.
fn writings<G: Notation>(record: &Record<G>) -> Vec<String> {
    let formats = G::FORMATS.iter().filter(|format| !matches!(format, Format::Obf | Format::Sheet));
    let written = formats.chain([&Format::Json]).map(|&format| {
        let mut text = String::new();
        notation::write(record, format, &mut text).unwrap();
        text
    });
    let moves = spelt(record);
    let pairs: Vec<String> = (1..).zip(moves.chunks(2)).map(|(n, pair)| format!("{n}. {}", pair.join(" "))).collect();
    let table = format!("name,moves,note\nA,{},x", moves.join(" "));
    written.chain([moves.join(" "), moves.join("\n"), pairs.join(" "), pairs.join("\n"), table]).collect()
}

/// `text` damaged at one of its `moves`, and the moves that it then says.
fn damaged(text: &str, moves: &[String], damage: &Damage, at: Index) -> (String, Vec<String>) {
    let (index, mut said) = (at.index(moves.len()), moves.to_vec());
    // The moves follow the board, in the formats that have one.
    let mut end = ["PL[", "BO[", "\"moves\""].iter().find_map(|mark| text.find(mark)).unwrap_or(0);
    for spelt in &moves[..=index] {
        end += text[end..].find(spelt).unwrap() + spelt.len();
    }
    let (before, after) = text.split_at(end - moves[index].len());
    // In GGF and SGF the damage falls between the properties.
    let between = before.strip_suffix("B[").or(before.strip_suffix("W[")).unwrap_or(before);
    let rest = &text[between.len()..];
    let text = match damage {
        Damage::StrayWord(word) => format!("{between} {word} {rest}"),
        Damage::OtherSeparator(mark) if index > 0 => {
            format!("{}{mark}{rest}", between.trim_end_matches([' ', '\n', ';']))
        }
        Damage::OtherSeparator(_) => text.into(),
        Damage::SplitLine => format!("{between}\n{rest}"),
        Damage::DroppedMove => format!("{before}{}", &after[said.remove(index).len()..]),
    };
    (text, said)
}

fn check<G: Notation>(choices: &[Index], damage: &Damage, at: Index) {
    let game = random_game::<G>(choices);
    let moves = spelt(&game);
    for text in writings(&game) {
        let (text, said) = damaged(&text, &moves, damage, at);
        let mut reader = Reader::<G>::new(Source::new(text.as_bytes(), None), None);
        let read: Result<Vec<_>, _> = reader.by_ref().collect();
        let Ok(read) = read else { continue };
        let is_warned_of = read.iter().any(|reading| !reading.notes.is_empty()) || !reader.take_notes().is_empty();
        // Lines that are each a game say just that.
        let played: Vec<String> = read.iter().flat_map(|reading| spelt(&reading.record)).collect();
        assert!(played == said || is_warned_of || read.is_empty(), "{text}\ngave {played:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, max_shrink_iters: 20, ..notation::seeded() })]

    #[test]
    fn a_damaged_game_is_read_whole_or_refused(
        choices in prop::collection::vec(any::<Index>(), 2..40),
        damage in damage(),
        at in any::<Index>(),
    ) {
        check::<reversi::Position>(&choices, &damage, at);
        check::<draughts::Position<English>>(&choices, &damage, at);
        check::<draughts::Position<Polish>>(&choices, &damage, at);
    }
}
