//! Keeping a study on disk: in the user's data folder, and in a file of their choice.

use std::fs;
use std::path::{Path, PathBuf};

use super::library;
use crate::atomic_file;
use crate::game::variations::GameTree;
use crate::notation::{self, Format, Notation, Reading};
use crate::output::{Claim, Mode};

type Tags = [(String, String)];

/// Nothing is written until the study changes, and nothing that another program has written is overwritten.
pub(crate) struct Notebook {
    /// The file in the data folder, and then the one that the user named.
    pages: [Option<Page>; 2],
    /// The file that the game was read from.
    source: Option<PathBuf>,
    /// Whether the study was begun in an earlier run.
    pub(crate) is_resumed: bool,
}

struct Page {
    path: PathBuf,
    format: Format,
    /// What we last wrote or read there.
    contents: Option<Vec<u8>>,
}

impl Notebook {
    /// Also returns what is to be studied: `game`, or the study that `folder` has of it.
    pub(super) fn open<G: Notation>(
        game: Reading<G>,
        source: Option<&Path>,
        folder: Option<&Path>,
    ) -> (Self, Reading<G>) {
        let format = tree_formats::<G>().next().unwrap_or(Format::Json);
        let mut notebook = Self { pages: [None, None], source: source.map(PathBuf::from), is_resumed: false };
        let Some(folder) = folder else { return (notebook, game) };
        let own = source.filter(|source| source.parent().is_some_and(|parent| is_same(parent, folder)));
        let path = own.map_or_else(|| folder.join(name_for(&game, format)), PathBuf::from);
        let earlier = library::only_game::<G>(&path);
        notebook.is_resumed = earlier.is_some();
        // A study that can't be read is left as it is, as is whatever else has come to be there.
        let contents = fs::read(&path).ok().filter(|_| earlier.is_some());
        notebook.pages[0] = Some(Page { path, format, contents });
        let Some(mut study) = earlier else { return (notebook, game) };
        // Two games with the same moves share their variations, but not their players.
        if !game.record.tags.is_empty() && study.record.moves() == game.record.moves() {
            study.record.tags = game.record.tags;
        }
        (notebook, study)
    }

    /// Where the study was last saved.
    pub(crate) fn path(&self) -> Option<&Path> {
        self.pages.iter().flatten().rfind(|page| page.contents.is_some()).map(|page| page.path.as_path())
    }

    /// Unless `force` says so, a file is replaced only if it holds nothing but this study, or the game as it was read.
    pub(super) fn add_file<G: Notation>(
        &mut self,
        path: &Path,
        force: bool,
        tags: &Tags,
        tree: &GameTree<G>,
    ) -> Result<(), String> {
        let suffix = path.extension().unwrap_or_default();
        let format =
            tree_formats::<G>().find(|format| suffix.eq_ignore_ascii_case(format.name())).ok_or_else(|| {
                let suffixes =
                    crate::text::joined(tree_formats::<G>().map(|format| format!(".{}", format.name())), " or ");
                format!("{} names no format that holds variations; end the name with {suffixes}", path.display())
            })?;
        Claim { path, mode: Mode::Autosave, is_input: false, force }.check().map_err(|error| error.to_string())?;
        let mut page = Page { path: path.into(), format, contents: fs::read(path).ok() };
        let is_source = self.source.as_deref().is_some_and(|source| is_same(source, path))
            && library::only_game::<G>(path).is_some();
        let text = page.text(tags, tree)?;
        if !force && !is_source && page.contents.as_deref().is_some_and(|old| !old.is_empty() && old != text.as_bytes())
        {
            return Err(format!("{} holds something else; name another file", path.display()));
        }
        page.write(text)?;
        self.pages[1] = Some(page);
        Ok(())
    }

    pub(super) fn save<G: Notation>(&mut self, tags: &Tags, tree: &GameTree<G>) -> Result<(), String> {
        let saved = self.pages.iter_mut().flatten().map(|page| page.write(page.text(tags, tree)?)).reduce(Result::and);
        saved.unwrap_or_else(|| Err("There is no home folder to save in; press w and name a file.".into()))
    }
}

impl Page {
    fn text<G: Notation>(&self, tags: &Tags, tree: &GameTree<G>) -> Result<String, String> {
        let mut text = String::new();
        notation::write_tree(tags, tree, self.format, &mut text).map_err(|error| self.failure(error))?;
        Ok(text)
    }

    fn write(&mut self, text: String) -> Result<(), String> {
        if fs::read(&self.path).is_ok_and(|found| Some(found) != self.contents) {
            let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
            self.path =
                self.path.with_file_name(format!("{stem}-{:08x}.{}", rand::random::<u32>(), self.format.name()));
        }
        let folder = self.path.parent().map_or(Ok(()), fs::create_dir_all);
        folder.and_then(|()| atomic_file::write(&self.path, text.as_bytes())).map_err(|error| self.failure(error))?;
        self.contents = Some(text.into());
        Ok(())
    }

    fn failure(&self, cause: impl std::fmt::Display) -> String {
        format!("Can't save to {}: {cause}.", self.path.display())
    }
}

fn tree_formats<G: Notation>() -> impl Iterator<Item = Format> {
    G::FORMATS.iter().copied().filter(|format| format.holds_trees())
}

/// The same game gets the same name, in whatever form it comes. Each study of the bare start is a new one.
fn name_for<G: Notation>(game: &Reading<G>, format: Format) -> String {
    let (record, start) = (&game.record, game.record.start());
    let mut text = format!("{start} {} {}", start.rules(), record.transcript());
    if let Some(tree) = &game.tree {
        // If it can't be written, the attempt to save it will say so.
        let _ = notation::write_tree(&[], tree, format, &mut text);
    }
    let is_blank = game.tree.is_none() && record.moves().is_empty() && *start == G::start(start.rules());
    let mark = if is_blank { rand::random() } else { crc32fast::hash(text.as_bytes()) };
    format!("{}-{}-{mark:08x}.{}", G::NAME, record.moves().len(), format.name())
}

fn is_same(one: &Path, other: &Path) -> bool {
    same_file::is_same_file(one, other).unwrap_or(false)
}
