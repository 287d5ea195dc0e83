//! `--annotate`: the games again, with their reviews in them.

use std::io::Write;

use crate::cli::usage::usage;
use crate::game::variations::GameTree;
use crate::notation::{self, Format, Notation, Reading};
use crate::output::{Output, Writer};
use crate::review::annotated::annotate;
use crate::review::{Review, Reviewable};

pub(super) struct Annotator {
    file: Writer,
    format: Format,
    is_empty: bool,
}

impl Annotator {
    /// The format is the one that the file's name ends in, or else the game's own.
    pub(super) fn new<G: Notation>(output: &Output) -> anyhow::Result<Self> {
        let ending = output.path().extension().unwrap_or_default();
        let named = Format::ALL.into_iter().find(|format| ending.eq_ignore_ascii_case(format.name()));
        let own = if G::FORMATS.contains(&Format::Pdn) { Format::Pdn } else { Format::Pgn };
        let format = named.unwrap_or(own);
        if !format.holds_trees() || !G::FORMATS.contains(&format) {
            let (named, own) = (format.name(), own.name());
            return Err(usage(format!("{named} can't hold a review of {}; end the file's name in .{own}", G::NAME)));
        }
        Ok(Self { file: output.create()?, format, is_empty: true })
    }

    pub(super) fn add<G: Reviewable + Notation>(
        &mut self,
        review: &Review<G>,
        read: &Reading<G>,
    ) -> anyhow::Result<()> {
        let mut tree = read.tree.as_deref().cloned().unwrap_or_else(|| GameTree::new(&review.record));
        annotate(review, &mut tree);
        let mut text = String::new();
        notation::write_tree(&review.record.tags, &tree, self.format, &mut text)?;
        self.is_empty = false;
        Ok(self.file.write_all(text.as_bytes())?)
    }

    /// Without a game there is no file.
    pub(super) fn finish(self) -> Option<Writer> {
        (!self.is_empty).then_some(self.file)
    }
}
