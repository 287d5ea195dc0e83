//! Rewrites one game inside a file, and preserves the rest of the file.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

use crate::decode::Encoding;
use crate::notation::{self, Format, Losses, Notation, ReadOptions, Reader, Reading, Source};
use crate::output::{Autosave, read_file};
use crate::text::quoted;

/// Words that a format may spell in another way when the game is written again.
const RESPELT: [&str; 3] = ["pass", "passes", "reversi"];
/// The charset property that our SGF writer emits.
const OWN_CHARSET: &str = "CA[UTF-8]";

pub(super) struct GameFile {
    file: Autosave,
    format: Format,
    /// `None` for a file that is written whole.
    surroundings: Option<Surroundings>,
    /// The format's losses that were last reported to the user.
    told: String,
}

/// The text around the game in a user's file, and the file's encoding and line ends.
struct Surroundings {
    before: String,
    after: String,
    encoding: &'static Encoding,
    has_bom: bool,
    has_crlf: bool,
    /// The charset property to write in place of `OWN_CHARSET`.
    charset: String,
}

impl GameFile {
    /// For a file that is written whole.
    pub(super) fn new(file: Autosave, format: Format) -> Self {
        Self { file, format, surroundings: None, told: String::new() }
    }

    /// For the file that `game` was read from, which may hold other games and text. If rewriting the game would lose
    /// anything, the file is left alone, and the returned message says where the game is saved instead.
    pub(super) fn around<G: Notation>(path: &Path, game: &Reading<G>, format: Format) -> (Self, Option<String>) {
        let bytes = read_file(path).unwrap_or_default();
        match Surroundings::around(&bytes, game, format) {
            Ok(surroundings) => {
                let file = Autosave::continuing(path.into(), bytes);
                (Self { surroundings: Some(surroundings), ..Self::new(file, format) }, None)
            }
            Err(cause) => {
                let (beside, news) = Self::beside::<G>(path, format, &cause);
                (beside, Some(news))
            }
        }
    }

    /// For a new file next to `path`. Also returns a message in which `cause` is printed after the name of `path`.
    pub(super) fn beside<G: Notation>(path: &Path, format: Format, cause: &str) -> (Self, String) {
        let format = if format.supports_variations() { format } else { notation::lossless_format::<G>() };
        let mut file = Autosave::new(with_suffix(path, format));
        if file.path().exists() {
            file.turn_to_next();
        }
        let news = format!("Saving to {}, since {} {cause}.", file.path().display(), path.display());
        (Self::new(file, format), news)
    }

    pub(super) fn path(&self) -> &Path {
        self.file.path()
    }

    pub(super) fn is_saved(&self) -> bool {
        self.file.is_saved()
    }

    /// Returns any messages for the user about a successful save.
    pub(super) fn save<G: Notation>(&mut self, game: &Reading<G>) -> Result<Vec<String>, String> {
        let mut news = Vec::new();
        let bytes = match self.surroundings.as_ref().map(|surroundings| surroundings.fill(game, self.format)) {
            Some(Ok(bytes)) => bytes,
            refused => {
                if let Some(Err(cause)) = refused {
                    let (beside, moved) = Self::beside::<G>(self.path(), self.format, &cause);
                    (*self, news) = (beside, vec![moved]);
                }
                let (text, losses) = written(game, self.format).map_err(|cause| self.failure(cause))?;
                if std::mem::replace(&mut self.told, losses.to_string()) != self.told {
                    news.push(format!("Left out of {}: {losses}.", self.path().display()));
                }
                text.into()
            }
        };
        news.extend(self.file.save(&bytes).map_err(|cause| self.failure(cause))?);
        Ok(news)
    }

    fn failure(&self, cause: impl std::fmt::Display) -> String {
        format!("Can't save to {}: {cause}.", self.path().display())
    }
}

