//! What the fuzzers in `fuzz/` call. No part of the public API.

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

    proptest! {
        #![proptest_config(ProptestConfig { cases: 2000, ..crate::notation::seeded() })]

        #[test]
        fn jumbled_fragments_are_refused_or_survive(parts in prop::collection::vec(prop::sample::select(fragments()), 0..24)) {
            reversi(parts.concat().as_bytes());
            draughts(parts.concat().as_bytes());
        }
    }
}
