//! Where a drill's puzzles come from, and in which order.

use std::collections::{HashSet, VecDeque};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::UNIX_EPOCH;

use super::composer::{Composed, Composer, Theme};
use super::progress::{Card, PROBLEMS, Progress};
use super::recital::Recital;
use super::stock::Stock;
use crate::engine::{Settings, SettingsError};
use crate::game::{Colour, Record};
use crate::play::session::Session;
use crate::playable::BoardGame;
use crate::playable::starts::{RANDOM_MOVES, random_moves};
use crate::review::{Judgement, Reviewer, Scope};
use crate::search::Line;
use crate::study::library;
use crate::study::repertoire::{Repertoire, name_of};

/// A puzzle that was failed comes back after this many others.
const PUZZLES_BETWEEN: usize = 3;
/// How many of a game's worst mistakes become puzzles.
const MISTAKES_PER_GAME: usize = 3;

/// A game in which to look for mistakes.
pub(crate) enum PlayedGame<G: BoardGame> {
    /// One of the user's saved games, of which only the people's moves count.
    Saved(PathBuf),
    /// A game from any file, and the side whose moves count, unless both do.
    Read(Record<G>, Option<Colour>),
}

pub(crate) enum Course<G: BoardGame> {
    /// Puzzles that the engine composes.
    Composed(Theme),
    /// The mistakes in these games. The text says whose they are, and keeps their cards apart; it is empty for the user's.
    Mistakes(Vec<PlayedGame<G>>, String),
    Repertoire(Repertoire<G>),
    /// Positions from a file, each with its location in the file.
    Problems(Vec<(G, String)>),
}

enum PuzzleSource<G: BoardGame> {
    Composer(Stock<G>, Theme),
    /// The games still to review, and the settings for the reviews.
    Games(VecDeque<PlayedGame<G>>, Box<Settings>),
    /// The problems not yet tried, and the others. The others are given only if all of the first are skipped.
    Problems(VecDeque<Card>, Vec<Card>),
}

pub(super) struct Supplied<G: BoardGame> {
    pub(super) card: Card,
    /// A line for each move, if they are known already.
    pub(super) lines: Option<Vec<Line<G::Move>>>,
}

