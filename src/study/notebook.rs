//! Keeping a study on disk: in the user's data folder, and in a file of their choice.

use std::io;
use std::path::{Path, PathBuf};

use super::folder::{self, FoundStudy};
use super::game_file::{GameFile, written};
use crate::notation::{self, Format, Notation, Reading};
use crate::output::{Autosave, Claim, ClaimError, Lock, Mode, is_read_only, read_file};
use crate::text::joined;

/// The files of one study. Nothing is written until the study changes, and no file is overwritten if that would lose
/// data.
pub(crate) struct Notebook<G: Notation> {
    /// The file in the data folder.
    automatic: Option<GameFile>,
    named: Option<GameFile>,
    /// The file that the game was read from, and the game as it is there.
    source: Option<(PathBuf, Reading<G>)>,
    /// Whether the source file has moves or notes that the resumed study lacks.
    source_has_more: bool,
    /// Stops a second window from opening this study.
    _lock: Option<Lock>,
    /// Whether the study was resumed from the data folder.
    pub(crate) is_resumed: bool,
    /// The error, if the latest change could not be saved to the file that the user expects.
    failure: Option<String>,
    /// Whether the study has been written in this run.
    has_written: bool,
    /// All messages about saves, and how many of them have been shown.
    news: (Vec<String>, usize),
}

