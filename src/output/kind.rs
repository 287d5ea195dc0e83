//! Telling what a file holds, well enough to know whether it may be replaced.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// More than any saved game holds.
const HEAD_BYTES: u64 = 1 << 20;
/// What the first comment of an annotated game begins with.
pub(crate) const REVIEW_MARK: &str = "Reviewed by reverses.";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Games in any format. Any text without a mark of ours is taken for these.
    Games,
    /// One game as `play` left it.
    SavedGame,
    Openings,
    Book,
    Journal,
    ReviewPage,
    AnnotatedGames,
    Manual,
    Weights,
    SelfPlay,
    /// Anything else that is not text.
    Binary,
}

impl Kind {
    /// `None` for a file with nothing in it to lose.
    pub(crate) fn of_file(path: &Path) -> io::Result<Option<Self>> {
        let mut head = Vec::new();
        File::open(path)?.take(HEAD_BYTES).read_to_end(&mut head)?;
        let text = crate::decode::own_text(&head);
        Ok(Some(text.trim()).filter(|text| !text.is_empty()).map(Self::of_text))
    }

    fn of_text(text: &str) -> Self {
        let marked = |start: &str, later: &str| text.starts_with(start) && text.contains(later);
        match () {
            _ if text.starts_with("reverses weights") => Self::Weights,
            _ if text.starts_with("reverses games") => Self::SelfPlay,
            _ if text.starts_with("reverses book ") => Self::Book,
            _ if marked("# ", "\n# reverses book openings ") => Self::Openings,
            _ if marked("{\"format\":", "\"players\":[{") => Self::Journal,
            _ if marked("<!doctype html>", "<title>Review</title>") => Self::ReviewPage,
            _ if marked(".", "\n.TH reverses 1") => Self::Manual,
            _ if text.contains('\0') => Self::Binary,
            _ if text.contains(REVIEW_MARK) => Self::AnnotatedGames,
            _ if is_one_saved_game(text) => Self::SavedGame,
            _ => Self::Games,
        }
    }

    /// Whether an output of this kind may take the place of a file of the `old` kind, unasked.
    pub(super) fn replaces(self, old: Self) -> bool {
        self == old || self == Self::Games && matches!(old, Self::SavedGame | Self::Openings)
    }

    /// Whether the file is written again and again, which a stream can't be.
    pub(super) fn is_continued(self) -> bool {
        matches!(self, Self::SavedGame | Self::Book | Self::Journal | Self::SelfPlay)
    }
}

/// Saved games that were joined into one file, or given comments, have become someone's work.
fn is_one_saved_game(text: &str) -> bool {
    if text.starts_with('[') {
        let mut moves = text.lines().skip_while(|line| line.starts_with('['));
        text.contains("\n[Human \"") && !moves.any(|line| line.starts_with('[') || line.contains('{'))
    } else if text.starts_with("(;") {
        let is_ours = text.contains("PB[Player") || text.contains("PW[Player");
        is_ours && text.matches("(;").count() == 1
    } else {
        text.starts_with('{') && text.contains("\"Human\":") && text.lines().count() == 1
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Games => "games or other text",
            Self::SavedGame => "a game that `play` saved",
            Self::Openings => "a list of openings",
            Self::Book => "an opening book",
            Self::Journal => "a tournament's journal",
            Self::ReviewPage => "a review's page",
            Self::AnnotatedGames => "games that `review` annotated",
            Self::Manual => "the manual",
            Self::Weights => "weights",
            Self::SelfPlay => "self-play games",
            Self::Binary => "binary data",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAVED: &str = include_str!("../../tests/fixtures/saved-game-1.pgn");

    #[test]
    fn a_saved_game_that_has_been_added_to_is_no_longer_one() {
        assert_eq!(Kind::of_text(SAVED), Kind::SavedGame);
        assert_eq!(Kind::of_text(&SAVED.replace('\n', "\r\n")), Kind::SavedGame);
        for more in [SAVED, "[Event \"Final\"]\n1. f5 *", "{a fine game}"] {
            assert_eq!(Kind::of_text(&format!("{SAVED}{more}")), Kind::Games, "{more}");
        }
    }
}
