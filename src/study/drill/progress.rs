//! What has been solved and failed, and when each failure comes back.

use std::collections::BTreeSet;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::atomic_file;
use crate::game::Game;

const FORMAT: u32 = 1;
const MAX_BYTES: u64 = 64 << 20;
const DAY: i64 = 86_400;
/// The seconds until a failure comes back, and until it does after each success since. Then it is learned.
const INTERVALS: [i64; 4] = [0, DAY, 4 * DAY, 16 * DAY];

/// A puzzle that is remembered.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Card {
    game: String,
    rules: String,
    position: String,
    /// Which kind of drill it belongs to.
    course: String,
    /// Where it comes from, for the user.
    pub(super) about: String,
    failures: u32,
    /// Successes since the last failure.
    streak: usize,
    /// In seconds since 1970. `None` once it is learned.
    due: Option<i64>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Stored {
    format: u32,
    solved: u64,
    failed: u64,
    cards: Vec<Card>,
    /// The games that have been searched for mistakes, by their digests.
    reviewed: BTreeSet<String>,
}

pub(crate) struct Progress {
    /// `None` if nothing is kept.
    path: Option<PathBuf>,
    stored: Stored,
}

impl Card {
    /// It is due at once.
    pub(super) fn new<G: Game>(position: &G, course: &str, about: String) -> Self {
        let (game, rules) = (G::NAME.into(), position.rules().to_string());
        Self {
            game,
            rules,
            position: position.to_string(),
            course: course.into(),
            about,
            failures: 0,
            streak: 0,
            due: Some(0),
        }
    }

    /// `None` if it is of another game.
    pub(super) fn position<G: Game>(&self) -> Option<G> {
        G::parse(&self.position, self.rules.parse().ok().filter(|_| self.game == G::NAME)?).ok()
    }

    pub(super) fn is_same(&self, other: &Self) -> bool {
        (&self.position, &self.course, &self.game, &self.rules)
            == (&other.position, &other.course, &other.game, &other.rules)
    }

    pub(super) fn has_failed(&self) -> bool {
        self.failures > 0
    }
}

impl Progress {
    /// A file that can't be understood is an error, and is left alone.
    pub(crate) fn load(path: Option<PathBuf>) -> Result<Self, String> {
        let mut progress = Self { path, stored: Stored { format: FORMAT, ..Stored::default() } };
        progress.read().map(|()| progress)
    }

    /// The puzzles solved and failed in all runs.
    pub(crate) fn totals(&self) -> (u64, u64) {
        (self.stored.solved, self.stored.failed)
    }

    pub(super) fn due<'a>(&'a self, course: &'a str, now: i64) -> impl Iterator<Item = &'a Card> {
        self.stored.cards.iter().filter(move |card| card.course == course && card.due.is_some_and(|due| due <= now))
    }

    pub(super) fn knows(&self, card: &Card) -> bool {
        self.stored.cards.iter().any(|known| known.is_same(card))
    }

    pub(super) fn has_reviewed(&self, digest: &str) -> bool {
        self.stored.reviewed.contains(digest)
    }

    /// Adds the mistakes that were found in one game.
    pub(super) fn add_review(&mut self, digest: String, mistakes: Vec<Card>) -> Result<(), String> {
        self.change(|stored| {
            stored.reviewed.insert(digest);
            let new: Vec<_> =
                mistakes.into_iter().filter(|card| !stored.cards.iter().any(|known| known.is_same(card))).collect();
            stored.cards.extend(new);
        })
    }