pub(crate) struct Supply<G: BoardGame> {
    source: PuzzleSource<G>,
    /// The course name under which the cards are stored.
    course: String,
    /// The positions in the current problem file. All problem files share one course, so its cards are filtered by
    /// these.
    only: Option<HashSet<String>>,
    repertoire: Option<Arc<Repertoire<G>>>,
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
        let (mut only, mut drilled) = (None, None);
        let mut untried_first = |cards: Vec<Card>| {
            let known = progress.known();
            only = Some(cards.iter().map(|card| card.position.clone()).collect());
            let (tried, new): (Vec<_>, Vec<_>) = cards.into_iter().partition(|card| known.contains(&card.key()));
            let (first, rest) = if new.is_empty() { (tried, new) } else { (new, tried) };
            PuzzleSource::Problems(first.into(), rest)
        };
        let (course, source) = match course {
            Course::Composed(theme) => {
                let course = match theme {
                    Theme::Endgames(empties) => format!("endgames {rules} {empties}"),
                    Theme::Combinations(None) => "combinations".into(),
                    Theme::Combinations(Some(length)) => format!("combinations {length}"),
                };
                (course, PuzzleSource::Composer(Stock::new(Box::new(Composer::new(theme, rules, flags)?)), theme))
            }
            Course::Mistakes(games, whose) => {
                (format!("mistakes {whose}").trim_end().into(), PuzzleSource::Games(games.into(), flags.clone().into()))
            }
            Course::Problems(problems) => {
                let card = |(position, place)| Card::new(&position, PROBLEMS, format!("From {place}."));
                (PROBLEMS.into(), untried_first(problems.into_iter().map(card).collect()))
            }
            Course::Repertoire(repertoire) => {
                let course = format!("repertoire {}", repertoire.colour);
                let card = |line: &Record<G>| {
                    let mut card = Card::new(line.start(), &course, String::new());
                    card.position = name_of(line);
                    card
                };
                let source = untried_first(repertoire.lines.iter().map(card).collect());
                drilled = Some(Arc::new(repertoire));
                (course, source)
            }
        };
        Ok(Self {
            source,
            course,
            only,
            repertoire: drilled,
            progress,
            recent: VecDeque::new(),
            skipped: Vec::new(),
            given: 0,
        })
    }

    /// A card that is due for review, or else a new puzzle. `None` when there are no more, or `stop` is set.
    pub(super) fn next(&mut self, stop: &AtomicBool) -> Result<Option<Supplied<G>>, String> {
        let (mut found, mut scored) = (self.due(PUZZLES_BETWEEN), None);
        while found.is_none() {
            found = match &mut self.source {
                PuzzleSource::Composer(stock, _) => match stock.take(stop) {
                    Some(Composed { position, lines, about }) => {
                        scored = Some(lines);
                        Some(Card::new(&position, &self.course, about))
                    }
                    None => return Ok(None),
                },
                PuzzleSource::Problems(cards, _) if !cards.is_empty() => cards.pop_front(),
                PuzzleSource::Problems(cards, tried) if self.given == self.skipped.len() && !tried.is_empty() => {
                    cards.extend(tried.drain(..));
                    None
                }
                PuzzleSource::Games(games, settings) if !games.is_empty() => {
                    let settings = settings.clone();
                    games.pop_front().map_or(Ok(()), |game| self.find_mistakes(game, &settings, stop))?;
                    self.due(PUZZLES_BETWEEN)
                }
                PuzzleSource::Problems(..) | PuzzleSource::Games(..) => break,
            };
        }
        let found = found.or_else(|| self.due(0));
        if let (Some(card), PuzzleSource::Problems(waiting, _)) = (&found, &mut self.source) {
            // A card that came up for review has had its turn.
            waiting.retain(|other| other.key() != card.key());
        }
        found.iter().for_each(|card| self.recent.push_front(card.clone()));
        self.given += found.iter().len();
        self.recent.truncate(PUZZLES_BETWEEN);
        Ok(found.map(|card| Supplied { card, lines: scored }))
    }

    /// The recital of a card that is a line of the repertoire.
    pub(super) fn recital(&self, card: &Card) -> Option<Recital<G>> {
        let repertoire = self.repertoire.as_ref()?;
        Some(Recital::new(repertoire, repertoire.lines.iter().position(|line| name_of(line) == card.position)?))
    }

    /// Whether the puzzles are to be won or drawn, and played to the end.
    pub(super) fn is_played_out(&self) -> bool {
        !matches!(self.source, PuzzleSource::Games(..) | PuzzleSource::Composer(_, Theme::Combinations(_)))
    }

    pub(super) fn skip(&mut self, card: &Card) {
        self.skipped.push(card.clone());
    }

    pub(super) fn record(&mut self, card: &Card, solved: bool) -> Result<(), String> {
        self.progress.record(card, solved, !matches!(self.source, PuzzleSource::Composer(..)), now())
    }

    /// A card that is due, and is not among the `last` most recent puzzles.
    fn due(&self, last: usize) -> Option<Card> {
        let is_set_aside =
            |card: &Card| self.recent.iter().take(last).chain(&self.skipped).any(|seen| seen.key() == card.key());
        let is_wanted = |card: &&Card| self.only.as_ref().is_none_or(|only| only.contains(&card.position));
        self.progress
            .due(&self.course, now())
            .filter(is_wanted)
            .find(|card| !is_set_aside(card) && (self.repertoire.is_some() || card.position::<G>().is_some()))
            .cloned()
    }

    /// Makes cards of the worst moves in a game and of every combination missed, unless it has been reviewed already.
    fn find_mistakes(&mut self, game: PlayedGame<G>, settings: &Settings, stop: &AtomicBool) -> Result<(), String> {
        let (record, side, is_saved) = match game {
            PlayedGame::Saved(path) => {
                let Some(record) = library::only_game::<G>(&path).map(|game| game.record) else { return Ok(()) };
                let Ok(Session { seating, .. }) = Session::from_record(&record) else { return Ok(()) };
                (record, seating.is_alone().then_some(Colour::at(seating.user)), true)
            }
            PlayedGame::Read(record, side) => (record, side, false),
        };
        // The same game may be reviewed again for another player.
        let identity = name_of(&record) + if is_saved { "" } else { &self.course };
        let digest = format!("{:08x}", crc32fast::hash(identity.as_bytes()));
        if self.progress.has_reviewed(&digest) {
            return Ok(());
        }
        let mut reviewer = Reviewer::<G>::new(settings, Scope::default()).map_err(|error| error.to_string())?;
        let given = random_moves(record.tag(RANDOM_MOVES));
        let Some(review) = reviewer.review(&record, given, stop, |_| {}) else { return Ok(()) };
        let own = review.mistakes().into_iter().filter(|judged| side.is_none_or(|side| side == judged.mover()));
        let cards = own.enumerate().filter(|(rank, judged)| *rank < MISTAKES_PER_GAME || misses_combination(judged));
        let cards = cards.map(|(_, judged)| {
            let played = judged.position.format_move(judged.played());
            let about = match is_saved {
                true => format!("In your game of {} you played {played} here.", record.tag("Date").unwrap_or("old")),
                false => format!("In {}, {} played {played} here.", review.title(), judged.mover()),
            };
            let mut card = Card::new(&judged.position, &self.course, about);
            card.blamed = Some(played);
            card
        });
        self.progress.add_review(digest, cards.collect())
    }
}

fn misses_combination<G: BoardGame>(judged: &Judgement<G>) -> bool {
    judged.position.combination_from(judged.best()).is_some()
}

fn now() -> i64 {
    UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs().cast_signed())
}
