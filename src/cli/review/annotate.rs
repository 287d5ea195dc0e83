//! `--annotate`: the games again, with their reviews in them.

use crate::cli::convert::export::Exporter;
use crate::cli::usage::usage;
use crate::notation::{self, Format, Notation, Reading};
use crate::output::{Output, Writer};
use crate::playable::BoardGame;
use crate::review::Review;
use crate::review::annotated::annotate;

pub(super) struct Annotator(Exporter<Writer>);

impl Annotator {
    /// Uses the format that the file's extension names, or else the game's fullest format.
    pub(super) fn new<G: Notation>(output: &Output) -> anyhow::Result<Self> {
        let ending = output.path().extension().unwrap_or_default();
        let named = Format::ALL.into_iter().find(|format| ending.eq_ignore_ascii_case(format.name()));
        let own = notation::fullest_format::<G>();
        let format = named.unwrap_or(own);
        if !format.holds_trees() || !G::FORMATS.contains(&format) {
            let (named, own) = (format.name(), own.name());
            return Err(usage(format!("{named} can't hold a review of {}; end the file's name in .{own}", G::NAME)));
        }
        Ok(Self(Exporter::new(format, output.create()?)))
    }

    pub(super) fn add<G: BoardGame>(&mut self, review: &Review<G>, read: &Reading<G>) -> anyhow::Result<()> {
        let mut tree = read.to_tree();
        annotate(review, &mut tree);
        Ok(self.0.add(&read.with_tree(tree))??)
    }

    /// Appends `texts`, the trailing text of the input files. Returns `None` if no game was written.
    pub(super) fn finish<G: Notation>(
        mut self,
        texts: Vec<(String, Option<Format>)>,
    ) -> std::io::Result<Option<Writer>> {
        self.0.add_texts(texts)?;
        self.0.warn::<G>();
        Ok((self.0.written > 0).then_some(self.0.out))
    }
}
