//! A parsed record, with its variations and details of its source.

use std::ops::Range;

use super::error::RecordError;
use super::format::Format;
use super::losses::Losses;
use crate::decode::{Damage, Encoding};
use crate::game::Game;
use crate::game::Record;
use crate::game::variations::{GameTree, NodeId};

/// One record of a file, as it was read. A position is a game without moves.
#[derive(Clone, Debug)]
pub(crate) struct Reading<G: Game> {
    pub(crate) record: Record<G>,
    /// The game tree, with notes and variations, whose main line is `record`. `None` for the usual game that has
    /// neither.
    pub(crate) tree: Option<Box<GameTree<G>>>,
    /// The moves that were cut off the record, if only its beginning was asked for.
    pub(crate) sequel: Vec<G::Move>,
    /// The exact scores that a problem file gives for the last position.
    pub(crate) stated: Vec<StatedScore<G::Move>>,
    /// What the user should know about how the record was read.
    pub(crate) notes: Vec<String>,
    pub(crate) source: Provenance,
}

/// How a record was written in its file.
#[derive(Clone, Debug, Default)]
pub(crate) struct Provenance {
    /// PGN, PDN, SGF or GGF. `None` for a format that can be read but not written back, such as a table's row.
    pub(crate) format: Option<Format>,
    /// Tags and properties whose meaning the record holds, such as `FEN` and `RE`, as they were written.
    pub(crate) settings: Vec<(String, String)>,
    /// The number of the first move, if the record starts in mid-game.
    pub(crate) first_number: Option<u32>,
    /// Whether the record had an explicit pass, in a format that may leave passes out.
    pub(crate) has_passes: bool,
    /// The text between the previous record and this one.
    pub(crate) text_before: String,
    /// What the reader skipped, which is therefore lost in every output format.
    pub(crate) unread: Losses,
    /// The record's byte range in the decoded text.
    pub(crate) span: Range<usize>,
    /// What the text was decoded from.
    pub(crate) encoding: Option<&'static Encoding>,
    /// Set if the file so far has had bytes that could not be decoded.
    pub(crate) damage: Option<Damage>,
}

impl<G: Game> From<Record<G>> for Reading<G> {
    fn from(record: Record<G>) -> Self {
        let source = Provenance::default();
        Self { record, tree: None, sequel: Vec::new(), stated: Vec::new(), notes: Vec::new(), source }
    }
}

impl<G: Game> Reading<G> {
    pub(crate) fn noting(mut self, note: Option<impl Into<String>>) -> Self {
        self.notes.extend(note.map(Into::into));
        self
    }

    /// The game tree, which is only the main line if the record has no notes or variations.
    pub(crate) fn to_tree(&self) -> GameTree<G> {
        self.tree.as_deref().cloned().unwrap_or_else(|| GameTree::new(&self.record))
    }

    /// The same game with the moves and notes of `tree`.
    pub(crate) fn with_tree(&self, tree: GameTree<G>) -> Self {
        let mut record = tree.record_to(tree.main_end());
        record.tags.clone_from(&self.record.tags);
        Self { tree: Some(Box::new(tree)), source: self.source.clone(), ..record.into() }
    }

    /// The game cut after `count` moves, not counting passes, with its notes up to there. `None` if it has fewer moves.
    pub(crate) fn cut_after(&self, count: usize) -> Option<Self> {
        let record = self.record.cut_after(count)?;
        let mut tree = self.tree.clone();
        if let Some(tree) = &mut tree {
            let end = tree.line_from(NodeId::ROOT).nth(record.moves().len())?;
            tree.children(end).to_vec().into_iter().for_each(|child| tree.remove(child));
        }
        let sequel = self.record.moves()[record.moves().len()..].to_vec();
        let stated = if sequel.is_empty() { self.stated.clone() } else { Vec::new() };
        Some(Self { record, tree, sequel, stated, notes: self.notes.clone(), source: self.source.clone() })
    }

    /// Refuses a game whose tags or notes have letters that could not be decoded, for a command that would store them.
    pub(crate) fn check_text(&self) -> Result<(), Damage> {
        let Some(damage) = &self.source.damage else { return Ok(()) };
        self.record.tags.iter().try_for_each(|(_, value)| damage.check(value))?;
        let notes = self.tree.iter().flat_map(|tree| tree.nodes().flat_map(|node| tree.notes(node)));
        notes.into_iter().try_for_each(|(_, note)| damage.check(&format!("{note:?}")))
    }
}

/// An exact score for the side to move: after a move, or of the position itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct StatedScore<M> {
    pub(crate) after: Option<M>,
    pub(crate) score: i32,
}

/// What a parser found: `None` for a title, a comment or other prose.
pub(crate) type Found<G> = Option<Result<Reading<G>, RecordError>>;