    /// A puzzle that is solved at first sight is remembered only if `keep` says so.
    pub(super) fn record(&mut self, card: &Card, solved: bool, keep: bool, now: i64) -> Result<(), String> {
        self.change(|stored| {
            *(if solved { &mut stored.solved } else { &mut stored.failed }) += 1;
            let known = stored.cards.iter().position(|known| known.is_same(card)).map(|at| stored.cards.remove(at));
            let keep = keep || known.is_some() || !solved;
            let mut card = known.unwrap_or_else(|| card.clone());
            card.failures = card.failures.saturating_add((!solved).into());
            card.streak = if solved { card.streak.saturating_add(1) } else { 0 };
            card.due = INTERVALS.get(card.streak).filter(|_| card.has_failed()).map(|interval| now + interval);
            stored.cards.extend(keep.then_some(card));
        })
    }

    /// Reads the file again first, so that two runs lose nothing of each other's.
    fn change(&mut self, change: impl FnOnce(&mut Stored)) -> Result<(), String> {
        let read = self.read();
        change(&mut self.stored);
        let (Some(path), ()) = (&self.path, read?) else { return Ok(()) };
        let text = serde_json::to_string_pretty(&self.stored).expect("progress has only text for keys") + "\n";
        let written = path
            .parent()
            .map_or(Ok(()), std::fs::create_dir_all)
            .and_then(|()| atomic_file::write(path, text.as_bytes()));
        written.map_err(|cause| format!("can't save your progress in {}: {cause}", path.display()))
    }

    fn read(&mut self) -> Result<(), String> {
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }
        let Some(path) = self.path.as_ref().filter(|path| path.is_file()) else { return Ok(()) };
        let read = || -> anyhow::Result<Stored> {
            anyhow::ensure!(path.metadata()?.len() <= MAX_BYTES, "it is longer than {MAX_BYTES} bytes");
            let bytes = std::fs::read(path)?;
            let text = crate::decode::own_text(&bytes);
            let Version { format } = serde_json::from_str(&text)?;
            anyhow::ensure!(format <= FORMAT, "its format is {format}, which needs a newer reverses");
            Ok(serde_json::from_str(&text)?)
        };
        self.stored = read().map_err(|cause| format!("can't read {}: {cause}; mend or delete it", path.display()))?;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reversi::Position;

    const VERSION_1: &str = include_str!("../../../tests/fixtures/drills-1.json");

    fn card() -> Card {
        Card::new(&"f5".parse::<Position>().unwrap(), "mistakes", "You played f4.".into())
    }

    #[test]
    fn version_1_is_written_and_read() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/drills.json");
        let mut progress = Progress::load(Some(path.clone())).unwrap();
        progress.add_review("0badf00d".into(), vec![card()]).unwrap();
        progress.record(&card(), false, true, 1000).unwrap();
        assert_eq!(std::fs::read_to_string(&path).unwrap(), VERSION_1);
        assert_eq!(Progress::load(Some(path)).unwrap().stored, progress.stored);
    }

    #[test]
    fn a_failure_comes_back_ever_later_until_it_is_learned() {
        let mut progress = Progress::load(None).unwrap();
        let mut waits = Vec::new();
        for solved in [true, false, true, false, true, true, true, true] {
            progress.record(&card(), solved, false, 0).unwrap();
            waits.push((0..30).find(|days| progress.due("mistakes", days * DAY).next().is_some()));
        }
        assert_eq!(waits, [None, Some(0), Some(1), Some(0), Some(1), Some(4), Some(16), None]);
        assert_eq!(progress.totals(), (6, 2));
    }

    #[test]
    fn a_file_that_is_newer_or_spoilt_is_explained_and_left_alone() {
        let file = tempfile::NamedTempFile::new().unwrap();
        for (text, cause) in [("{\"format\":2}", "needs a newer"), (&VERSION_1[..90], "mend or delete it")] {
            std::fs::write(&file, VERSION_1).unwrap();
            let mut progress = Progress::load(Some(file.path().into())).unwrap();
            std::fs::write(&file, text).unwrap();
            assert!(progress.record(&card(), true, true, 0).unwrap_err().contains(cause));
            assert_eq!(std::fs::read_to_string(&file).unwrap(), text);
        }
    }
}
