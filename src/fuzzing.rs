//! What the fuzzers in `fuzz/` call. No part of the public API.

use std::collections::HashSet;

use crate::dominoes::knowledge::EVERY_TURN;
use crate::dominoes::notation::{self as domino_notation, Item, PartialRules};
use crate::dominoes::rules::Variant;
use crate::draughts::{self, English, Polish};
use crate::game::notes::Note;
use crate::notation::{self, Format, Losses, Notation, ReadOptions, Reader, Reading, Source};
use crate::reversi;
use crate::text::printable;

/// Reads `bytes` as Reversi, in any format.
pub fn reversi(bytes: &[u8]) {
    exercise::<reversi::Position>(bytes);
}

/// Reads `bytes` as each kind of draughts.
pub fn draughts(bytes: &[u8]) {
    exercise::<draughts::Position<English>>(bytes);
    exercise::<draughts::Position<Polish>>(bytes);
}

/// Reads `bytes` as each domino game. Panics unless a match that is read comes back the
/// same from both formats, and some deal fits a position.
pub fn dominoes(bytes: &[u8]) {
    let read = |bytes: &[u8], wanted| -> Vec<Item> {
        let lines = Source::new(bytes, None).into_lines().into_iter();
        lines.flat_map(|lines| domino_notation::Reader::new(lines, wanted)).flatten().collect()
    };
    let tables = Variant::ALL.into_iter().flat_map(|variant| [(variant, None), (variant, Some(2))]);
    for item in
        tables.flat_map(|(variant, seats)| read(bytes, PartialRules { variant: Some(variant), seats, target: None }))
    {
        match item {
            Item::Position(known) => {
                let position = known.determinizations(EVERY_TURN).position(0);
                assert!(
                    known.determinizations(EVERY_TURN).count() > 0
                        && (position.is_over() || position.turns() == known.turns())
                );
            }
            Item::Match(record) => {
                let mut text = String::new();
                domino_notation::write_record(&record, &mut text);
                domino_notation::write_json(&record, &mut text);
                let is_same = |again: &&Item| matches!(again, Item::Match(again) if again.last().hands().eq(record.last().hands()));
                assert_eq!(read(text.as_bytes(), PartialRules::default()).iter().filter(is_same).count(), 2, "{text}");
            }
        }
    }
}

/// Panics unless every game that is read comes back the same from each format that takes it, with its
/// variations, marks and comments or a warning of them.
fn exercise<G: Notation>(bytes: &[u8]) {
    let mut source = Source::new(bytes, None);
    source.find_game(|head| Source::is_about::<G>(head).then_some(()));
    for reading in Reader::<G>::new(source, None).flatten() {
        G::FORMATS.iter().chain([&Format::Json]).for_each(|&format| check_round_trip(&reading, format));
    }
}

/// Each move of `game` with how many follow it, and each mark and each word of its comments, with the kind that `Losses` would name.
fn inventory<G: Notation>(game: &Reading<G>) -> (Vec<String>, Vec<(&'static str, String)>) {
    let (tree, mut items) = (game.to_tree(), Vec::new());
    let step = |node| format!("{:?} {}", tree.arrival(node).map(|(_, played)| played), tree.children(node).len());
    for (_, note) in tree.nodes().flat_map(|node| tree.notes(node)) {
        match note {
            Note::Comment(text) => items.extend(text.split_whitespace().map(|word| ("comments", printable(word)))),
            Note::Mark(mark) => {
                items.push(("marks", note.mark_number().map_or(mark.clone(), |number| number.to_string())))
            }
            Note::Command { .. } | Note::Unplayable(..) => {}
        }
    }
    (tree.nodes().map(step).collect(), items)
}

fn check_round_trip<G: Notation>(reading: &Reading<G>, format: Format) {
    let (mut text, mut losses, record) = (String::new(), Losses::default(), &reading.record);
    // Prose that was read as such in its own place need not be so at the head of a file.
    let mut reading = reading.clone();
    reading.source.text_before.clear();
    if notation::write_whole(&reading, format, &mut text, &mut losses).is_err() {
        return;
    }
    let source = Source::of_text(text.clone(), ReadOptions::default());
    let read: Vec<_> = Reader::<G>::new(source, Some(record.start().rules())).collect();
    let [Ok(again)] = &read[..] else { panic!("{text} gave {read:?}") };
    let (start, moves) = match format {
        Format::Obf => (record.last(), String::new()),
        _ => (record.start(), record.transcript()),
    };
    assert_eq!((again.record.start().to_string(), again.record.transcript()), (start.to_string(), moves), "{text}");
    let ((outline, items), (outline_again, kept)) = (inventory(&reading), inventory(again));
    if format.supports_variations() && reading.tree.is_some() {
        assert_eq!(outline_again, outline, "{text}");
    }
    let (warning, kept) = (losses.to_string(), kept.into_iter().collect::<HashSet<_>>());
    for item @ (kind, word) in &items {
        // A comment that looks like commands is read back as those.
        let is_kept = kept.contains(item) || *kind == "comments" && text.contains("[%");
        assert!(is_kept || warning.contains(kind), "{word} of the {kind} is not in {text}");
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// Pieces of every format.
    fn fragments() -> Vec<&'static str> {
        let spelt = "(;|;)|(|)|GM[2]|GM[Othello]|B[f5]|;W[df]|AB[aa:cc]|RE[|]|[|\\|\"|[Black \"|\"]|{|}|{\"moves\":|\
                     f5|d6|c3|pass|--|1.|2. | |\n|\r|*|1-0|XO------|--------| X|; C1:+2|é|\u{ff46}|\
                     11-15|22-18|32-28|15x22|W:W18,K20:B1-3|[GameType \"21\"]|id,moves\n|,|;|C[a]|$1|!|c3-d4";
        spelt.split('|').collect()
    }

    #[test]
    fn domino_files_with_any_word_changed_are_refused_or_survive() {
        let seeds = [include_str!("../fuzz/seeds/dominoes/positions"), include_str!("../fuzz/seeds/dominoes/record")];
        for words in seeds.map(|seed| seed.split(' ').collect::<Vec<_>>()) {
            for (at, other) in (0..words.len()).zip(["", "go", "6-6", "4-4+4-1", "6-4*", "/", "\n"].iter().cycle()) {
                dominoes([&words[..at], &[other], &words[at + 1..]].concat().join(" ").as_bytes());
            }
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 2000, ..crate::notation::seeded() })]

        #[test]
        fn jumbled_fragments_are_refused_or_survive(parts in prop::collection::vec(prop::sample::select(fragments()), 0..24)) {
            reversi(parts.concat().as_bytes());
            draughts(parts.concat().as_bytes());
        }
    }
}
