//! What the fuzzers in `fuzz/` call. No part of the public API.

use crate::dominoes::knowledge::EVERY_TURN;
use crate::dominoes::notation::{self as domino_notation, Item, Wanted};
use crate::dominoes::rules::Variant;
use crate::draughts::{self, English, Polish};
use crate::game::variations::{GameTree, NodeId};
use crate::notation::{self, Format, Notation, Reader, Reading, Source};
use crate::reversi;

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
        lines.flat_map(|lines| domino_notation::Reader::new(lines, wanted)).filter_map(|(_, item)| item.ok()).collect()
    };
    let tables = Variant::ALL.into_iter().flat_map(|variant| [(variant, None), (variant, Some(2))]);
    for item in tables.flat_map(|(variant, seats)| read(bytes, Wanted { variant: Some(variant), seats, target: None }))
    {
        match item {
            Item::Position(known) => {
                let position = known.worlds(EVERY_TURN).position(0);
                assert!(
                    known.worlds(EVERY_TURN).count() > 0 && (position.is_over() || position.turns() == known.turns())
                );
            }
            Item::Match(record) => {
                let mut text = String::new();
                domino_notation::write_record(&record, &mut text);
                domino_notation::write_json(&record, &mut text);
                let is_same = |again: &&Item| matches!(again, Item::Match(again) if again.last().hands().eq(record.last().hands()));
                assert_eq!(read(text.as_bytes(), Wanted::default()).iter().filter(is_same).count(), 2, "{text}");
            }
        }
    }
}

/// Panics unless every game that is read comes back the same from each format that takes it.
fn exercise<G: Notation>(bytes: &[u8]) {
    let mut source = Source::new(bytes, None);
    source.find_game(|head| Source::is_about::<G>(head).then_some(()));
    for reading in Reader::<G>::new(source, None).flatten() {
        G::FORMATS.iter().chain([&Format::Json]).for_each(|&format| check_round_trip(&reading, format));
    }
}

/// Each move of `tree`, with how many follow it and how many words are said of it.
fn outline<G: Notation>(tree: &GameTree<G>) -> Vec<String> {
    let (mut outline, mut nodes) = (Vec::new(), vec![NodeId::ROOT]);
    while let Some(node) = nodes.pop() {
        let played = tree.arrival(node).map(|(_, played)| played);
        outline.push(format!(
            "{played:?} {} {}",
            tree.children(node).len(),
            tree.comment(node).split_whitespace().count()
        ));
        nodes.extend(tree.children(node));
    }
    outline
}

fn check_round_trip<G: Notation>(Reading { record, tree, .. }: &Reading<G>, format: Format) {
    let mut text = String::new();
    let tree = tree.as_deref().filter(|_| format.holds_trees());
    let written = match tree {
        Some(tree) => notation::write_tree(&record.tags, tree, format, &mut text),
        None => notation::write(record, format, &mut text),
    };
    if written.is_err() {
        return;
    }
    let read: Vec<_> = Reader::<G>::new(Source::new(text.as_bytes(), None), Some(record.start().rules())).collect();
    let [Ok(again)] = &read[..] else { panic!("{text} gave {read:?}") };
    let (start, moves) = match format {
        Format::Obf => (record.last(), String::new()),
        _ => (record.start(), record.transcript()),
    };
    assert_eq!((again.record.start().to_string(), again.record.transcript()), (start.to_string(), moves), "{text}");
    if let Some(tree) = tree {
        let again = again.tree.as_deref().cloned().unwrap_or_else(|| GameTree::new(&again.record));
        assert_eq!(outline(&again), outline(tree), "{text}");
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
