//! A position and limits in, an analysis out. The engine never prints.

pub(crate) mod bench;
pub(crate) mod clock;
pub(crate) mod crew;
mod draughts;
mod levels;
pub(crate) mod request;
mod reversi;
pub(crate) mod settings;

use std::time::{Duration, Instant};

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use rayon::{ThreadPool, ThreadPoolBuilder};

pub(crate) use clock::Clock;
pub(crate) use request::{Goal, Request};
pub use settings::{Settings, SettingsError};

use crate::game::{Game, Score};
use crate::search::table::Table;
use crate::search::worker::Limits;
use crate::search::{Analysis, Job};

pub(crate) const DEFAULT_HASH_MIB: usize = 256;
/// How long a search takes when nothing else limits it.
const DEFAULT_TIME: Duration = Duration::from_millis(900);
/// A book move that is less than this behind the best is sometimes played: the closer, the more often.
const BOOK_SLACK: Score = Score::whole(2);
/// A thread that waits for a split runs other splits on top of its own.
const STACK_BYTES: usize = 16 << 20;

/// A game that the engine can play.
pub(crate) trait Playable: Game {
    /// The evaluation, and whatever else a game keeps between searches.
    type Brain: Send + Sync;

    /// Whether the game always ends within so many plies, so that a search can reach the end.
    const CAN_BE_SOLVED: bool;

    /// Refuses the settings that make no sense for this game.
    fn brain(settings: &Settings, threads: usize) -> Result<Self::Brain, SettingsError>;

    /// Forgets whatever could make a later search differ from a new engine's.
    fn forget(_brain: &mut Self::Brain) {}

    /// Plans the passes for `settings.depth` and `goal`, and hands them to `search::deepen`.
    fn search(
        &self,
        brain: &Self::Brain,
        settings: &Settings,
        goal: Goal,
        job: &Job<Self::Move>,
    ) -> Analysis<Self::Move>;

    /// Whether the settings ask for this position to be searched to the end.
    fn is_to_be_solved(&self, _settings: &Settings) -> bool {
        false
    }

    /// The most plies that can still be played, passes aside, if the rules bound them.
    fn plies_left(&self) -> Option<u32> {
        None
    }

    /// The SPEC that a level from 1 to 10 stands for.
    fn level(level: u32) -> &'static str;

    /// Over how many of its own moves the side to move should spread its clock.
    fn moves_to_plan_for(&self) -> u32;

    /// One position for all that differ from this one only by a symmetry of the board.
    fn canonical(&self) -> Self {
        self.clone()
    }

    /// The opening book's moves with their scores, best first.
    fn book_moves(&self, _settings: &Settings) -> Vec<(Self::Move, Score)> {
        Vec::new()
    }

    /// The noise to play with when the settings have none, so that games vary.
    fn least_noise(&self, _settings: &Settings) -> Score {
        Score::ZERO
    }

    /// What is good about a move, in plain words: "takes the corner h8".
    fn explain(&self, legal_move: Self::Move) -> Vec<String>;

    /// What is risky about a move, in plain words: "b2 would open a1".
    fn warnings(&self, legal_move: Self::Move) -> Vec<String>;

    /// Each term's share of the hand-made evaluation, for the side to move.
    fn terms(&self, settings: &Settings) -> Vec<(&'static str, Score)>;
}

pub(crate) struct Engine<G: Playable> {
    /// With the level's preset filled in.
    settings: Settings,
    brain: G::Brain,
    table: Table,
    /// `None` for one thread, which is then the caller's.
    pool: Option<ThreadPool>,
    rng: ChaCha8Rng,
    /// What the table's scores hold for.
    rules: Option<G::Rules>,
}

impl<G: Playable> Engine<G> {
    pub(crate) fn new(settings: &Settings) -> Result<Self, SettingsError> {
        let settings = settings.with_preset(G::level)?;
        let threads = settings.threads.unwrap_or_else(all_cores);
        let mebibytes = settings.hash_mib.unwrap_or(DEFAULT_HASH_MIB);
        let table = Table::new(mebibytes).map_err(|cause| {
            SettingsError(format!("no room for a table of {mebibytes} MiB ({cause}); give a smaller hash"))
        })?;
        let pool = (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build());
        let pool = pool
            .transpose()
            .map_err(|cause| SettingsError(format!("can't start {threads} threads ({cause}); ask for fewer")))?;
        let rng = ChaCha8Rng::seed_from_u64(settings.seed.unwrap_or_else(rand::random));
        Ok(Self { brain: G::brain(&settings, threads)?, settings, table, pool, rng, rules: None })
    }