impl Surroundings {
    /// The error completes a sentence that begins with the file's name.
    fn around<G: Notation>(bytes: &[u8], game: &Reading<G>, format: Format) -> Result<Self, String> {
        let (text, encoding, _) = game.source.encoding.unwrap_or(UTF_8).decode(bytes);
        let (span, changed) = (game.source.span.clone(), || "does not hold the game as it was read".to_owned());
        let old = text.get(span.clone()).ok_or_else(changed)?;
        let declared = old.split_once("CA[").and_then(|(_, rest)| Some(format!("CA[{}]", rest.split_once(']')?.0)));
        let surroundings = Self {
            before: text[..span.start].into(),
            after: text[span.end..].into(),
            encoding,
            has_bom: Encoding::for_bom(bytes).is_some(),
            has_crlf: text.contains("\r\n"),
            charset: declared.unwrap_or_else(|| format!("CA[{}]", encoding.name())),
        };
        if surroundings.encoded(&text).as_deref() != Some(bytes) {
            return Err(format!("has bytes that are not in {}, and no --encoding was given for them", encoding.name()));
        }
        if game.source.format.is_none()
            && !(surroundings.before.trim().is_empty() && surroundings.after.trim().is_empty())
        {
            return Err(format!("is not in {}", format.name()));
        }
        let mut reader =
            Reader::<G>::new(Source::of_text(old.into(), ReadOptions::default()), Some(game.record.start().rules()));
        let again = reader.next().and_then(Result::ok).filter(|_| reader.next().is_none()).ok_or_else(changed)?;
        let new = surroundings.game_text(&again, format)?;
        if new != surroundings.game_text(game, format)? {
            return Err(changed());
        }
        // The reader should keep what it does not understand. As a safety check, compare the words of the two texts
        // too.
        let kept: HashSet<String> = words(&new).chain(RESPELT.map(String::from)).collect();
        match words(old).find(|word| !kept.contains(word)) {
            Some(word) => Err(format!("would lose the word {}", quoted(&word))),
            None => Ok(surroundings),
        }
    }

    fn game_text<G: Notation>(&self, game: &Reading<G>, format: Format) -> Result<String, String> {
        // The text before the game is in the frame.
        let mut alone = game.clone();
        alone.source.text_before.clear();
        let (mut text, losses) = written(&alone, format).map_err(|cause| format!("can't hold the game: {cause}"))?;
        if !losses.is_empty() {
            return Err(format!("can't hold its {losses}"));
        }
        if format == Format::Sgf {
            text = text.replacen(OWN_CHARSET, &self.charset, 1);
        }
        Ok(text.trim_end().replace('\n', if self.has_crlf { "\r\n" } else { "\n" }))
    }

    /// The whole file, with `game` in its place.
    fn fill<G: Notation>(&self, game: &Reading<G>, format: Format) -> Result<Vec<u8>, String> {
        let text = [&self.before, &self.game_text(game, format)?, &self.after].map(String::as_str).concat();
        self.encoded(&text).ok_or_else(|| format!("is in {}, which lacks a letter of the study", self.encoding.name()))
    }

    fn encoded(&self, text: &str) -> Option<Vec<u8>> {
        let text = [if self.has_bom { "\u{feff}" } else { "" }, text].concat();
        // `encoding_rs` writes no UTF-16.
        Some(match self.encoding {
            utf_16 if utf_16 == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            utf_16 if utf_16 == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            other => Some(other.encode(&text)).filter(|(_, _, lacks_letters)| !lacks_letters)?.0.into(),
        })
    }
}

pub(super) fn written<G: Notation>(game: &Reading<G>, format: Format) -> Result<(String, Losses), String> {
    let (mut text, mut losses) = (String::new(), Losses::default());
    notation::write_whole(game, format, &mut text, &mut losses).map_err(|error| error.to_string())?;
    Ok((text, losses))
}

/// The words of `text` in lower case. Words under 3 bytes, such as squares and keys, and runs of board cells are
/// skipped.
fn words(text: &str) -> impl Iterator<Item = String> + '_ {
    let is_word = |word: &&str| word.len() > 2 && !word.chars().all(|c| matches!(c, 'X' | 'O' | 'x' | 'o'));
    text.split(|c: char| !c.is_alphabetic()).filter(is_word).map(str::to_lowercase)
}

fn with_suffix(path: &Path, format: Format) -> PathBuf {
    let has_it = path.extension().is_some_and(|suffix| suffix.eq_ignore_ascii_case(format.name()));
    if has_it { path.into() } else { path.with_extension(format.name()) }
}
