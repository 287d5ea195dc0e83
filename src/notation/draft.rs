//! A game that is being written, with a tally of the parts written so far.
//!
//! A writer gets tags, notes and variations only by taking them from the draft, and whatever is left at the end is
//! reported as lost. So no format needs a list of what it can't hold, and a new kind of note is never lost silently.

use std::collections::HashSet;

use smallvec::{SmallVec, smallvec};

use super::format::Format;
use super::losses::Losses;
use super::reading::{Provenance, StatedScore};
use crate::game::notes::{Note, Place};
use crate::game::variations::{GameTree, NodeId};
use crate::game::{Game, Record};
use crate::text::{acts_on_terminal, is_plain};

/// Values that programs put in a tag when they have nothing to say.
const PLACEHOLDERS: [&str; 5] = ["", "?", "-", "*", "????.??.??"];

pub(crate) struct Draft<'a, G: Game> {
    /// Use this for the moves only. A tag that is read from it directly still counts as lost.
    pub(crate) record: &'a Record<G>,
    tree: Option<&'a GameTree<G>>,
    /// Set only if the game was read from the format that is being written.
    pub(crate) own_source: Option<&'a Provenance>,
    first_number: Option<u32>,
    stated: &'a [StatedScore<G::Move>],
    taken_tags: SmallVec<[bool; 16]>,
    taken_notes: HashSet<(NodeId, usize)>,
    takes_variations: bool,
}

impl<'a, G: Game> Draft<'a, G> {
    pub(super) fn of_record(record: &'a Record<G>) -> Self {
        Self {
            record,
            tree: None,
            own_source: None,
            first_number: None,
            stated: &[],
            taken_tags: smallvec![false; record.tags.len()],
            taken_notes: HashSet::new(),
            takes_variations: false,
        }
    }

    pub(super) fn of_reading(reading: &'a super::reading::Reading<G>, format: Format) -> Self {
        Self {
            tree: reading.tree.as_deref(),
            own_source: Some(&reading.source).filter(|source| source.format == Some(format)),
            first_number: reading.source.first_number,
            stated: &reading.stated,
            ..Self::of_record(&reading.record)
        }
    }

    /// The first tag of that name.
    pub(crate) fn take_tag(&mut self, name: &str) -> Option<&'a str> {
        let index = self.record.tags.iter().position(|(own, _)| own == name)?;
        self.taken_tags[index] = true;
        Some(&self.record.tags[index].1)
    }

    /// Offers each remaining tag to `write`, which returns whether it wrote the tag.
    pub(crate) fn take_tags(&mut self, mut write: impl FnMut(&'a str, &'a str) -> bool) {
        for ((name, value), taken) in self.record.tags.iter().zip(&mut self.taken_tags) {
            *taken = *taken || write(name, value);
        }
    }

    /// The tree, if the game has notes or variations. The caller must write all its variations.
    pub(crate) fn take_variations(&mut self) -> Option<&'a GameTree<G>> {
        self.takes_variations = true;
        self.tree
    }

    /// The nodes of the main line, from the root. Empty if there is no tree.
    pub(crate) fn main_line(&self) -> impl Iterator<Item = NodeId> + use<'a, G> {
        self.tree.into_iter().flat_map(|tree| tree.line_from(NodeId::ROOT))
    }

    /// Offers each remaining note of `node` to `write`, which returns whether it wrote the note.
    pub(crate) fn take_notes(&mut self, node: NodeId, mut write: impl FnMut(Place, &'a Note) -> bool) {
        for (index, (place, note)) in self.tree.into_iter().flat_map(|tree| tree.notes(node)).enumerate() {
            if !self.taken_notes.contains(&(node, index)) && write(*place, note) {
                self.taken_notes.insert((node, index));
            }
        }
    }

    /// The number of the first move, if the record starts in mid-game.
    pub(crate) fn take_first_number(&mut self) -> Option<u32> {
        self.first_number.take()
    }

    /// The scores that a problem file gave.
    pub(crate) fn take_stated_scores(&mut self) -> &'a [StatedScore<G::Move>] {
        std::mem::take(&mut self.stated)
    }

    /// Adds all that was not taken to `losses`.
    pub(super) fn finish(self, losses: &mut Losses) {
        for ((name, value), taken) in self.record.tags.iter().zip(&self.taken_tags) {
            match taken {
                true => check_controls(value, losses),
                false if PLACEHOLDERS.contains(&value.trim()) => {}
                false => losses.add_named("tags", name),
            }
        }
        self.first_number.iter().for_each(|_| losses.add("move numbers"));
        self.stated.iter().for_each(|_| losses.add("scores"));
        let Some(tree) = self.tree else { return };
        for node in tree.nodes() {
            if tree.children(node).len() > 1 && !self.takes_variations {
                losses.add("variations");
            }
            for (index, (_, note)) in tree.notes(node).iter().enumerate() {
                match self.taken_notes.contains(&(node, index)) {
                    true => check_controls(note.text().unwrap_or_default(), losses),
                    false => add_note(note, losses),
                }
            }
        }
    }
}

/// Reports control characters as lost, since no format is written with characters that could act on a terminal.
fn check_controls(text: &str, losses: &mut Losses) {
    if !is_plain(text) && text.contains(|c: char| acts_on_terminal(c) && !c.is_whitespace()) {
        losses.add("control characters");
    }
}

fn add_note(note: &Note, losses: &mut Losses) {
    match note {
        Note::Comment(_) => losses.add("comments"),
        Note::Mark(mark) => losses.add_named("marks", mark),
        Note::Unplayable(..) => losses.add("variations"),
        Note::Command { name, value } => match name.as_str() {
            "eval" => losses.add("scores"),
            "emt" | "clk" => losses.add("times"),
            "sgf" | "ggf" => losses.add_named("properties", value.split(' ').next().unwrap_or_default()),
            _ => losses.add_named("commands", name),
        },
    }
}