impl<G: Notation> Notebook<G> {
    /// Also returns the game to study: `game` itself, or its saved study from the folder `studies`.
    pub(super) fn open(
        game: Reading<G>,
        source: Option<&Path>,
        studies: Option<&Path>,
    ) -> Result<(Self, Reading<G>), String> {
        game.check_text().map_err(|damage| damage.to_string())?;
        let mut notebook = Self {
            automatic: None,
            named: None,
            source: source.map(|path| (path.into(), game.clone())),
            source_has_more: false,
            _lock: None,
            is_resumed: false,
            failure: None,
            has_written: false,
            news: Default::default(),
        };
        let Some(studies) = studies else { return Ok((notebook, game)) };
        let own = source.filter(|source| source.parent().is_some_and(|parent| is_same(parent, studies)));
        let name = own.map_or_else(|| folder::name_for(&game), folder::name_of);
        let found = match own {
            Some(path) => Some(FoundStudy { file: Some((path.into(), game.clone())), study: game.clone() }),
            None => folder::find(studies, &game, &name, source.is_none()),
        };
        notebook.is_resumed = found.is_some();
        notebook.source_has_more = found.as_ref().is_some_and(|found| !folder::has_all_of(&found.study, &game));
        let FoundStudy { file, study } = found.unwrap_or(FoundStudy { file: None, study: game });
        // Keep a game in its own format if that has variations: only SGF preserves SGF's nodes.
        let format_for = |game: &Reading<G>| {
            game.source.format.filter(|format| format.supports_variations()).unwrap_or(notation::lossless_format::<G>())
        };
        let automatic = match file {
            Some((path, stored)) => GameFile::around(&path, &stored, format_for(&stored)).0,
            None => {
                let format = format_for(&study);
                GameFile::new(Autosave::new(studies.join(format!("{name}.{}", format.name()))), format)
            }
        };
        let lock = std::fs::create_dir_all(studies)
            .and_then(|()| Lock::take(&studies.join(folder::name_of(automatic.path()))));
        if lock.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::ResourceBusy) {
            return Err("this game is being studied in another window; go on there, or close it".into());
        }
        // Any other error is reported at the first save.
        (notebook.automatic, notebook._lock) = (Some(automatic), lock.ok());
        Ok((notebook, study))
    }

    /// Whether `path` can be saved to without replacing anything: it is the game's own file, or holds `study` already.
    pub(super) fn continues(&self, path: &Path, study: &Reading<G>) -> bool {
        let text = || written(study, format_named::<G>(path).ok()?).ok().map(|(text, _)| text.into_bytes());
        let is_own =
            self.source_at(path).is_some() || self.named.as_ref().is_some_and(|named| is_same(named.path(), path));
        path.is_file() && !is_read_only(path) && (is_own || read_file(path).ok() == text())
    }

    /// Saves to `path` too from the next save on. Unless the study `continues` it, only `force` replaces a file.
    pub(super) fn add_file(&mut self, path: &Path, force: bool, study: &Reading<G>) -> Result<(), FileError> {
        if self.named.as_ref().is_some_and(|named| is_same(named.path(), path)) {
            return Ok(());
        }
        let source = self.source_at(path);
        let format = source.and_then(|game| game.source.format).map_or_else(|| format_named::<G>(path), Ok)?;
        Claim { path, mode: Mode::Autosave, is_input: false, force: force || self.continues(path, study) }.check()?;
        self.named = Some(match source {
            Some(_) if self.source_has_more && !force => {
                let (file, news) =
                    GameFile::beside::<G>(path, format, "has moves or notes that your study of it lacks");
                self.news.0.push(news);
                file
            }
            Some(game) => {
                let (file, news) = GameFile::around(path, game, format);
                self.news.0.extend(news);
                file
            }
            None => GameFile::new(Autosave::replacing(path.into(), read_file(path).unwrap_or_default()), format),
        });
        Ok(())
    }

    pub(super) fn save(&mut self, study: &Reading<G>) -> Result<(), String> {
        let [automatic, named] =
            [&mut self.automatic, &mut self.named].map(|file| file.as_mut().map(|file| file.save(study)));
        // If the user named a file, report the result for that file.
        let saved = named.or(automatic).unwrap_or_else(|| Err("There is no home folder to save in.".into()));
        self.failure = saved.map(|news| self.news.0.extend(news)).err();
        self.has_written = true;
        self.failure.as_ref().map_or(Ok(()), |failure| Err(format!("{failure} Press w to save elsewhere.")))
    }

    /// Takes the messages about saves that the user has not seen yet.
    pub(crate) fn take_news(&mut self) -> Option<String> {
        let (all, shown) = &mut self.news;
        Some(all[std::mem::replace(shown, all.len())..].join(" ")).filter(|news| !news.is_empty())
    }

    /// Retries a failed save, and writes the named file if no change has written it yet. Returns the closing messages.
    /// If the study is not where the user expects it, the error offers another way to keep it.
    pub(super) fn close(&mut self, study: &Reading<G>) -> Result<Vec<String>, String> {
        let lacks_file = self.named.as_ref().is_some_and(|named| {
            self.source.as_ref().is_none_or(|(path, _)| path != named.path()) && !named.is_saved()
        });
        if self.failure.is_some() || lacks_file && self.news.0.is_empty() {
            let _ = self.save(study);
        }
        // If nothing was written, the named file may lack what the data folder's study has added.
        let named = self.named.as_ref().filter(|_| self.has_written);
        let saved = [named, self.automatic.as_ref()].into_iter().flatten().find(|file| file.is_saved());
        match (&self.failure, saved.map(|file| file.path().display())) {
            (None, path) => {
                let news = self.news.0.iter().filter(|_| self.has_written).cloned();
                Ok(news.chain(path.map(|path| format!("The study is saved in {path}"))).collect())
            }
            (Some(failure), Some(path)) => Err(format!("{failure} A copy of the study is in {path}")),
            (Some(failure), None) => {
                let text = written(study, notation::lossless_format::<G>()).map(|(text, _)| text).unwrap_or_default();
                Err(format!("{failure} The study is not saved; to keep it, copy this into a file:\n\n{text}"))
            }
        }
    }

    fn source_at(&self, path: &Path) -> Option<&Reading<G>> {
        self.source.as_ref().filter(|(source, _)| is_same(source, path)).map(|(_, game)| game)
    }
}

/// Why a study can't be saved to a file.
#[derive(Debug, thiserror::Error)]
pub(crate) enum FileError {
    #[error("{0}")]
    Format(String),
    #[error(transparent)]
    Claim(#[from] ClaimError),
}

fn format_named<G: Notation>(path: &Path) -> Result<Format, FileError> {
    let formats = || G::FORMATS.iter().copied().filter(|format| format.supports_variations());
    formats()
        .find(|format| path.extension().is_some_and(|suffix| suffix.eq_ignore_ascii_case(format.name())))
        .ok_or_else(|| {
            let suffixes = joined(formats().map(|format| format!(".{}", format.name())), " or ");
            FileError::Format(format!(
                "{} names no format that holds variations; end the name with {suffixes}",
                path.display()
            ))
        })
}

fn is_same(one: &Path, other: &Path) -> bool {
    // Opening a pipe to compare it would wait for its writer.
    let can_open = |path: &Path| path.is_file() || path.is_dir();
    can_open(one) && can_open(other) && same_file::is_same_file(one, other).unwrap_or(false)
}