    /// Changes the settings. The table and the threads are kept if only limits changed.
    pub(crate) fn configure(&mut self, settings: &Settings) -> Result<(), SettingsError> {
        let (old, new) = (&self.settings, settings.with_preset(G::level)?);
        if (&old.eval, &old.weights, old.threads, old.hash_mib) == (&new.eval, &new.weights, new.threads, new.hash_mib)
        {
            self.settings = new;
        } else {
            *self = Self::new(settings)?;
        }
        Ok(())
    }

    /// Makes the engine as good as new, with its random choices fixed by `seed`.
    pub(crate) fn new_game(&mut self, seed: u64) {
        self.forget();
        self.rng = ChaCha8Rng::seed_from_u64(seed);
    }

    /// Empties the tables, at next to no cost.
    pub(crate) fn forget(&mut self) {
        self.table.clear();
        G::forget(&mut self.brain);
    }

    /// Runs `task` on each thread of the engine's own. With one thread, it has none.
    pub(crate) fn on_helper_threads<T: Send>(&self, task: impl Fn() -> T + Sync) -> Vec<T> {
        self.pool.as_ref().map_or_else(Vec::new, |pool| pool.broadcast(|_| task()))
    }

    /// Analyzes a position within the limits.
    pub(crate) fn search(&mut self, position: &G, request: &Request<G::Move>) -> Analysis<G::Move> {
        let limits = self.limits(position, request);
        self.run(position, request, limits, true)
    }

    /// What the opening book says, if it is switched on and has the position.
    pub(crate) fn look_up(&self, position: &G) -> Option<Analysis<G::Move>> {
        (self.settings.book == Some(true)).then(|| Analysis::from_book(position.book_moves(&self.settings)))?
    }

    /// `search` for callers that want only scores and best moves: exact lines are not followed to the end.
    pub(crate) fn judge(&mut self, position: &G, request: &Request<G::Move>) -> Analysis<G::Move> {
        let limits = self.limits(position, request);
        self.run(position, request, limits, false)
    }

    /// Chooses a move to play, which comes first in the analysis.
    pub(crate) fn choose(&mut self, position: &G, request: &Request<G::Move>) -> Analysis<G::Move> {
        if let Some(mut known) = self.look_up(position) {
            known.lines.sort_by_cached_key(|line| -(line.score + Score(self.rng.random_range(0..BOOK_SLACK.0))));
            return Analysis { score: known.lines[0].score, ..known };
        }
        let mut limits = self.limits(position, request);
        if position.legal_moves().len() == 1 {
            limits.last_start = Some(Instant::now());
        }
        let noise = self.settings.noise.unwrap_or_else(|| position.least_noise(&self.settings));
        if noise == Score::ZERO {
            return self.run(position, request, limits, false);
        }
        let mut analysis = self.run(position, &Request { lines: usize::MAX, ..*request }, limits, false);
        // As with people, a move that is nearly as good is often taken for the best, and a bad one seldom.
        analysis.lines.sort_by_cached_key(|line| {
            let error: i32 = (0..3).map(|_| self.rng.random_range(-noise.0..=noise.0)).sum();
            -(line.score + Score(error))
        });
        if let Some(chosen) = analysis.lines.first() {
            analysis.exact &= chosen.score == analysis.score;
            analysis.score = chosen.score;
        }
        analysis
    }

    fn run(
        &mut self,
        position: &G,
        request: &Request<G::Move>,
        limits: Limits,
        prove_lines: bool,
    ) -> Analysis<G::Move> {
        if self.rules.replace(position.rules()).is_some_and(|rules| rules != position.rules()) {
            self.forget();
        }
        self.table.begin_search();
        let Request { goal, lines, also, progress, .. } = *request;
        let job = Job { table: &self.table, limits, parallel: self.pool.is_some(), lines, also, prove_lines, progress };
        let search = || position.search(&self.brain, &self.settings, goal, &job);
        match &self.pool {
            Some(pool) => pool.install(search),
            None => search(),
        }
    }

    fn limits<'a>(&self, position: &G, request: &Request<'a, G::Move>) -> Limits<'a> {
        let now = Instant::now();
        let share = request.clock.or(self.settings.clock).map(|clock| clock.share(position.moves_to_plan_for()));
        let unbounded = !self.settings.has_limit() && share.is_none() && request.goal == Goal::Estimate;
        let default_time = (unbounded && !position.is_to_be_solved(&self.settings)).then_some(DEFAULT_TIME);
        let longest = [self.settings.time, share.map(|share| share.longest), default_time].into_iter().flatten().min();
        Limits {
            deadline: longest.map(|longest| now + longest),
            last_start: share.map(|share| now + share.last_start),
            nodes: self.settings.nodes,
            stop: request.stop,
        }
    }
}

pub(crate) fn all_cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

#[cfg(test)]
mod tests;
