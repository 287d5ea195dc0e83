//! Where a drill's puzzles come from, and in which order.

use std::collections::{HashSet, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

use super::composer::Composer;
use super::progress::{Card, PROBLEMS, Progress};
use crate::engine::{Engine, Settings, SettingsError};
use crate::play::session::Session;
use crate::playable::BoardGame;
use crate::review::{Reviewer, Scope};
use crate::study::library;

/// A puzzle that was failed comes back after this many others.
const PUZZLES_BETWEEN: usize = 3;
/// How many of a game's worst mistakes become puzzles.
const MISTAKES_PER_GAME: usize = 3;

pub(crate) enum Course<G> {
    /// Endgames that the engine composes, with this many empty squares in a game that counts them.
    Endgames(u32),
    /// The user's own mistakes, from these saved games.
    Mistakes(Vec<PathBuf>),
    /// Positions from a file, each with its location in the file.
    Problems(Vec<(G, String)>),
}

enum PuzzleSource<G: BoardGame> {
    Composer(Box<Composer<G>>),
    /// The saved games still to review, and the settings for the reviews.
    Games(VecDeque<PathBuf>, Box<Settings>),
    /// The problems not yet tried, and the others. The others are given only if all of the first are skipped.
    Problems(VecDeque<Card>, Vec<Card>),
}

pub(crate) struct Supply<G: BoardGame> {
    source: PuzzleSource<G>,
    /// The course name under which the cards are stored.
    course: String,
    /// The positions in the current problem file. All problem files share one course, so its cards are filtered by
    /// these.
    only: Option<HashSet<String>>,
    pub(super) progress: Progress,
    /// The latest puzzles given.
    recent: VecDeque<Card>,
    /// The cards that turned out not to be puzzles. They are not given again.
    skipped: Vec<Card>,
    given: usize,
}

impl<G: BoardGame> Supply<G> {
    pub(crate) fn new(
        course: Course<G>,
        rules: G::Rules,
        flags: &Settings,
        progress: Progress,
    ) -> Result<Self, SettingsError> {
        let mut only = None;
        let (course, source) = match course {
            Course::Endgames(empties) => {
                let random = ChaCha8Rng::seed_from_u64(flags.seed.unwrap_or_else(rand::random));
                let composer = Composer::new(rules, empties, flags.tables, random)?;
                (format!("endgames {rules} {empties}"), PuzzleSource::Composer(Box::new(composer)))
            }
            Course::Mistakes(games) => ("mistakes".into(), PuzzleSource::Games(games.into(), flags.clone().into())),
            Course::Problems(problems) => {
                let cards = problems
                    .into_iter()
                    .map(|(position, place)| Card::new(&position, PROBLEMS, format!("From {place}.")));
                let known = progress.known();
                let (tried, new): (Vec<_>, Vec<_>) = cards.partition(|card| known.contains(&card.key()));
                only = Some(tried.iter().chain(&new).map(|card| card.position.clone()).collect());
                let (first, rest) = if new.is_empty() { (tried, new) } else { (new, tried) };
                (PROBLEMS.into(), PuzzleSource::Problems(first.into(), rest))
            }
        };
        Ok(Self { source, course, only, progress, recent: VecDeque::new(), skipped: Vec::new(), given: 0 })
    }

    /// A card that is due for review, or else a new puzzle. `None` when there are no more, or `stop` is set.
    pub(super) fn next(&mut self, engine: &mut Engine<G>, stop: &AtomicBool) -> Result<Option<Card>, String> {
        let mut found = self.due(PUZZLES_BETWEEN);
        while found.is_none() {
            found = match &mut self.source {
                PuzzleSource::Composer(composer) => match composer.compose(engine, stop) {
                    Some(position) => Some(Card::new(&position, &self.course, String::new())),
                    None => return Ok(None),
                },
                PuzzleSource::Problems(cards, _) if !cards.is_empty() => cards.pop_front(),
                PuzzleSource::Problems(cards, tried) if self.given == self.skipped.len() && !tried.is_empty() => {
                    cards.extend(tried.drain(..));
                    None
                }
                PuzzleSource::Games(games, settings) if !games.is_empty() => {
                    let settings = settings.clone();
                    games.pop_front().map_or(Ok(()), |path| self.find_mistakes(&path, &settings, stop))?;
                    self.due(PUZZLES_BETWEEN)
                }
                PuzzleSource::Problems(..) | PuzzleSource::Games(..) => break,
            };
        }
        let found = found.or_else(|| self.due(0));
        found.iter().for_each(|card| self.recent.push_front(card.clone()));
        self.given += found.iter().len();
        self.recent.truncate(PUZZLES_BETWEEN);
        Ok(found)
    }

    /// Whether the puzzles were composed to be won or drawn, rather than taken from the user's games.
    pub(super) fn is_composed(&self) -> bool {
        !matches!(self.source, PuzzleSource::Games(..))
    }

    pub(super) fn skip(&mut self, card: &Card) {
        self.skipped.push(card.clone());
    }

    pub(super) fn record(&mut self, card: &Card, solved: bool) -> Result<(), String> {
        self.progress.record(card, solved, !matches!(self.source, PuzzleSource::Composer(_)), now())
    }

    /// A card that is due, and is not among the `last` most recent puzzles.
    fn due(&self, last: usize) -> Option<Card> {
        let is_set_aside =
            |card: &Card| self.recent.iter().take(last).chain(&self.skipped).any(|seen| seen.key() == card.key());
        let is_wanted = |card: &&Card| self.only.as_ref().is_none_or(|only| only.contains(&card.position));
        self.progress
            .due(&self.course, now())
            .filter(is_wanted)
            .find(|card| !is_set_aside(card) && card.position::<G>().is_some())
            .cloned()
    }

    /// Makes cards of a person's worst moves in a saved game, unless the game has been reviewed already.
    fn find_mistakes(&mut self, path: &Path, settings: &Settings, stop: &AtomicBool) -> Result<(), String> {
        let Some(record) = library::only_game::<G>(path).map(|game| game.record) else { return Ok(()) };
        let digest =
            format!("{:08x}", crc32fast::hash(format!("{} {}", record.start(), record.transcript()).as_bytes()));
        let session = Session::from_record(&record).ok().filter(|_| !self.progress.has_reviewed(&digest));
        let mut reviewer = Reviewer::<G>::new(settings, Scope::default()).map_err(|error| error.to_string())?;
        let Some((session, review)) =
            session.and_then(|session| Some((session, reviewer.review(&record, 0, stop, |_| {})?)))
        else {
            return Ok(());
        };
        let own = review.mistakes().into_iter().filter(|judged| session.seating.is_human(judged.mover().seat()));
        let cards = own.take(MISTAKES_PER_GAME).map(|judged| {
            let (date, played) = (record.tag("Date").unwrap_or("old"), judged.position.format_move(judged.played()));
            Card::new(&judged.position, &self.course, format!("In your game of {date} you played {played} here."))
        });
        self.progress.add_review(digest, cards.collect())
    }
}

fn now() -> i64 {
    jiff::Timestamp::now().as_second()
}
